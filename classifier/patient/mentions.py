"""Drugs that are told of before an open question: "Sumatriptan and she don't get along. What treats migraine?".

No list of phrases holds every way to say that a drug did harm or no good. Whatever was meant, it is not the answer.
"""

from collections.abc import Collection, Sequence

from classifier.frame.lists import in_lists
from classifier.passage import Phrase, Role
from classifier.patient.history import are_taken
from classifier.patient.others import is_anothers
from classifier.question import ExclusionReason
from classifier.words import cue, cue_after, cue_before
from medtext.concept import Kind

LONGEST_QUESTION = 150  # characters


def find_mentions(text: str, phrases: Sequence[Phrase], excluded: Collection[Phrase]) -> dict[Phrase, ExclusionReason]:
    """Besides those `excluded` already. One that is taken counts only if a further one is asked for."""
    asked = cue("open_question").search(text, max(0, len(text) - LONGEST_QUESTION))
    if not asked or "?" in text[: asked.start()] or cue("drug_is_the_case").search(text):
        return {}
    own = [phrase for phrase in phrases if phrase.start >= asked.start()]
    has_a_subject = any(one.role is Role.CONDITION or one.term.kind is Kind.SUBSTANCE for one in own)
    wants_more = bool(cue("wants_more").search(asked[0]))
    if cue("of_the_drug_told").search(asked[0]) or not (has_a_subject or wants_more):
        return {}
    found: dict[Phrase, ExclusionReason] = {}
    drugs = [one for one in phrases if one.term.kind is Kind.DRUG and one.end <= asked.start() and one.is_usable]
    for listed in in_lists(text, drugs):
        if _is_explained(text, listed[0], excluded) or _is_well_spoken_of(text, listed):
            continue
        if not are_taken(text, listed):
            found |= dict.fromkeys(listed, ExclusionReason.MENTIONED)
        elif wants_more and not excluded:
            found |= dict.fromkeys(listed, ExclusionReason.FAILED)
    return found


def _is_explained(text: str, drug: Phrase, excluded: Collection[Phrase]) -> bool:
    """Its clause is understood: "needed adrenaline after penicillin"."""
    gaps = (text[min(drug.end, one.end) : max(drug.start, one.start)] for one in excluded)
    return any(cue("rest_of_clause").fullmatch(gap) for gap in gaps)


def _is_well_spoken_of(text: str, listed: list[Phrase]) -> bool:
    start, end = listed[0].start, listed[-1].end
    is_fine = cue_before("fine_before", text, start) or cue_after("fine_after", text, end)
    return bool(is_fine or cue_after("worked_after", text, end) or is_anothers(text, start))
