"""Signs that a sentence is of a neighbouring case.

Among the labelled sentences each of these misleads two to four times as often as the rest, yet most such sentences are
of use. So one may lead when nothing plainer is as good, and never follows.
"""

from typing import TYPE_CHECKING

from evidence.compose.cues import says
from evidence.compose.sources import CONDITIONS, TREATMENTS, Statement
from medtext.concept import Kind
from retrieval.templates import View

if TYPE_CHECKING:
    from evidence.compose.inquiry import Inquiry


def is_in_doubt(statement: Statement, inquiry: "Inquiry") -> bool:
    return (
        _is_of_other_patients(statement, inquiry)
        or _is_of_a_subgroup(statement, inquiry)
        or _is_of_another_treatment(statement, inquiry)
        or inquiry.case.is_reversed_in(statement.text)
    )


def _is_of_other_patients(statement: Statement, inquiry: "Inquiry") -> bool:
    """Reflux "in patients with hypospadias". A drug's harms are studied in those who need it, whatever they have."""
    frame, title = inquiry.frame, statement.source.title
    if not frame.problem or inquiry.view is View.HARMS:
        return False
    others = inquiry.unasked(title, CONDITIONS)
    is_named = any(one.names(term) for one in (title, statement) for term in (*frame.problem, *frame.outcome))
    return bool(others) and (not is_named or any(map(title.has_as_patients, others)))


def _is_of_a_subgroup(statement: Statement, inquiry: "Inquiry") -> bool:
    """It is confined to some of its study's patients, whom neither the question nor the title singles out."""
    whom = statement.confined_to
    return bool(whom) and whom.isdisjoint(inquiry.stems | statement.source.title.stems)


def _is_of_another_treatment(statement: Statement, inquiry: "Inquiry") -> bool:
    """What was asked about is only the control, or the base that something else was added to."""
    asked, title = inquiry.asked, statement.source.title
    if not asked or not inquiry.unasked(statement, TREATMENTS):
        return False
    if statement.has_only_after("comparator", asked) or title.has_only_after("comparator", asked):
        return True
    is_combined = statement.says("adds_a_drug") and not says("asks_of_adding", inquiry.question.english)
    return is_combined and not inquiry.frame.together and bool(inquiry.unasked(statement, {Kind.DRUG}))
