"""Types that a few words state outright. The model learnt from whole questions, and mistakes such keywords."""

import re
from functools import cache
from pathlib import Path

from classifier.ely import Classification
from medtext.datafiles import table

ODDS = 100.0


def with_stated_type(guessed: Classification, question: str) -> Classification:
    """`question` is the part of the text that asks."""
    branches = next((branches for wording, branches in _wordings() if wording.search(question)), None)
    return favouring(guessed, branches) if branches else guessed


def favouring(guessed: Classification, branches: tuple[str, ...]) -> Classification:
    weights = {
        code: share * (ODDS if code.startswith(branches) else 1) for code, share in guessed.probabilities.items()
    }
    total = sum(weights.values())
    return Classification.of({code: weight / total for code, weight in weights.items()})


@cache
def _wordings() -> list[tuple[re.Pattern[str], tuple[str, ...]]]:
    rows = table(Path(__file__).with_suffix(".tsv"))
    return [(re.compile(wording, re.IGNORECASE), tuple(branches.split())) for branches, wording in rows]
