"""Which phrase acts on which: "does A cause B", "is B due to A", "A to prevent B in C"."""

from collections.abc import Sequence

from classifier.frame.lists import identity, listed_with, with_role
from classifier.passage import Phrase, Role
from classifier.words import cue, cue_before
from medtext.concept import Kind

MOST_LINKS = 12


def cause_and_effect(text: str, phrases: Sequence[Phrase]) -> tuple[list[Phrase], list[Phrase]]:
    things = with_role(phrases, Role.AGENT, Role.CONDITION, Role.TOPIC)
    links = [(link.span(1), True) for link in cue("effect_on").finditer(text)]
    links += [(link.span(), True) for link in cue("causes").finditer(text)]
    links += [(link.span(), False) for link in cue("caused_by").finditer(text)]
    for (start, end), forwards in links[:MOST_LINKS]:
        before = [p for p in things if p.end <= start]
        before = [p for p in before if not cue_before("group_with", text, p.start)] or before
        after = [p for p in things if p.start >= end]
        if not before or not after or any(phrase.start <= start < phrase.end for phrase in things):
            continue
        if cue("clause_break").search(text, before[-1].end, after[0].start) or _is_the_setting(text, after[0]):
            continue
        if cue_before("asks_for_the_cause", text, start) or _is_a_noun(text, start, end):
            continue
        likeliest = with_role(before, Role.AGENT if forwards else Role.CONDITION) or before
        left, right = listed_with(text, before, likeliest[-1]), listed_with(text, after, _head(text, after))
        if _takes_the_cause_as_given(text, left, right):
            continue
        causes, effects = (left, right) if forwards else (right, left)
        if text[start:end].lower() == "from" and (causes[0].role, effects[0].role) != (Role.AGENT, Role.CONDITION):
            continue
        if not (effects[0].role is Role.AGENT and effects[0].term.kind is Kind.DRUG):
            return causes, effects
    return [], []


def aims(text: str, phrases: Sequence[Phrase]) -> list[Phrase]:
    """B in "A to prevent B in C". With no C, B is simply the problem."""
    verb = cue("prevents").search(text)
    conditions = with_role(phrases, Role.CONDITION)
    after = [phrase for phrase in conditions if verb and phrase.start >= verb.end()]
    if not after or _is_the_setting(text, after[0]):
        return []
    aimed_at = listed_with(text, after, after[0])
    others = [p for p in conditions if identity(p.term) not in {identity(aim.term) for aim in aimed_at}]
    settings = [other for other in others if cue_before("setting_or_treated_before", text, other.start)]
    # Words that MeSH lacks, as in "children with anatomic abnormalities", are too loose to require.
    return aimed_at if any(setting.term.concept_id for setting in settings) else []


def _is_a_noun(text: str, start: int, end: int) -> bool:
    return text[start:end] in ("cause", "causes") and bool(cue_before("describes_a_cause", text, start))


def _takes_the_cause_as_given(text: str, left: list[Phrase], right: list[Phrase]) -> bool:
    """In "how to treat B due to A" the link only describes B. In "is B due to A?" it is the question."""
    is_listing = cue_before("which_before", text, left[0].start) and "associated" in text[left[-1].end : right[0].start]
    if is_listing and left[0].role is not Role.AGENT:
        return True  # "what lung conditions are associated with A"
    if left[0].role is not Role.CONDITION:
        return False
    if cue_before("cared_for", text, left[0].start):
        return True
    describes = right[0].role is Role.CONDITION and cue("owing_to").fullmatch(text, left[-1].end, right[0].start)
    return bool(describes) and not cue_before("yes_or_no_before", text, left[0].start)


def _is_the_setting(text: str, phrase: Phrase) -> bool:
    return bool(cue_before("in_group", text, phrase.start) or cue_before("group_with", text, phrase.start))


def _head(text: str, phrases: list[Phrase]) -> Phrase:
    """The first phrase, unless it only leads up to a condition: "the onset of dementia"."""
    first = phrases[0]
    following = next(iter(with_role(phrases, Role.CONDITION)), first)
    leads_up = first.role is Role.TOPIC and text[first.end : following.start].strip() in ("", "of")
    return following if leads_up else first
