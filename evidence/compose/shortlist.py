"""The most promising sentences, each judged beside the question."""

from collections import Counter
from typing import TYPE_CHECKING

from evidence.compose.cautions import is_doubtful
from evidence.compose.judge.model import Judgment, combine, guess, read
from evidence.compose.judge.pairs import Pairs, case_of
from evidence.compose.levels import sort_level
from evidence.compose.sources import Source, Statement
from evidence.reading import Role
from medtext.toolkit import Toolkit

if TYPE_CHECKING:
    from evidence.compose.inquiry import Inquiry

MOST_JUDGED = 12  # the network takes about 4 ms for each
HOPELESS = -2.3  # log odds of being of use
SAME_STUDY = 0.6  # taken off for each sentence that its study already has on the list
SUMS_UP = 0.15  # a conclusion weighs all of a study's results
# What each label is worth to a doctor.
GAINS = Judgment(misleads=-3.0, beside=-0.3, helps=1.0, answers=1.6)


class Shortlist:
    def __init__(self, candidates: list[Statement], inquiry: "Inquiry", toolkit: Toolkit) -> None:
        self._inquiry = inquiry
        self._guesses = {statement: guess(inquiry.signals(statement)) for statement in candidates}
        self.judgments: dict[Statement, Judgment] = {}
        if finalists := self._finalists():
            pairs = Pairs(case_of(inquiry.cautions.question, inquiry.question), toolkit)
            logits = read(pairs.inputs(s.source.citation, s.source.reading.concepts, s.sentence) for s in finalists)
            self.judgments = {s: combine(own, self._guesses[s]) for s, own in zip(finalists, logits, strict=True)}

    def _finalists(self) -> list[Statement]:
        promise, listed = dict[Statement, float](), Counter[Source]()
        for statement in sorted(self._guesses, key=self._promise, reverse=True):
            if self._guesses[statement].of_use > HOPELESS:
                promise[statement] = self._promise(statement) - SAME_STUDY * listed[statement.source]
                listed[statement.source] += 1
        return sorted(promise, key=promise.__getitem__, reverse=True)[:MOST_JUDGED]

    def _promise(self, statement: Statement) -> float:
        return self._guesses[statement].of_use + self._soundness(statement.source)

    def worth(self, statement: Statement) -> float:
        """Its expected gain and its study's strength. One that was not judged comes after all that were."""
        if judgment := self.judgments.get(statement):
            gain = sum(chance * value for chance, value in zip(judgment, GAINS, strict=True))
            return gain + self._soundness(statement.source) + SUMS_UP * (statement.sentence.role is Role.CONCLUSION)
        return self._promise(statement) - 10

    def _soundness(self, source: Source) -> float:
        design = source.reading.likely_design
        level = sort_level(source, design, self._inquiry.task) if design else 3
        return 0.2 * (3 - level) - 0.25 * source.ranked.superseded - 1.5 * is_doubtful(source)
