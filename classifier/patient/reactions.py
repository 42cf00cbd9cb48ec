"""Harm that a drug has done this patient: "hives with amoxicillin", "metformin gave her diarrhea"."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from classifier.passage import Phrase, Role
from classifier.patient.others import is_anothers
from classifier.question import ExclusionReason
from classifier.words import cue, cue_after, cue_before
from medtext.concept import Kind, Span


class Reaction(Struct, frozen=True):
    drug: Phrase
    harm: Span
    reason: ExclusionReason


def find_reactions(text: str, phrases: Sequence[Phrase]) -> list[Reaction]:
    """Only those that are the reason for asking about something else. Otherwise the harm is itself the question."""
    drugs = [phrase for phrase in phrases if phrase.term.kind is Kind.DRUG and not phrase.negated]
    if not drugs or cue("about_the_reaction").search(text):
        return []
    wants_another = bool(cue("wants_another").search(text))
    told = [one for drug in drugs for one in _reactions(text, drug, wants_another) if _is_told(text, one)]
    spoken_for = {at for one in told for span in (one.drug, one.harm) for at in range(span.start, span.end)}
    subjects = [p for p in phrases if p.role in (Role.CONDITION, Role.AGENT) or p.term.concept_id]
    rest = [p for p in subjects if p.role is not Role.POPULATION and spoken_for.isdisjoint(range(p.start, p.end))]
    return told if any(phrase.is_usable for phrase in rest) else []


def _reactions(text: str, drug: Phrase, wants_another: bool) -> Iterator[Reaction]:
    allergic = cue_before("allergic_reaction_before", text, drug.start)
    allergic = allergic or (cue_after("allergic_reaction_after", text, drug.end) if wants_another else None)
    if allergic and (wants_another or not cue_before("cared_for", text, allergic.start())):
        yield Reaction(drug, _harm(allergic), ExclusionReason.ALLERGY)
        return
    before = cue_before("side_effect_before", text, drug.start)
    found = before or cue_after("side_effect_after", text, drug.end) or cue_after("stopped_for", text, drug.end)
    is_history = (
        before and cue_before("had_before", text, before.start()) and cue("asks_the_best").search(text, drug.end)
    )
    if found and (wants_another or is_history):
        yield Reaction(drug, _harm(found), ExclusionReason.CONTRAINDICATION)


def _harm(found: re.Match[str]) -> Span:
    return Span(*found.span(1))


def _is_told(text: str, reaction: Reaction) -> bool:
    start = min(reaction.drug.start, reaction.harm.start)
    return not (is_anothers(text, start) or any(cue_before(name, text, start) for name in ("denied", "in_a_question")))
