"""Which of Ely's 64 generic types a question is (after Jindal 2016)."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from classifier.ely.features import features_of
from classifier.linear_head import LinearHead
from classifier.question import Task, TypeGuess
from classifier.taxonomy import TAXONOMY, branch
from medtext.concept import Mention

if TYPE_CHECKING:
    from medtext.toolkit import Toolkit

SHIPPED_HEAD = Path(__file__).with_name("head.npz")
_FAVOUR = 100.0


class Classification(Struct, frozen=True):
    types: tuple[TypeGuess, ...]  # the three likeliest
    task: Task  # the likeliest over all types, which need not be that of the likeliest type
    task_probabilities: dict[Task, float]
    probabilities: dict[str, float]  # of every code

    @classmethod
    def of(cls, probabilities: dict[str, float]) -> "Classification":
        tasks, votes = dict.fromkeys(Task, 0.0), dict.fromkeys(Task, 0.0)
        for code, probability in probabilities.items():
            tasks[TAXONOMY[code].task] += probability
            votes[TAXONOMY[code].task] += probability**1.5  # so that therapy's many unlikely types do not outvote one
        return cls(_ranked(probabilities)[:3], max(votes, key=votes.__getitem__), tasks, probabilities)

    def favouring(self, branch_code: str) -> "Classification":
        """With far higher odds for the types of one branch, when something outside the wording points to it."""
        odds = {code: p * (_FAVOUR if code.startswith(branch_code) else 1) for code, p in self.probabilities.items()}
        total = sum(odds.values())
        return Classification.of({code: share / total for code, share in odds.items()})

    def branches(self, level: int) -> tuple[TypeGuess, ...]:
        """The branches at a level of the hierarchy (1 to 4), likeliest first, for when the leaf is unsure."""
        sums: dict[str, float] = defaultdict(float)
        for code, probability in self.probabilities.items():
            sums[branch(code, level)] += probability
        return _ranked(sums)


class ElyClassifier:
    """Uses the shipped weights, or the `head` that a site's retraining made."""

    def __init__(self, toolkit: "Toolkit", head: bytes | None = None) -> None:
        self._toolkit = toolkit
        self._head = load_head(head)

    def classify(self, text: str, mentions: Sequence[Mention]) -> Classification:
        """`text` is in English, a whole enquiry or one question; `mentions` index it."""
        return Classification.of(self._head.probabilities(features_of(text, mentions, self._toolkit.encoder)))


def load_head(head: bytes | None) -> LinearHead:
    return LinearHead.from_bytes(SHIPPED_HEAD.read_bytes() if head is None else head)


def _ranked(probabilities: dict[str, float]) -> tuple[TypeGuess, ...]:
    return tuple(TypeGuess(*item) for item in sorted(probabilities.items(), key=lambda item: -item[1]))
