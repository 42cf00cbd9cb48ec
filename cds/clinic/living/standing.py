"""A saved answer can outlive its sources, so whatever shows one passes it through `as_it_stands`."""

from collections.abc import Collection

from msgspec.structs import astuple, replace

from cds.answers.models import AskedQuestion
from cds.library.store import StoredLibrary
from evidence.answer import Answer, Card, Notice, Part, Quote, Stances
from medtext.message import Message
from retrieval.citation import Standing

DELETED = Message("PubMed has deleted this record. Do not rely on it.")
WHY_LAPSED = {
    Standing.RETRACTED: Message("This paper has been retracted. Do not rely on it."),
    Standing.WITHDRAWN: Message("This paper has been withdrawn. Do not rely on it."),
    Standing.REPLACED: Message("This paper has been replaced by a corrected one. Do not rely on it."),
    Standing.NOTICE: Message("This record is now a notice, not a study. Do not rely on it."),
}


def as_it_stands(asked: AskedQuestion, answer: Answer) -> Answer:
    """Quotes from a lapsed source stay, since someone may have acted on them, but each says so and loses its grade."""
    noted = asked.cited.exclude(lapse=None).values_list("pmid", flat=True)
    cards = cards_as_they_stand(answer.cards, deleted_if_absent=set(noted))
    lapsed = {pmid: card.cautions[0] for pmid, card in cards.items() if not card.standing.is_evidence}
    parts = tuple(_marked(part, lapsed) for part in answer.parts) if lapsed else answer.parts
    return replace(answer, cards=cards, parts=parts)


def cards_as_they_stand(cards: dict[str, Card], deleted_if_absent: Collection[str]) -> dict[str, Card]:
    """The first caution of a card that is no longer evidence says why."""
    held = StoredLibrary().citations(cards)
    current = {}
    for pmid, card in cards.items():
        standing = held[pmid].standing if pmid in held else card.standing
        why = WHY_LAPSED.get(standing)
        if pmid not in held and pmid in deleted_if_absent:
            standing, why = Standing.WITHDRAWN, DELETED
        cautions = (Notice("not_evidence", why), *card.cautions) if why else card.cautions
        current[pmid] = replace(card, standing=standing, cautions=cautions)
    return current


def _marked(part: Part, lapsed: dict[str, Notice]) -> Part:
    def mark(quote: Quote) -> Quote:
        why = lapsed.get(quote.pmid)
        return replace(quote, grade=None, cautions=(why, *quote.cautions)) if why else quote

    sides = astuple(part.stances) if part.stances else ()
    # The plot and the "also in" links have nowhere to carry a warning.
    return replace(
        part,
        bottom_line=tuple(map(mark, part.bottom_line)),
        rows=tuple(
            replace(row, quote=mark(row.quote), other_pmids=tuple(p for p in row.other_pmids if p not in lapsed))
            for row in part.rows
        ),
        stances=Stances(*(tuple(map(mark, side)) for side in sides)) if sides else None,
        effects=tuple(effect for effect in part.effects if effect.pmid not in lapsed),
    )
