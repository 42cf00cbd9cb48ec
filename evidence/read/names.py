"""The whole name of a thing, of which MeSH may know only a word: "rubber band ligation" for Ligation. Text is plain."""

import re
from collections.abc import Sequence

from evidence.read.cues import Cues
from evidence.read.lists import MARK, is_a_name
from evidence.read.places import Place
from medtext.words import WORD, is_stop_word

CUES = Cues("names")
MOST_DESCRIBING = 3  # words
REACH = 40  # characters
_FIRST_HALF = re.compile(r"\b[a-z]+-$")
_LAST_WORD = re.compile(r"(?<![\w/.%'-])([\w-]+) $")


def whole_name(text: str, place: Place, *, is_drug: bool) -> Place:
    start, end = place
    if text[end : end + 1] == " " and (head := CUES["head"].match(text, end + 1)):
        end = head.end()
    joined = _FIRST_HALF.search(text, max(start - REACH, 0), start)
    if joined and not is_drug and joined[0] != "plus-":
        start = joined.start()
    for _ in range(MOST_DESCRIBING):
        before = _LAST_WORD.search(text, max(start - REACH, 0), start)
        if not before or not (CUES["given_as"].fullmatch(before[1]) or (not is_drug and _describes(before[1]))):
            break
        start = before.start()
    return start, end


def _describes(word: str) -> bool:
    last = word.rpartition("-")[2]
    return bool(last) and not is_stop_word(last) and not CUES["no_description"].fullmatch(last)


def are_combined(text: str, first: Place, second: Place) -> bool:
    """As in "A plus B" and "the combination of A and B"."""
    if CUES.exactly("with").fullmatch(text, first[1], second[0]):
        return text[first[1] : second[0]] != " with " or "compar" not in text[: first[0]]
    if CUES.has("regimen", text[: first[0]]) and CUES.exactly("listed").fullmatch(text, first[1], second[0]):
        return True
    is_announced = CUES.has("combination", text[max(first[0] - REACH, 0) : first[0]])
    return is_announced and CUES.exactly("together").fullmatch(text, first[1], second[0]) is not None


def is_given_with_more(text: str, place: Place) -> bool:
    """In "treated with A, B and C" they may have been given together, unless the sentence says otherwise."""
    before = text[: place[0]]
    is_in_a_list = CUES.has("last_of_them", before) or CUES.exactly("more_follow").match(text, place[1]) is not None
    return is_in_a_list and CUES.has("given_with", before) and not CUES.has("apart", text)


def titled_subject(title: str, conditions: Sequence[Place]) -> Place | None:
    """The X of "X for the treatment of Y", where `conditions` are the places of Y."""
    for start, _ in conditions:
        if purpose := CUES.exactly("purpose").search(title[:start] + MARK):
            about = CUES.exactly("about").match(title, 0, purpose.start())
            words = title[about.end() if about else 0 : purpose.start()]
            if is_a_name(words) and WORD.search(CUES["generic"].sub("", words)):
                return purpose.start() - len(words), purpose.start()
    return None
