"""The reported ratios that are fit to plot."""

from collections.abc import Iterator
from itertools import islice

from evidence.answer import Effect
from evidence.compose.inquiry import Inquiry
from evidence.compose.pertinence import speaks_to
from evidence.compose.sources import Source, Statement
from evidence.compose.views.rows import MOST_ROWS
from evidence.compose.views.scope import is_of_a_minority, is_of_the_other_arm, of_the_usual_case
from evidence.read.cues import Cues
from evidence.read.figures import RATIOS
from evidence.reading import Figure
from retrieval.templates import View

CUES = Cues("plot")
EFFECTS_PER_STUDY = 3
UNPLOTTED = frozenset({View.DOSE, View.OVERVIEW, View.TESTS})


def effects(inquiry: Inquiry) -> list[Effect]:
    """Ratios whose outcome and interval are both sure, study by study.

    A mark is labelled by its outcome alone, so a search for causes, whose ratios differ by factor, gets none.
    """
    if inquiry.view in UNPLOTTED or (inquiry.view is not View.OPTIONS and not inquiry.asked):
        return []
    trusted = (one for one in inquiry.relevant if one in inquiry.selection.trusted)
    sources = (one for one in trusted if not is_of_a_minority(one, inquiry))
    return [effect for one in sources for effect in islice(_effects(one, inquiry), EFFECTS_PER_STUDY)][:MOST_ROWS]


def _effects(source: Source, inquiry: Inquiry) -> Iterator[Effect]:
    pmid, text = source.citation.pmid, source.text
    for statement in of_the_usual_case(source.findings, inquiry):
        for ratio in statement.figures:
            outcome, low, high = ratio.subject, ratio.low, ratio.high
            if ratio.kind not in RATIOS or not (outcome and low and high and 0 < low <= ratio.value <= high):
                continue
            if _is_of_its_outcome(ratio, statement) and _is_of_the_question(statement, inquiry):
                yield Effect(pmid, outcome.of(text), ratio.kind, ratio.value, low, high, ratio.of(text), statement.text)


def _is_of_its_outcome(ratio: Figure, statement: Statement) -> bool:
    start, end = statement.place(ratio.subject or ratio)
    label, between = statement.plain[start:end], statement.plain[end : statement.place(ratio)[0]]
    return not (CUES.has("timed", label) or CUES.has("result", label) or CUES.has("between", between))


def _is_of_the_question(statement: Statement, inquiry: Inquiry) -> bool:
    """A trial also reports which patients do badly, whatever they are given."""
    if not speaks_to(statement, inquiry) or is_of_the_other_arm(statement, inquiry):
        return False
    if not inquiry.asked and not (statement.treatments or statement.source.title.treatments):
        return False
    names_the_exposure = any(map(statement.names, inquiry.asked)) if inquiry.asked else bool(statement.treatments)
    return names_the_exposure or not CUES.has("trait", statement.plain)
