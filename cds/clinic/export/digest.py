"""The least of an answer that is safe to read alone. The chart note and the CDS Hooks cards are both made from it."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from cds.answers import labels
from cds.answers.links import record_url
from cds.answers.outcome import has_unsaid_dissent
from evidence.answer import Answer, Card, Notice, Part, Quote

GUIDELINES = 2


class Line(NamedTuple):
    lead: str = ""
    words: str = ""  # Curbside's own
    quoted: str = ""  # an exact span of a record
    url: str = ""


def opening(answer: Answer) -> list[Line]:
    """What holds for the whole text: an emergency, a lapsed source, the patient's exclusions."""
    notices = [notice for notice in answer.notices if notice.kind != "held_back"]
    emergencies = [_caution(notice) for notice in notices if notice.kind == "emergency"]
    lapsed = [
        Line(_("Do not rely on this saved answer"), f"{_reference(card)} {labels.say(card.cautions[0].message)}")
        for card in answer.cards.values()
        if not card.standing.is_evidence
    ]
    others = [_caution(notice) for notice in labels.by_gravity(notices) if notice.kind != "emergency"]
    unknown = ", ".join(held.text for held in answer.analysis.held_back if held.reason == "unknown")
    unread = [Line(_("Caution"), _("Not sent to PubMed: %(words)s.") % {"words": unknown})]
    return [*emergencies, *lapsed, *others, *(unread if unknown else [])]


def paragraphs(part: Part, cards: dict[str, Card]) -> list[list[Line]]:
    """The part's cautions, then each quote with all that qualifies it."""
    beside_quotes = [notice for quote in part.bottom_line for notice in quote.cautions]
    on_drugs = [notice for drug in part.drugs for notice in drug.cautions if notice not in beside_quotes]
    found = [[_caution(notice) for notice in labels.by_gravity([*part.notices, *on_drugs])]]
    if part.view == "dose":
        found.append([Line(_("Drug label"), drug.name, url=drug.label_url) for drug in part.drugs if drug.label_url])
    if part.definition:
        found.append([Line(_("Definition from NLM’s Medical Subject Headings"), quoted=part.definition)])
    found += [list(_quotation(quote, cards[quote.pmid])) for quote in part.bottom_line]
    if has_unsaid_dissent(part):
        found.append([Line(_("Caution"), _("Not every study agrees. See the full answer."))])
    guidelines = [cards[pmid] for pmid in part.guidelines[:GUIDELINES]]
    found.append([Line(_("Guideline"), _reference(card), url=record_url(card.pmid)) for card in guidelines])
    return [lines for lines in found if lines]


def warnings(part: Part) -> list[Line]:
    """Only that a drug it names is under a warning, or excluded for this patient."""
    notices = [*part.notices, *(notice for quote in part.bottom_line for notice in quote.cautions)]
    notices += [notice for drug in part.drugs for notice in drug.cautions]
    return [_caution(notice) for notice in labels.by_gravity(notices) if notice.kind in ("drug_warning", "exclusion")]


def _quotation(quote: Quote, card: Card) -> Iterator[Line]:
    yield Line(_("Background, not a study result") if quote.background else "", quoted=quote.text)
    if quote.harm:
        yield Line(_("On harms"), quoted=quote.harm)
    if quote.abbreviations:
        yield Line("", labels.abbreviations(quote))
    yield from map(_caution, labels.by_gravity(quote.cautions))
    if quote.grade:
        yield Line(_("Estimated grade %(letter)s") % {"letter": quote.grade.letter}, labels.grade_reason(quote.grade))
    yield Line(_("Source"), _reference(card), url=record_url(card.pmid))


def _reference(card: Card) -> str:
    """Always with the title, without which "the drug" means nothing."""
    surrogate = [_("Surrogate outcomes only")] if card.surrogate_only else []
    facts = ", ".join([*labels.study_facts(card), *surrogate])
    flags = "".join(f"[{flag}] " for flag in labels.study_flags(card))
    pieces = (card.byline, card.title, card.journal, facts, f"PMID {card.pmid}")
    return flags + " ".join(piece if piece.endswith((".", "?")) else f"{piece}." for piece in pieces if piece)


def _caution(notice: Notice) -> Line:
    style = labels.notice_style(notice)
    lead = style["lead"] or {"emergency": _("Urgent"), "info": _("Note")}.get(style["tone"], _("Caution"))
    return Line(lead, f"{labels.say(notice.message)} {style['small_print']}".strip(), url=notice.url)
