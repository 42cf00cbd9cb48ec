"""A relative who speaks for the patient, and whose sex is therefore not the patient's."""

import re
from functools import lru_cache

from classifier.words import cue, cue_after, cue_before


@lru_cache(maxsize=4)
def child_asked_about(text: str) -> int | None:
    """Where the patient starts in "mom says her 4 year old has croup", unless the parent may need the care."""
    found = cue("parent_asks_about").search(text)
    if not found or cue("parent_as_patient").search(text) or cue("a_patient").search(text, 0, found.start()):
        return None
    return found.end()


def may_be_an_informant(text: str, word: re.Match[str]) -> bool:
    """The "she" of "mom is worried, she asks", but not of "mom says she scratches"."""
    if not cue("he_or_she").fullmatch(word[0]):
        return False
    if word.start() < (child_asked_about(text) or 0):
        return True
    is_a_man = bool(cue("he_or_him").fullmatch(word[0]))
    return _informants(text).get(is_a_man, len(text)) < word.start() and not cue_before("reports", text, word.start())


@lru_cache(maxsize=4)
def _informants(text: str) -> dict[bool, int]:
    """Where a relative first speaks, by whether it is a man. With nobody else in the text, they ask for themselves."""
    first: dict[bool, int] = {}
    for found in cue("a_relative").finditer(text) if cue("somebody_spoken_for").search(text) else ():
        if cue_after("speaks_for", text, found.end()) and not cue("either_sex").fullmatch(found["who"]):
            first.setdefault(bool(cue("a_man").fullmatch(found["who"])), found.start())
    return first
