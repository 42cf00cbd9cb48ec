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


class Classification(Struct, frozen=True):
    types: tuple[TypeGuess, ...]  # the three likeliest
    task: Task  # the likeliest over all types, which need not be that of the likeliest type
    task_probabilities: dict[Task, float]
    probabilities: dict[str, float]  # of every code

    @classmethod
    def of(cls, probabilities: dict[str, float]) -> "Classification":
        tasks = dict.fromkeys(Task, 0.0)
        for code, probability in probabilities.items():
            tasks[TAXONOMY[code].task] += probability
        return cls(_ranked(probabilities)[:3], max(tasks, key=tasks.__getitem__), tasks, probabilities)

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
