"""Types that a few words state outright. The model learnt from whole questions, and mistakes such keywords."""

from classifier.ely import Classification
from classifier.words import cue

TYPES_OF_CUE = {
    "asks_for_a_differential": ("1.1.",),
    "asks_whether_it_causes": ("2.1.3.1", "4.2.1.1", "1.1.", "1.2.1.1"),
    "asks_for_a_review": ("1.5.1.1", "1.5.2.1", "2.", "3.1.1.1"),
}
ODDS = 20.0


def with_stated_type(guessed: Classification, text: str) -> Classification:
    branches = next((branches for name, branches in TYPES_OF_CUE.items() if cue(name).search(text)), None)
    if branches is None:
        return guessed
    weights = {
        code: share * (ODDS if code.startswith(branches) else 1) for code, share in guessed.probabilities.items()
    }
    total = sum(weights.values())
    return Classification.of({code: weight / total for code, weight in weights.items()})
