"""Results that have a name of their own: "elevated serum calcium" and "Ca 12.4" are hypercalcemia."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from classifier.passage import Phrase, Role
from classifier.question import Term
from classifier.words import FOLDER, cue, cue_after, cue_before
from medtext.concept import Span
from medtext.datafiles import table
from medtext.vocabulary import Vocabulary


class Excess(NamedTuple):
    """Too much of something, or too little."""

    direction: str  # the cue for its adjectives
    heading: str
    values: str  # "10.7-20 2.7-4.5"

    def holds(self, value: float) -> bool:
        return any(float(low) <= value <= float(high) for low, high in re.findall(r"([\d.]+)-([\d.]+)", self.values))


def with_findings_named(text: str, units: Sequence[Phrase], vocabulary: Vocabulary) -> list[Phrase]:
    named = list(units)
    for span, heading, is_figure in _findings(text):
        concept, replaced = vocabulary.lookup(heading), [unit for unit in named if unit.overlaps(span)]
        if concept is None or any(unit.role is Role.CONDITION or unit.end > span.end for unit in replaced):
            continue
        term = Term(concept.name.lower(), concept.id, concept.name, concept.kind)
        negated = any(unit.negated for unit in replaced)
        # A figure is one of many in a case, so it is the problem only if there is no other.
        finding = Phrase(span.start, span.end, Role.CONDITION, term, negated=negated, background=is_figure)
        named = [*(unit for unit in named if unit not in replaced), finding]
    return sorted(named, key=lambda unit: unit.start)


def _findings(text: str) -> Iterator[tuple[Span, str, bool]]:
    """Where each is stated, its heading, and whether it is given as a figure."""
    pattern, rows = _measures()
    for found in pattern.finditer(text):
        start, end = found.span()
        if cue_before("measured_elsewhere", text, start) or cue_after("not_a_result", text, end):
            continue
        for excess in rows[(found.lastindex or 1) - 1]:
            if before := cue_before(f"{excess.direction}_before", text, start):
                yield Span(before.start(), end), excess.heading, False
            elif after := cue_after(f"{excess.direction}_after", text, end):
                yield Span(start, after.end()), excess.heading, False
            elif (figure := cue_after("figure_after", text, end)) and excess.holds(float(figure[1])):
                yield Span(start, figure.end()), excess.heading, True


@cache
def _measures() -> tuple[re.Pattern[str], list[list[Excess]]]:
    """One pattern with a group for each row of the table."""
    rows = list(table(FOLDER / "findings.tsv"))
    names = "|".join(f"({row[0]})" for row in rows)
    pattern = rf"\b(?<!vitamin )(?:{cue('specimen').pattern}){{0,3}}(?:{names})(?: (?:level|count|reading)s?)?(?!\w)"
    excesses = [
        [one for one in (Excess("high", high, above), Excess("low", low, below)) if one.heading != "-"]
        for _, high, low, above, below in rows
    ]
    return re.compile(pattern, re.IGNORECASE), excesses
