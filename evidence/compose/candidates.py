"""The sentences of a question's studies that no rule keeps out."""

from typing import TYPE_CHECKING

from evidence.compose.pertinence import stands_in
from evidence.compose.sources import Source, Statement
from evidence.reading import Design, Role
from retrieval.templates import View

if TYPE_CHECKING:
    from evidence.compose.inquiry import Inquiry

IN_FULL = 3  # the first few studies offer every finding
SURVEYS = frozenset({Design.REVIEW, Design.BOOK, Design.GUIDELINE})


def candidates(inquiry: "Inquiry") -> list[Statement]:
    if inquiry.named_records:
        return [statement for source in inquiry.named_records for statement in source.summary]
    offered = (s for place, one in enumerate(inquiry.relevant) for s in _offered(one, inquiry, place < IN_FULL))
    return [statement for statement in dict.fromkeys(offered) if stands_in(statement, inquiry)]


def _offered(source: Source, inquiry: "Inquiry", in_full: bool) -> list[Statement]:
    """Its summing up, the results that this view tabulates, and a review's general statements."""
    details = [statement for statement in source.findings if in_full or is_tabulated(statement, inquiry)]
    surveys = source.reading.design in SURVEYS and (inquiry.view is View.OVERVIEW or not source.citation.sections)
    general = [s for s in source.statements if s.sentence.role is Role.BACKGROUND] if surveys else []
    return [*source.summary, *details, *(s for s in general if s.text.endswith(".") and not s.sentence.refers_back)]


def is_tabulated(statement: Statement, inquiry: "Inquiry") -> bool:
    view = inquiry.view
    if view in (View.HARMS, View.CAUSES) and any(map(statement.names, inquiry.frame.outcome)):
        return True
    if view is View.HARMS:
        return statement.sentence.states_harm or bool(statement.figures)
    if view is View.CAUSES:
        return statement.says("causes")
    return view in (View.TESTS, View.FIGURES) and bool(statement.figures)
