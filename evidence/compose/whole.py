"""The answer to a whole text."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, zip_longest

from msgspec.structs import astuple

from classifier.question import Question, SubQuestion
from evidence.answer import Answer, Card, Part, Quote, Status
from evidence.compose import notices
from evidence.compose.cards import card
from evidence.compose.cautions import Cautions, unique
from evidence.compose.cues import says
from evidence.compose.inquiry import Inquiry
from evidence.compose.part import compose_part
from evidence.findings import Findings
from evidence.policy import Policy
from medtext.concept import Kind
from medtext.toolkit import Toolkit
from retrieval.templates import Template, View, view_for

# The text's status is the first of these that one of its questions has.
PRECEDENCE = (Status.ANSWERED, Status.UNAVAILABLE, Status.NO_EVIDENCE, Status.NEEDS_DETAIL, Status.NOT_FOR_LITERATURE)


def compose(
    question: Question,
    findings: Sequence[Findings],
    *,
    toolkit: Toolkit,
    templates: Mapping[str, Template],
    policy: Policy,
    limit: int,
    this_year: int,
) -> Answer:
    cautions = Cautions(question, policy, toolkit.vocabulary)
    inquiries = [
        Inquiry(found, view_of(found.question, templates, question.emergency), cautions, toolkit) for found in findings
    ]
    parts = tuple(compose_part(inquiry, templates, limit, this_year) for inquiry in inquiries)
    cards: dict[str, Card] = {}
    for inquiry, part in zip(inquiries, parts, strict=True):
        cited = set(_cited(part))
        for source in inquiry.sources:
            earlier = cards.get(pmid := source.citation.pmid)
            if pmid in cited and (earlier is None or source.ranked.relevant > earlier.relevant):
                cards[pmid] = card(source, inquiry.task, cautions)
    warned, beside = cautions.on_drugs_named(), [notice for part in parts for notice in part.notices]
    in_turn = dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*(part.studies for part in parts)))))
    return Answer(
        status=min((part.status for part in parts), key=PRECEDENCE.index, default=Status.NEEDS_DETAIL),
        analysis=question,
        parts=parts,
        notices=tuple(unique([*notices.on_text(question, policy), *(one for one in warned if one not in beside)])),
        ranking=tuple(sorted(in_turn, key=lambda pmid: not cards[pmid].relevant))[:limit],
        cards=cards,
    )


def view_of(question: SubQuestion, templates: Mapping[str, Template], emergency: str | None) -> View:
    """The type's view, except that a dose is never left to the classifier alone, and an overdose is not a dose."""
    view = view_for(question, templates)
    if question.types[0].probability < 1:
        has_drug = any(term.kind is Kind.DRUG for term in question.pico.intervention)
        if has_drug and says("asks_dose", question.english):
            view = View.DOSE
        elif (view is View.DOSE and not has_drug) or (view is View.HARMS and _names_only_a_problem(question)):
            view = View.OPTIONS
        elif view is View.OPTIONS and _asks_of_harms(question):
            view = View.HARMS
    is_overdose = emergency == "poisoning" and says("asks_toxic_dose", question.english)
    return View.HARMS if view is View.DOSE and is_overdose else view


def _asks_of_harms(question: SubQuestion) -> bool:
    """Ely's types have no place for the harms of a procedure."""
    text = question.english.lower()
    return any(says("asks_its_harms", text.partition(term.text.lower())[0]) for term in question.pico.intervention)


def _names_only_a_problem(question: SubQuestion) -> bool:
    """With no drug whose harms could be listed, a question about safety asks for options."""
    frame = question.pico
    return bool(frame.problem) and not (frame.intervention or frame.outcome) and not says("causes", question.english)


def quotes(part: Part) -> Iterator[Quote]:
    """Every quotation in a part."""
    yield from part.bottom_line
    yield from (row.quote for row in part.rows)
    if part.stances:
        yield from chain.from_iterable(astuple(part.stances))


def _cited(part: Part) -> Iterator[str]:
    yield from chain(part.studies, part.guidelines)
    yield from (quote.pmid for quote in quotes(part))
    yield from (effect.pmid for effect in part.effects)
    yield from (pmid for row in part.rows for pmid in row.other_pmids)
