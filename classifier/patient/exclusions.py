"""Treatments that the patient cannot have, has had in vain, or that the asker rules out."""

import re
from collections.abc import Sequence
from itertools import pairwise

from classifier.frame.lists import in_lists
from classifier.passage import Phrase, Role
from classifier.patient.others import is_anothers
from classifier.patient.verdicts import STATED, find_verdicts, term_start
from classifier.question import ExclusionReason
from classifier.words import cue, cue_after, cue_before
from medtext.concept import Kind

ALLERGENS = (Kind.DRUG, Kind.SUBSTANCE, Kind.FOOD, Kind.ORGANISM)
THINGS = (Kind.OTHER, Kind.DEVICE, Kind.FOOD, Kind.BEHAVIOUR)


def find_exclusions(text: str, phrases: Sequence[Phrase]) -> dict[Phrase, ExclusionReason]:
    candidates = [p for p in phrases if p.role in (Role.AGENT, Role.UNKNOWN) or p.term.kind is Kind.SUBSTANCE]
    found: dict[Phrase, ExclusionReason] = {}
    for listed in in_lists(text, candidates):
        # In "allergic to A and B" the cue covers the list; in "allergic to A, B did not help" each has its own.
        leading = _reason_before(text, listed[0])
        trailing = None
        for at, phrase in reversed(list(enumerate(listed))):
            own = _reason_after(text, phrase, listed[0])
            trailing = own or (
                trailing
                if trailing is not ExclusionReason.ALLERGY or "," not in text[phrase.end : listed[at + 1].start]
                else None
            )
            inherited = None if at and _leaves_the_list(text, listed, at, leading) else leading
            if reason := own or inherited or trailing:
                found[phrase] = reason
    found = _with_one_failure_each(text, found)
    found = dict.fromkeys(_things_in_vain(text, phrases), ExclusionReason.FAILED) | find_verdicts(text, phrases) | found
    found = {p: why for p, why in found.items() if not (_is_taken_back(text, p, why) or is_anothers(text, p.start))}
    if cue("asks_to_raise").search(text):  # "Still in pain on celecoxib. What is the maximum dose?"
        failed = [p for p, reason in found.items() if reason is ExclusionReason.FAILED]
        if failed and all(p in found for p in candidates if p.term.kind is Kind.DRUG):
            del found[failed[-1]]
    subjects = [p for p in phrases if p.role in (Role.AGENT, Role.CONDITION) or p.term.kind is Kind.ORGANISM]
    others = [p for p in subjects if p not in found and p.is_usable]
    if all(cue("allergy_word").fullmatch(p.term.text) for p in others):  # "How common is penicillin allergy?"
        found = {p: reason for p, reason in found.items() if not _is_the_topic(text, p, reason)}
    return dict(sorted(found.items(), key=lambda item: item[0].start))


def _with_one_failure_each(text: str, found: dict[Phrase, ExclusionReason]) -> dict[Phrase, ExclusionReason]:
    """In keywords, "A failed B" asks about B, unless A is accounted for: "on A failed B"."""
    spared = set()
    for first, second in pairwise(sorted(found, key=lambda one: one.start)):
        if text[first.end : second.start].lower() == " failed " and found[first] is ExclusionReason.FAILED:
            if cue_before("takes_it", text, first.start):
                spared.add(first)
            elif not (_reason_before(text, first) or _reason_after(text, second, second)):
                spared.add(second)
    return {phrase: reason for phrase, reason in found.items() if phrase not in spared}


def _things_in_vain(text: str, phrases: Sequence[Phrase]) -> list[Phrase]:
    """Only its place shows that a plain word is a treatment: "the alarm did not work, what next?"."""
    plain = (one for one in phrases if one.role in (Role.TOPIC, Role.ORDINARY) and one.term.kind in THINGS)
    in_vain = (one for one in plain if cue_after("was_no_use", text, one.end))
    return list(in_vain) if cue("wants_another").search(text) else []


def _reason_before(text: str, phrase: Phrase) -> ExclusionReason | None:
    lead = cue_before("lead_in", text, phrase.start, 40)
    for start in sorted({phrase.start, term_start(text, phrase), lead.start() if lead else phrase.start}):
        for reason in STATED:
            if found := cue_before(f"{reason}_before", text, start):
                if cue_before("denied", text, found.start()) or cue_before("asks_for_whom", text, found.start()):
                    return None
                return None if _is_in_doubt(text, found, reason) else reason
    return None


def _is_in_doubt(text: str, stated: re.Match[str], reason: ExclusionReason) -> bool:
    """ "Could this be an allergy to A?", "Is strep ever resistant to A?"."""
    if reason is ExclusionReason.ALLERGY:
        return bool(cue_before("asks_about_a_reaction", text, stated.start()))
    return stated[0].startswith("resistant") and bool(cue_before("yes_or_no_before", text, stated.start()))


def _reason_after(text: str, phrase: Phrase, first: Phrase) -> ExclusionReason | None:
    if cue_before("bare_no", text, first.start) and cue_after("because", text, phrase.end):
        return ExclusionReason.CONTRAINDICATION  # "no NSAIDs because of her kidneys"
    if cue_before("neither_or_nor", text, phrase.start) and cue_after("either_helps", text, phrase.end):
        return ExclusionReason.FAILED
    if _is_forbidden_in_brief(text, phrase):
        return ExclusionReason.CONTRAINDICATION
    if any(cue_before(name, text, first.start) for name in ("denied", "general_claim")):
        return None
    if cue_before("stopped_before", text, first.start) and cue_after("stopped_for", text, phrase.end):
        return ExclusionReason.CONTRAINDICATION
    if cue_before("had_before", text, first.start) and cue_after("induced_after", text, phrase.end):
        return ExclusionReason.CONTRAINDICATION  # "prior heparin-induced thrombocytopenia"
    if cue_before("course_before", text, first.start) and cue_after("persists_after", text, phrase.end):
        return ExclusionReason.FAILED
    other_name = cue_after("other_name_after", text, phrase.end)
    end = other_name.end() if other_name else phrase.end
    for reason in (ExclusionReason.ALLERGY, ExclusionReason.CONTRAINDICATION, ExclusionReason.FAILED):
        if found := cue_after(f"{reason}_after", text, end):
            may_be_asked = reason is ExclusionReason.FAILED or "contraindicated" in found[0].lower()
            is_asked = may_be_asked and cue_before("question_opening", text, first.start)
            return None if is_asked or cue_after("denied_after", text, found.end()) else reason
    return None


def _is_forbidden_in_brief(text: str, phrase: Phrase) -> bool:
    """ "Gout, no NSAIDs." Of most drugs this would only mean that the patient does not take them."""
    stands_alone = cue_before("opens_a_clause", text, phrase.start) and cue_after("ends_a_clause", text, phrase.end)
    return bool(stands_alone and cue("often_ruled_out").fullmatch(phrase.of(text)))


def _is_taken_back(text: str, phrase: Phrase, reason: ExclusionReason) -> bool:
    """ "Tried melatonin and it helps", "outgrew her egg allergy"."""
    if reason is ExclusionReason.FAILED:
        return bool(cue_after("worked_after", text, phrase.end)) and not cue_before(
            "neither_or_nor", text, phrase.start
        )
    is_disproved = reason is ExclusionReason.ALLERGY and cue_after("disproved", text, phrase.end)
    return bool(is_disproved or cue_before("outgrown", text, phrase.start))


def _leaves_the_list(text: str, listed: list[Phrase], at: int, reason: ExclusionReason | None) -> bool:
    """ "Allergic to penicillin, azithromycin or doxycycline?" offers the last two, and nobody is allergic to a test."""
    member = listed[at]
    if reason is ExclusionReason.ALLERGY and member.role is not Role.UNKNOWN and member.term.kind not in ALLERGENS:
        return True
    if reason is not ExclusionReason.ALLERGY and member.term.kind is not Kind.DRUG and at == len(listed) - 1:
        return text[listed[at - 1].end : member.start].strip() == ","  # "declined statins, cholesterol 290"
    rest = text[listed[0].end : listed[-1].end]
    return rest.startswith(",") and " and " not in rest and bool(cue_after("offered", text, listed[-1].end))


def _is_the_topic(text: str, phrase: Phrase, reason: ExclusionReason) -> bool:
    is_compound = cue_after("allergy_after", text, phrase.end) or cue_after("intolerance_after", text, phrase.end)
    return bool(is_compound) and not cue_before("has_it", text, phrase.start) and not cue("wants_another").search(text)
