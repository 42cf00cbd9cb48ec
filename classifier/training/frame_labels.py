"""The model-labelled PICO frames of real questions, and what it takes to match one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from classifier.enquiry import Enquiry
from classifier.frame.lists import identity
from classifier.passage import Role
from medtext.concept import Span
from medtext.datafiles import table

LABELS = Path(__file__).with_suffix(".tsv")
SLOT_NAMES = {"p": "problem", "i": "intervention", "c": "comparison", "o": "outcome", "g": "population"}


class Label(Struct, frozen=True):
    slot: str
    spans: tuple[Span, ...]  # one of them is enough
    is_required: bool


class Labelled(Struct, frozen=True):
    text: str
    labels: tuple[Label, ...]


class Wanted(Struct, frozen=True):
    """A label as terms, so that any mention of a concept stands for every other."""

    slot: str
    terms: tuple[str, ...]  # by `identity`; none if the analysis made no phrase of the words
    is_required: bool


def labelled_questions(read: Callable[[str], Sequence[Mapping[str, Any]]]) -> list[Labelled]:
    """`read` gives the rows of a file in the folder of question sets."""
    rows = table(LABELS)
    files = {name: read(f"{name}.jsonl") for name in {row[0] for row in rows}}
    return [
        Labelled(_text(files[name][int(line)]), tuple(_label(cell) for cell in cells.split() if cell != "-"))
        for name, line, cells in rows
    ]


def wanted_terms(labels: Iterable[Label], enquiry: Enquiry) -> list[Wanted]:
    """A word that is held back, such as a misspelt drug, belongs in no frame."""
    phrases = list(map(enquiry.in_source, enquiry.passage.phrases))
    wanted = []
    for label in labels:
        named = [phrase for span in label.spans for phrase in phrases if span.overlaps(phrase)]
        terms = tuple(identity(phrase.term) for phrase in named if phrase.role is not Role.UNKNOWN)
        if terms or not named:
            wanted.append(Wanted(label.slot, terms, label.is_required))
    return wanted


def matches(found: set[str], wanted: Sequence[Wanted]) -> bool:
    """Nothing that is required is missing, and nothing else is there."""
    is_whole = all(found.intersection(one.terms) for one in wanted if one.is_required)
    return is_whole and found <= {term for one in wanted for term in one.terms}


def _text(row: Mapping[str, Any]) -> str:
    return str(row.get("original") or row.get("text") or f"{row['context']}. {row['question']}")


def _label(cell: str) -> Label:
    letter, places = cell.split(":")
    spans = tuple(Span(*map(int, place.split("-"))) for place in places.split("/"))
    return Label(SLOT_NAMES[letter.lower()], spans, letter.isupper())
