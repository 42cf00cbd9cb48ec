"""The questions that the Ely model learns from."""

import html
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from pathlib import Path
from typing import Any

from msgspec import Struct

from classifier.taxonomy import TAXONOMY
from medtext.datafiles import lines, table

FOLDER = Path(__file__).parent
FORMS = ("original", "short", "general")
Rows = Iterable[Mapping[str, Any]]


class Origin(StrEnum):
    COLLECTION = "collection"  # NLM's ClinicalQuestions, coded by Ely, D'Alessandro and colleagues
    RELABELLED = "relabelled"  # the collection's uncoded questions, model-labelled
    CONSUMER = "consumer"  # patients' questions, with their own collections' types mapped to Ely's
    WRITTEN = "written"  # model-written and model-labelled


class Example(Struct, frozen=True):
    text: str
    code: str
    origin: Origin
    question_id: str = ""
    form: str = ""
    answer_type: str = ""


def all_examples(read: Callable[[str], Rows]) -> list[Example]:
    """`read` gives the rows of a file in the folder of question sets."""
    return [
        *collection_examples(read("ely.jsonl")),
        *relabelled_examples(read("unlabelled.jsonl")),
        *consumer_examples([*read("gard_types.jsonl"), *read("medication.jsonl")]),
        *written_examples(),
        *everyday_examples(),
    ]


def collection_examples(rows: Rows) -> list[Example]:
    return [
        example for row in rows if row["code"] in TAXONOMY for example in _forms(row, row["code"], Origin.COLLECTION)
    ]


def relabelled_examples(rows: Rows) -> list[Example]:
    codes = dict(table(FOLDER / "ely_labels.tsv"))
    return [
        example for row in rows if row["id"] in codes for example in _forms(row, codes[row["id"]], Origin.RELABELLED)
    ]


def consumer_examples(rows: Rows) -> list[Example]:
    codes = dict(table(FOLDER / "ely_consumer_types.tsv"))
    return [Example(row["text"], codes[row["type"]], Origin.CONSUMER) for row in rows if row["type"] in codes]


def written_examples() -> list[Example]:
    return [Example(text, code, Origin.WRITTEN) for code, text in grouped("ely_examples.txt")]


def everyday_examples(path: Path = FOLDER / "everyday_questions.tsv") -> list[Example]:
    return [Example(text, code, Origin.WRITTEN, answer_type=answer) for code, answer, text in table(path)]


def grouped(name: str) -> list[tuple[str, str]]:
    """The labels and texts of a file in which each label is followed by a line of its texts."""
    rows = lines(FOLDER / name)
    return [(label, text) for label, texts in zip(rows[::2], rows[1::2], strict=True) for text in texts.split(" | ")]


def _forms(row: Mapping[str, Any], code: str, origin: Origin) -> list[Example]:
    return [Example(html.unescape(row[form]), code, origin, row["id"], form) for form in FORMS if row.get(form)]
