"""Candidate causes and risk factors."""

from evidence.answer import Row
from evidence.compose.cards import pico_text
from evidence.compose.inquiry import Inquiry
from evidence.compose.quoting import quote
from evidence.compose.sources import CONDITIONS, Statement, falls_under
from evidence.compose.views.rows import by_subject, values_on
from medtext.concept import Kind, Mention

FACTORS = CONDITIONS | {Kind.DRUG, Kind.BEHAVIOUR, Kind.ORGANISM, Kind.FOOD}


def cause_rows(inquiry: Inquiry) -> list[Row]:
    claims = [
        s for s in inquiry.selection.answering if s.says("causes") and not s.says("denied") and _explains_it(inquiry, s)
    ]
    return [
        Row(
            name=mention.name,
            quote=quote(best, inquiry, graded=False),
            drug=inquiry.cautions.drug(mention.id, mention.name) if mention.kind is Kind.DRUG else None,
            values=values_on(best, mention),
            population=pico_text(best.source, "P"),
            other_pmids=others,
        )
        for mention, best, others in by_subject(claims, lambda statement: _factors(inquiry, statement))
    ]


def _explains_it(inquiry: Inquiry, statement: Statement) -> bool:
    """A risk factor may be one for something else, unless the sentence names what was asked about, or lists causes."""
    effects = (*inquiry.frame.problem, *inquiry.frame.outcome)
    return not effects or any(map(statement.names, effects)) or statement.says("lists_causes")


def _factors(inquiry: Inquiry, statement: Statement) -> list[Mention]:
    frame, reading = inquiry.frame, statement.source.reading
    effects = {term.concept_id for term in (*frame.problem, *frame.outcome, *frame.population)}
    wider = {one for effect in effects if effect for one in inquiry.vocabulary.broader(effect)}
    results = {p.object for p in reading.predications if p.subject in effects and p.predicate == "CAUSES"}
    remedies = {p.subject for p in reading.predications if p.predicate in ("TREATS", "PREVENTS")}
    return [
        mention
        for mention in statement.named(FACTORS)
        if not mention.negated
        and mention.id not in results | remedies | wider
        and not falls_under(mention.id, effects, inquiry.vocabulary)
    ]
