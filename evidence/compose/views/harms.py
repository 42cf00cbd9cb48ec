"""Harms, with their reported rates or ratios."""

from evidence.answer import Row
from evidence.compose.cards import pico_text
from evidence.compose.inquiry import Inquiry
from evidence.compose.levels import UNPLACED, oxford_level
from evidence.compose.quoting import quote
from evidence.compose.sources import CONDITIONS, Statement, falls_under
from evidence.compose.views.rows import by_subject, values_on
from evidence.reading import Direction
from medtext.concept import Mention
from medtext.message import Message


def harm_rows(inquiry: Inquiry) -> list[Row]:
    strongest_first = sorted(inquiry.answering, key=lambda s: oxford_level(s.source, inquiry.task) or UNPLACED)
    return [
        Row(
            name=mention.name,
            quote=quote(best, inquiry, graded=False),
            direction=Message("No significant difference")
            if best.sentence.direction is Direction.NO_DIFFERENCE and len(best.named(CONDITIONS)) == 1
            else None,
            values=values_on(best, mention),
            population=pico_text(best.source, "P"),
            other_pmids=others,
        )
        for mention, best, others in by_subject(strongest_first, lambda statement: _harms(inquiry, statement))
    ]


def _harms(inquiry: Inquiry, statement: Statement) -> list[Mention]:
    """Conditions in a sentence about harms, or said to be caused; never what the drug was given for."""
    predications = statement.source.reading.predications
    caused = {p.object for p in predications if p.predicate == "CAUSES" and not p.negated}
    treated = {p.object for p in predications if p.predicate in ("TREATS", "PREVENTS")} - caused
    feared = {term.concept_id for term in inquiry.frame.outcome}
    given_for = treated | {term.concept_id for term in (*inquiry.frame.problem, *inquiry.frame.population)}
    return [
        mention
        for mention in statement.named(CONDITIONS)
        if falls_under(mention.id, feared, inquiry.vocabulary)
        or (mention.id not in given_for and not mention.negated and statement.sentence.states_harm)
    ]
