"""Where each sentence may stand, by how likely it is to be of use and to mislead."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from evidence.compose.candidates import candidates, is_tabulated
from evidence.compose.doubts import is_wide_of_the_mark
from evidence.compose.pertinence import does_the_task, is_a_warning, speaks_to, states_a_contraindication
from evidence.compose.reservations import other_case
from evidence.compose.shortlist import Shortlist
from evidence.compose.sources import Source, Statement
from medtext.toolkit import Toolkit
from retrieval.templates import View

if TYPE_CHECKING:
    from evidence.compose.inquiry import Inquiry


class Bar(NamedTuple):
    least_use: float
    most_risk: float  # of misleading


LEADS = Bar(0.6, 0.09)
LEADS_IN_DOUBT = Bar(0.85, 0.06)
FOLLOWS = (Bar(0.75, 0.05), Bar(0.88, 0.07))  # a second or third quotation adds less, so it may risk less
# What stands in, marked as such, when nothing answers: at least four times likelier to be of use than to mislead.
IS_NEAREST = (Bar(0.2, 0.05), Bar(0.3, 0.075), Bar(0.4, 0.1), Bar(0.6, 0.15))
IS_NEAREST_DETAIL = (Bar(0.45, 0.1), Bar(0.6, 0.15))  # below this, one that sums nothing up is seldom of use
WARNS = Bar(0.15, 0.25)  # to miss a harm is worse than to quote one that turns out not to apply
IS_TABULATED = Bar(0.15, 0.2)
HAS_FIGURES = Bar(0.05, 0.2)  # a terse result often leaves its subject to the title, and is then rated too low
UNNAMED = 0.6  # the share of each risk that is borne if neither sentence nor title names the drug or the condition


class Selection:
    def __init__(self, inquiry: "Inquiry", toolkit: Toolkit) -> None:
        self._inquiry, self._candidates = inquiry, candidates(inquiry)
        shortlist = Shortlist(self._candidates, inquiry, toolkit)
        self._judgments, self.worth = shortlist.judgments, shortlist.worth

    def best_first(self, statements: list[Statement]) -> list[Statement]:
        return sorted(statements, key=self.worth, reverse=True)

    def passes(self, statement: Statement, *bars: Bar) -> bool:
        """Whether it clears any of them."""
        if self._inquiry.named_records:
            return True
        judged = self._judgments.get(statement)
        share = 1 if self._inquiry.is_named_in(statement, statement.source.title) else UNNAMED
        return judged is not None and any(judged.use >= use and judged.misleads <= risk * share for use, risk in bars)

    def answers(self, statement: Statement) -> bool:
        """Likely to answer, from a study of all that was asked about."""
        if self._inquiry.named_records:
            return True
        if not self.passes(statement, LEADS) or self._inquiry.is_reserved(statement):
            return False
        return self.passes(statement, LEADS_IN_DOUBT) or not self._inquiry.is_in_doubt(statement)

    @cached_property
    def quotable(self) -> list[Statement]:
        """Sentences that are fit for the bottom line, best first."""
        return self.best_first([statement for statement in self._candidates if self._is_quotable(statement)])

    def _is_quotable(self, statement: Statement) -> bool:
        inquiry = self._inquiry
        if inquiry.view is View.FIGURES and other_case(statement, inquiry):
            return bool(inquiry.named_records)  # a number is remembered, and the caution beside it is not
        if states_a_contraindication(statement, inquiry):
            return True  # the network rates one low, since it names a condition that the question does not
        if self.answers(statement):
            return True
        if is_a_warning(statement, inquiry):
            return self.passes(statement, WARNS)
        nearest = IS_NEAREST if statement in statement.source.summary else IS_NEAREST_DETAIL
        return self.passes(statement, *nearest) and not is_wide_of_the_mark(statement, inquiry)

    @cached_property
    def is_indirect(self) -> bool:
        """The studies are on the topic, but may well not answer the question."""
        return not any(self.answers(statement) and self._inquiry.may_lead(statement) for statement in self.quotable)

    @cached_property
    def trusted(self) -> set[Source]:
        """The studies that tables and plots may draw on."""
        return {statement.source for statement in self._candidates if self._suits_a_table(statement)}

    def _suits_a_table(self, statement: Statement) -> bool:
        judged = self._judgments.get(statement)
        if judged and self._inquiry.cautions.uncovered(statement.source):  # its row says whom it did not cover
            return judged.beside < 0.5
        is_of_figures = self._inquiry.view in (View.FIGURES, View.TESTS) and bool(statement.figures)
        return self.passes(statement, HAS_FIGURES if is_of_figures else IS_TABULATED)

    @cached_property
    def answering(self) -> list[Statement]:
        """The findings of those studies that do what the question asks, best first."""
        findings = (s for s in self._candidates if s.sentence.is_finding and s.source in self.trusted)
        return self.best_first([statement for statement in findings if self._is_answering(statement)])

    def _is_answering(self, statement: Statement) -> bool:
        if self.answers(statement):
            return True
        if statement in self._judgments:
            is_fit = self._suits_a_table(statement)
        else:
            is_fit = statement in statement.source.summary or is_tabulated(statement, self._inquiry)
        return is_fit and speaks_to(statement, self._inquiry) and does_the_task(statement, self._inquiry)
