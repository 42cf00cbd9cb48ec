"""The most promising sentences, each judged beside the question."""

from collections import Counter
from typing import TYPE_CHECKING

from evidence.compose.cautions import is_doubtful
from evidence.compose.judge.model import Judgment, combine, guess, read
from evidence.compose.judge.pairs import Pairs, case_of
from evidence.compose.levels import SYNTHESES, sort_level
from evidence.compose.sources import Source, Statement
from evidence.reading import Role
from medtext.toolkit import Toolkit

if TYPE_CHECKING:
    from evidence.compose.inquiry import Inquiry

MOST_JUDGED = 12  # the network takes about 4 ms for each
HOPELESS = -2.3  # log odds of being of use
SAME_STUDY = 0.6  # taken off for each sentence that its study already has on the list
BARRED = 1.5  # and if it may not lead, so that such sentences do not fill the list
SUMS_UP = 0.15  # for a conclusion, which weighs all of a study's results; and again for a study's main sentence
IN_DOUBT = 0.4  # what one more chance in ten of misleading costs
POOLED = 0.55  # a systematic review's soundness. One that finds the trials weak is no less sound for it
SURVEYS = 0.5  # for a survey of the field, when the question is open
# What each label is worth to a doctor.
GAINS = Judgment(misleads=-3.0, beside=-0.3, helps=1.0, answers=1.6)


class Shortlist:
    def __init__(self, candidates: list[Statement], inquiry: "Inquiry", toolkit: Toolkit) -> None:
        self._inquiry = inquiry
        self._guesses = {statement: guess(inquiry.signals(statement)) for statement in candidates}
        self.judgments: dict[Statement, Judgment] = {}
        if finalists := self._finalists():
            pairs = Pairs(case_of(inquiry.cautions.question, inquiry.question, inquiry.tried), toolkit)
            logits = read(pairs.inputs(s.source.citation, s.source.reading.concepts, s.sentence) for s in finalists)
            self.judgments = {s: combine(own, self._guesses[s]) for s, own in zip(finalists, logits, strict=True)}
        self._worths = {statement: self._worth(statement) for statement in finalists}

    def _finalists(self) -> list[Statement]:
        promise, listed = dict[Statement, float](), Counter[Source]()
        for statement in sorted(self._guesses, key=self._promise, reverse=True):
            if self._guesses[statement].of_use > HOPELESS:
                handicap = SAME_STUDY * listed[statement.source] + BARRED * (not self._inquiry.may_lead(statement))
                promise[statement] = self._promise(statement) - handicap
                listed[statement.source] += 1
        return sorted(promise, key=promise.__getitem__, reverse=True)[:MOST_JUDGED]

    def _promise(self, statement: Statement) -> float:
        return self._guesses[statement].of_use + self._soundness(statement.source) + self._breadth(statement)

    def worth(self, statement: Statement) -> float:
        """Its expected gain and its study's strength. One that was not judged comes after all that were."""
        return self._worths[statement] if statement in self._worths else self._promise(statement) - 10

    def _worth(self, statement: Statement) -> float:
        """A study's strength counts as far as the sentence is likely to be on the point."""
        source, judged = statement.source, self.judgments[statement]
        gain = sum(chance * value for chance, value in zip(judged, GAINS, strict=True))
        summing_up = (statement.sentence.role is Role.CONCLUSION) + (statement in source.summary[:1])
        standing = self._soundness(source) + SUMS_UP * summing_up + self._breadth(statement)
        doubts = self._inquiry.is_in_doubt(statement) + self._inquiry.is_reserved(statement)
        return gain + judged.use**2 * standing - IN_DOUBT * doubts

    def _breadth(self, statement: Statement) -> float:
        is_a_detail = statement.sentence.role is Role.RESULTS
        return SURVEYS * (not is_a_detail and self._inquiry.breadth.surveys(statement.source))

    def _soundness(self, source: Source) -> float:
        design = source.reading.likely_design
        level = sort_level(source, design, self._inquiry.task) if design else 3
        strength = POOLED if design in SYNTHESES and level < 3 else 0.2 * (3 - level)
        return strength - 0.25 * source.ranked.superseded - 1.5 * is_doubtful(source)
