"""Which parts of a text tell of somebody other than the patient.

"Brother on dialysis" is no fact of the patient's, while in "my mother is on dialysis, what can she take" the mother is
the patient. So each statement about a relative is found first, and then whether the text has another patient.
"""

import re
from functools import lru_cache

from classifier.patient.informants import is_asked_about
from classifier.words import cue, cue_after, cue_before
from medtext.concept import Span

REACH = 150  # characters that a statement may run for
SIGNS = ("he_or_him", "she_or_her", "for_myself", "a_patient", "an_age")


def is_anothers(text: str, position: int) -> bool:
    return any(told.start <= position < told.end for told in _told_of_others(text))


@lru_cache(maxsize=4)
def _told_of_others(text: str) -> list[Span]:
    relatives = {found: told for found in cue("a_relative").finditer(text) if (told := _statement(text, found))}
    family = [_family_history(text, found) for found in cue("in_the_family").finditer(text)]
    letters = list(text)
    for told in (*relatives.values(), *family):
        letters[told.start : told.end] = " " * (told.end - told.start)
    rest = "".join(letters)
    signs = {name for name in SIGNS if cue(name).search(rest)}
    return [*family, *(told for found, told in relatives.items() if not _is_the_patient(text, found, told, signs))]


def _statement(text: str, relative: re.Match[str]) -> Span | None:
    """None for a relative who only reports or asks, and for "a young mother", who is nobody's relative here."""
    if cue_before("as_a_role", text, relative.start()) and not cue_before("knows_one", text, relative.start()):
        return None
    is_a_carer = cue("parent").fullmatch(relative["who"]) and cue_after("cares", text, relative.end())
    if not is_a_carer and (verb := cue_after("is_or_has", text, relative.end())):
        return _to_its_end(text, relative.start(), verb.end())
    return Span(*relative.span()) if cue_before("whose", text, relative.start()) else None


def _family_history(text: str, heading: re.Match[str]) -> Span:
    listed = cue_after("family_list", text, heading.end(), REACH)
    return Span(heading.start(), listed.end()) if listed else _to_its_end(text, *heading.span())


def _to_its_end(text: str, start: int, position: int) -> Span:
    end = cue("ends_a_statement").search(text, position, position + REACH)
    return Span(start, end.start() if end else min(len(text), position + REACH))


def _is_the_patient(text: str, relative: re.Match[str], told: Span, signs: set[str]) -> bool:
    """`signs` are the ways in which the rest of the text speaks of somebody."""
    who = relative["who"]
    same, opposite = ("he_or_him", "she_or_her") if cue("a_man").fullmatch(who) else ("she_or_her", "he_or_him")
    if cue("died").search(text, told.start, told.end):
        return False
    if cue("is_seen").search(text, told.start, told.end) or is_asked_about(text, relative.start()):
        return True
    if cue_before("my_or_our", text, relative.start()):
        return "for_myself" not in signs or (same in signs and not cue("either_sex").fullmatch(who))
    if whose := cue_before("whose", text, relative.start()):
        # "Her son has croup. What can I give him?"
        return bool(cue(opposite).fullmatch(whose[0].strip())) and same in signs and "a_patient" not in signs
    if cue("is_expecting").match(text, told.start, told.end) and "an_age" not in signs:
        return True  # her baby is no other patient
    if "a_patient" in signs or "for_myself" in signs or cue("either_sex").fullmatch(who):
        return not signs and bool(cue("parent").fullmatch(who))
    return opposite not in signs and (same in signs or bool(cue("cared_for_relative").fullmatch(who)))
