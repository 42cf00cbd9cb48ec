"""The reported ratios that are fit to plot."""

from evidence.answer import Effect
from evidence.compose.inquiry import Inquiry
from evidence.compose.pertinence import speaks_to
from evidence.compose.sources import Statement
from evidence.compose.views.rows import (
    MOST_ROWS,
    is_of_a_minority,
    is_of_another_case,
    is_of_the_other_arm,
    of_the_whole_question,
)
from evidence.read.cues import Cues
from evidence.read.figures import RATIOS
from evidence.reading import Figure
from retrieval.templates import View

CUES = Cues("tabulated")
EFFECTS_PER_STUDY = 3


def effects(inquiry: Inquiry) -> list[Effect]:
    """Ratios whose outcome and interval are both sure, study by study.

    A mark is labelled by its outcome alone, so a search for causes, whose ratios differ by factor, gets none.
    """
    if inquiry.view in (View.DOSE, View.OVERVIEW, View.TESTS) or (
        inquiry.view is not View.OPTIONS and not inquiry.asked
    ):
        return []
    found: list[Effect] = []
    for source in inquiry.relevant:
        if source in inquiry.selection.trusted and not is_of_a_minority(source, inquiry):
            pmid, text = source.citation.pmid, source.text
            found += [
                Effect(pmid, f.subject.of(text), f.kind, f.value, f.low, f.high, f.of(text), statement.text)
                for statement in of_the_whole_question(source.findings, inquiry)
                for f in statement.figures
                if f.kind in RATIOS and f.subject and f.low and f.high and 0 < f.low <= f.value <= f.high
                if _is_of_its_outcome(f, statement) and _is_of_the_question(statement, inquiry)
            ][:EFFECTS_PER_STUDY]
    return found[:MOST_ROWS]


def _is_of_its_outcome(ratio: Figure, statement: Statement) -> bool:
    start, end = statement.place(ratio.subject or ratio)
    between = statement.plain[end : statement.place(ratio)[0]]
    return not any(CUES.has(cue, statement.plain[start:end]) for cue in ("timed", "result")) and not CUES.has(
        "between", between
    )


def _is_of_the_question(statement: Statement, inquiry: Inquiry) -> bool:
    """A trial also reports which patients do badly, whatever they are given."""
    if (
        not speaks_to(statement, inquiry)
        or is_of_the_other_arm(statement, inquiry)
        or is_of_another_case(statement, inquiry)
    ):
        return False
    if not inquiry.asked and not (statement.treatments or statement.source.title.treatments):
        return False
    names_the_exposure = any(map(statement.names, inquiry.asked)) if inquiry.asked else bool(statement.treatments)
    return names_the_exposure or not CUES.has("trait", statement.plain)
