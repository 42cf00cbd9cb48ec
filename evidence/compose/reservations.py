"""Why a sentence that reads like the answer can be no more than the nearest finding."""

from typing import TYPE_CHECKING

from classifier.question import Task, Term
from evidence.compose.cues import says
from evidence.compose.levels import is_small
from evidence.compose.sources import CONDITIONS, Source, Statement
from evidence.reading import Design, Role
from medtext.message import Message
from retrieval.templates import View

if TYPE_CHECKING:
    from evidence.compose.inquiry import Inquiry

UNCONTROLLED = frozenset({Design.CASE_REPORT, Design.CASE_SERIES, Design.TRIAL})


def is_reserved(statement: Statement, inquiry: "Inquiry") -> bool:
    source = statement.source
    return (
        bool(inquiry.unmentioned(source) or other_case(statement, inquiry))
        or (statement.sentence.role is Role.RESULTS and statement.says("subgroup"))
        or _is_slight(source, inquiry)
        or treats_another_condition(statement, inquiry)
    )


def other_case(statement: Statement, inquiry: "Inquiry") -> Message | None:
    """How its study's case differs from the question's, where that can be put in words."""
    question, title = inquiry.question.english, statement.source.title
    if words := inquiry.case.narrowed_by(statement.source):
        return Message("Studied in a special case: “%(words)s”.", {"words": words})
    if inquiry.view is not View.OPTIONS:
        return None
    if says("prevention_of", question):
        if (
            title.says("prevents")
            or statement.says("prevention_of")
            or says("comes_and_goes", f"{question} {statement.text}")
        ):
            return None
        if had := next((term for term in _to_prevent(inquiry) if title.names_after("had_already", term)), None):
            return Message("Studied in people who already had %(words)s.", {"words": had.text})
    elif says("asks_to_treat", question) and not says("prevents", question):
        is_prevented = any(title.names_after("to_prevent", term) for term in inquiry.frame.problem)
        if is_prevented and not title.says("treatment_of"):
            return Message("A study of prevention, not of treatment.")
    return None


def _to_prevent(inquiry: "Inquiry") -> list[Term]:
    return [term for term in inquiry.frame.outcome or inquiry.frame.problem if term.kind in CONDITIONS]


def _is_slight(source: Source, inquiry: "Inquiry") -> bool:
    """A few patients with no controls do not show what the best treatment is."""
    if inquiry.view is not View.OPTIONS or inquiry.asked or source.reading.likely_design not in UNCONTROLLED:
        return False
    return is_small(source) and not says("blinded", source.text) and not says("controlled", source.text)


def treats_another_condition(statement: Statement, inquiry: "Inquiry") -> bool:
    """A trial in constipation also counts abdominal pain, but does not show how to treat it."""
    frame, title = inquiry.frame, statement.source.title
    if inquiry.view is not View.OPTIONS or inquiry.task is Task.PREVENTION or inquiry.asked or not frame.problem:
        return False
    titled = title.named(CONDITIONS)
    wider = {one for term in frame.problem for one in inquiry.vocabulary.broader(term.concept_id or "")}
    is_named = any(map(title.names, (*frame.problem, *frame.outcome)))
    return bool(titled) and not is_named and not any(mention.id in wider for mention in titled)
