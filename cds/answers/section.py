"""One question's part of the answer page."""

from django.utils.translation import gettext as _
from msgspec import Struct

from cds.answers import labels, links, repeats, understanding
from cds.answers.highlights import Paragraph, elements_of, highlight
from cds.answers.models import AskedQuestion
from cds.answers.outcome import Outcome, broader_question, library_only, on_the_topic, outcome_of, under_heading
from cds.library.store import StoredLibrary
from classifier.question import HeldBack
from evidence.answer import Answer, Card, Notice, Part, Status
from evidence.compose.notices import HELD_BACK, NOT_RECOGNISED
from evidence.compose.whole import quotes
from retrieval.templates import Piece

State = AskedQuestion.State


class Listed(Struct, frozen=True):
    card: Card
    abstract: list[Paragraph]
    elements: set[str]  # those of P, I, C and O that are marked in it


class Section(Struct, frozen=True):
    position: int
    part: Part
    outcome: Outcome
    notices: list[Notice]
    warned_above_quotes: list[Notice]  # drug warnings that were already given in full
    warned_above_rows: list[Notice]
    warned_above_cards: list[Notice]
    unknown_words: list[HeldBack]  # of its subject
    broader: str
    wider_searches: list[tuple[str, str]]  # label, address
    library_only: str
    age: Notice | None  # that the evidence is old
    twin: int | None  # the position of an earlier section with the same answer
    quoted: set[str]  # the bottom line's sentences
    understood: tuple[Piece, ...]
    type_code: str
    other_types: dict[str, str]
    slots: list[tuple[str, str, str]]  # name, label, words
    studies: list[Listed]
    near_misses: list[Listed]
    query: str  # the one to start editing from


def with_abstracts(answer: Answer) -> dict[str, Listed]:
    library, cards = StoredLibrary(), answer.cards
    quoted = [quote for part in answer.parts for quote in quotes(part)]
    studies = library.studies(cards)
    citations = library.citations(cards.keys() - studies.keys())
    citations |= {pmid: study.citation for pmid, study in studies.items()}
    listed = {pmid: Listed(card, [], set()) for pmid, card in cards.items()}
    for pmid, citation in citations.items():
        card = cards[pmid]
        elements = elements_of(citation, studies[pmid].reading.pico if pmid in studies else (), card)
        finding = {*card.finding, *(quote.text for quote in quoted if quote.pmid == pmid)}
        listed[pmid] = Listed(card, highlight(citation, elements, finding), {span.label for span in elements})
    return listed


def section_of(position: int, answer: Answer, shared: list[Notice], state: str, listed: dict[str, Listed]) -> Section:
    part = answer.parts[position]
    code = understanding.type_searched(part.question)
    others = [guess.code for guess in part.question.types if guess.code != code][:2]
    outcome = outcome_of(part, answer.cards)
    # Until PubMed has been searched, an empty library proves nothing.
    is_unproven = part.status == Status.NO_EVIDENCE and state != State.DONE
    if is_unproven:
        outcome = Outcome.PENDING if state == State.SEARCHING else Outcome.UNAVAILABLE
    hidden = ("old_evidence", "no_evidence") if is_unproven else ("old_evidence",)
    notices = [notice for notice in (*shared, *part.notices) if notice.kind not in hidden]
    if unknown := understanding.held_back_subjects(part.question, answer.analysis):
        # Each word's own controls say it.
        notices = [notice for notice in notices if notice.message.text not in (NOT_RECOGNISED.text, HELD_BACK.text)]
    shown, relevant = repeats.without_repeats(part, answer.cards), on_the_topic(part, answer.cards)
    warned = repeats.warnings_among(notices, shown.bottom_line)
    return Section(
        position=position,
        part=shown,
        outcome=outcome,
        notices=under_heading(notices, outcome),
        warned_above_quotes=repeats.warnings_among(notices, ()),
        warned_above_rows=warned,
        warned_above_cards=repeats.warnings_among(warned, [row.quote for row in shown.rows[: repeats.PRINTED_ROWS]]),
        unknown_words=unknown,
        broader=broader_question(part, outcome, answer.analysis),
        wider_searches=links.wider_searches(part.question.pico, answer.analysis.patient),
        library_only=library_only(part),
        age=next((notice for notice in part.notices if notice.kind == "old_evidence"), None),
        twin=repeats.twin_of(position, answer),
        quoted=repeats.already_quoted(part),
        type_code=code,
        understood=understanding.understood_as(part.question),
        other_types={other: understanding.type_wording(other) for other in others},
        slots=[
            (slot, _(name), understanding.slot_words(part.question.pico, slot)) for slot, name in labels.SLOTS.items()
        ],
        studies=[listed[pmid] for pmid in relevant],
        near_misses=[listed[pmid] for pmid in part.studies if pmid not in relevant],
        query=min(part.searches, key=lambda search: search.source != "pubmed").query if part.searches else "",
    )
