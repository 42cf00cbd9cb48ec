"""Somebody who asks for another person. That person is the patient, and the asker's sex is not theirs."""

import re
from functools import lru_cache

from classifier.words import cue, cue_after, cue_before
from medtext.concept import Span


def is_asked_about(text: str, position: int) -> bool:
    """Whether the person there is the patient, like the child of "mom says her 4 year old has croup"."""
    person = _person_asked_about(text)
    return person is not None and person.start <= position < person.end


def may_be_an_informant(text: str, word: re.Match[str]) -> bool:
    """The "she" of "mom is worried, she asks", but not of "mom says she scratches"."""
    if (person := _person_asked_about(text)) and word.start() < person.start:
        return True
    if not cue("he_or_she").fullmatch(word[0]):
        return False
    if _informants(text) and cue_after("speaks", text, word.end()):  # the patient is spoken for
        return True
    is_a_man = bool(cue("he_or_him").fullmatch(word[0]))
    return _informants(text).get(is_a_man, len(text)) < word.start() and not cue_before("reports", text, word.start())


@lru_cache(maxsize=4)
def _person_asked_about(text: str) -> Span | None:
    """None if the asker may need the care: the text tells of them first, or something concerns the two."""
    found = cue("asks_what_they_may_have").search(text) or cue("tells_of_a_child").search(text)
    if not found or not cue("only_asking").fullmatch(text, 0, found.start()) or cue("passes_between").search(text):
        return None
    is_a_child = cue("an_offspring").fullmatch(found["person"]) and not cue_after("who_is", text, found.end("person"))
    if is_a_child and cue("asker_is_unwell").search(text):
        return None
    return Span(*found.span("person"))


@lru_cache(maxsize=4)
def _informants(text: str) -> dict[bool, int]:
    """Where a relative first speaks, by whether it is a man. With nobody else in the text, they ask for themselves."""
    first: dict[bool, int] = {}
    for found in cue("a_relative").finditer(text) if cue("somebody_spoken_for").search(text) else ():
        if cue_after("speaks_for", text, found.end()) and not cue("either_sex").fullmatch(found["who"]):
            first.setdefault(bool(cue("a_man").fullmatch(found["who"])), found.start())
    return first
