"""The model-labelled PICO frames: of real questions, by offsets, and of model-written ones, marked in the text."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from classifier.frame.tagger import Tag
from medtext.concept import Span
from medtext.datafiles import table

LABELS = Path(__file__).with_name("frame_labels.tsv")
EXAMPLES = Path(__file__).with_name("frame_examples.txt")
EVERYDAY_EXAMPLES = Path(__file__).with_name("frame_everyday_examples.txt")
KEYWORD_EXAMPLES = Path(__file__).with_name("frame_keyword_examples.txt")
MARKED = re.compile(r"\[([a-z]) ([^\]]+)\]", re.IGNORECASE)
TAGS = dict(zip("peiwcog", list(Tag)[1:], strict=True))
FOLDS = 5


class Label(Struct, frozen=True):
    tag: Tag
    spans: tuple[Span, ...]  # one of them is enough
    is_required: bool


class Labelled(Struct, frozen=True):
    text: str
    labels: tuple[Label, ...]
    is_for_testing: bool


def real_questions(read: Callable[[str], Sequence[Mapping[str, Any]]]) -> list[Labelled]:
    """`read` gives the rows of a file in the folder of question sets.

    Every fifth label is for testing, and so is every fifth line of those files.
    """
    rows = table(LABELS)
    files = {name: read(f"{name}.jsonl") for name in {row[0] for row in rows}}
    return [
        Labelled(
            _text(files[name][int(line)]),
            tuple(_label(cell) for cell in cells.split() if cell != "-"),
            is_for_testing=at % FOLDS == 0 or int(line) % FOLDS == 2,
        )
        for at, (name, line, cells) in enumerate(rows)
    ]


def written_questions() -> list[Labelled]:
    """Every fifth is for testing."""
    return [_unmarked(row[0], is_for_testing=at % FOLDS == 0) for at, row in enumerate(table(EXAMPLES))]


def marked_questions(path: Path, *, is_for_testing: bool) -> list[Labelled]:
    return [_unmarked(row[0], is_for_testing=is_for_testing) for row in table(path)]


def _unmarked(line: str, *, is_for_testing: bool) -> Labelled:
    labels = []
    for at, mark in enumerate(MARKED.finditer(line)):
        start = mark.start() - at * len("[P ]")
        labels.append(Label(TAGS[mark[1].lower()], (Span(start, start + len(mark[2])),), mark[1].isupper()))
    return Labelled(MARKED.sub(r"\2", line), tuple(labels), is_for_testing)


def _text(row: Mapping[str, Any]) -> str:
    return str(row.get("original") or row.get("text") or f"{row['context']}. {row['question']}")


def _label(cell: str) -> Label:
    letter, places = cell.split(":")
    spans = tuple(Span(*map(int, place.split("-"))) for place in places.split("/"))
    return Label(TAGS[letter.lower()], spans, letter.isupper())
