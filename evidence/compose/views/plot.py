"""The reported ratios that are fit to plot."""

import re
from collections.abc import Iterator
from itertools import islice

from evidence.answer import Effect
from evidence.compose.inquiry import Inquiry
from evidence.compose.levels import SYNTHESES
from evidence.compose.naming import places_of
from evidence.compose.pertinence import EXPERIMENTS, speaks_to
from evidence.compose.sources import Source, Statement
from evidence.compose.views.rows import MOST_ROWS, grouped
from evidence.compose.views.scope import (
    is_feared,
    is_of_a_minority,
    is_of_a_trait,
    is_of_the_other_arm,
    of_the_usual_case,
)
from evidence.read.cues import Cues
from evidence.read.figures import RATIOS
from evidence.read.places import any_begins_in
from evidence.reading import Figure
from retrieval.templates import View

CUES = Cues("plot")
REST_OF_BRACKET = re.compile(r"[^()]{0,40}\)")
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
    every = (effect for one in sources for effect in islice(_effects(one, inquiry), EFFECTS_PER_STUDY))
    # A review that was printed twice would look like two that agree.
    found = [same[0] for same in grouped(every, lambda one: (one.outcome, one.value, one.low, one.high))][:MOST_ROWS]
    reassures = inquiry.view is not View.OPTIONS and all(effect.low <= 1 for effect in found)
    return [] if found and reassures and is_feared(inquiry) else found


def _effects(source: Source, inquiry: Inquiry) -> Iterator[Effect]:
    pmid, text = source.citation.pmid, source.text
    for statement in of_the_usual_case(source.findings, inquiry):
        for ratio in statement.figures:
            outcome, low, high = ratio.subject, ratio.low, ratio.high
            if ratio.kind not in RATIOS or not (outcome and low and high and 0 < low <= ratio.value <= high):
                continue
            if _is_of_its_outcome(ratio, statement, inquiry) and _is_of_the_question(statement, inquiry):
                words = _closed(ratio, text)
                yield Effect(pmid, outcome.of(text), ratio.kind, ratio.value, low, high, words, statement.text)


def _closed(ratio: Figure, text: str) -> str:
    """Its words, up to the end of a bracket that they open: "0.75 (0.55-1.00, p=0.05)"."""
    words = ratio.of(text)
    rest = REST_OF_BRACKET.match(text, ratio.end) if words.count("(") > words.count(")") else None
    return words + rest[0] if rest else words


def _is_of_its_outcome(ratio: Figure, statement: Statement, inquiry: Inquiry) -> bool:
    """Under a question on harms, a ratio for a benefit or for another harm would be read as that harm's."""
    start, end = statement.place(ratio.subject or ratio)
    feared = inquiry.frame.outcome if inquiry.view is not View.OPTIONS else ()
    if inquiry.view is View.HARMS and not feared and not statement.says("of_harms"):
        return False
    if feared and not any_begins_in(places_of(feared, statement), (start, end)):
        return False
    if ratio.value < 1 and CUES.has("more_of", statement.plain[:start]):  # it runs from the other arm
        return False
    label, between = statement.plain[start:end], statement.plain[end : statement.place(ratio)[0]]
    return not (CUES.has("timed", label) or CUES.has("result", label) or CUES.has("between", between))


def _is_of_the_question(statement: Statement, inquiry: Inquiry) -> bool:
    if not speaks_to(statement, inquiry) or is_of_the_other_arm(statement, inquiry):
        return False
    if is_of_a_trait(statement, inquiry) or CUES.has("of_some", statement.plain):
        return False
    if inquiry.asked:
        return any(map(statement.names, inquiry.asked)) or not statement.treatments
    is_a_test_of_it = statement.source.reading.likely_design in EXPERIMENTS | SYNTHESES
    return is_a_test_of_it and bool(inquiry.subjects(statement) or inquiry.subjects(statement.source.title))
