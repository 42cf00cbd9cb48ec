"""Ely's 64 generic types of clinical question (Ely and colleagues, BMJ 2000)."""

import csv
from pathlib import Path

from msgspec import Struct

from classifier.question import Task


class ElyType(Struct, frozen=True):
    code: str
    path: tuple[str, ...]  # the names of its branches, from the top
    wording: str
    guidance: str  # for someone choosing between it and its neighbours
    task: Task


def _read_taxonomy() -> dict[str, ElyType]:
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    return {
        row["code"]: ElyType(
            row["code"], tuple(row["path"].split(" > ")), row["wording"], row["guidance"], Task(row["task"])
        )
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    }


TAXONOMY = _read_taxonomy()
CODES = tuple(TAXONOMY)


def branch(code: str, level: int) -> str:
    """The first `level` numbers of a code: `2.1` is everything about drugs."""
    return ".".join(code.split(".")[:level])
