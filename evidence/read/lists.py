"""The items of a list within a sentence, in the sentence's own words. All text here is plain."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from evidence.read.cues import Cues
from evidence.read.places import Place
from medtext.words import is_stop_word

CUES = Cues("lists")
MOST_WORDS = 8
ASIDE = "\0"  # stands for each character in brackets
MARK = "§"  # and of what was asked about


def masked(text: str, blank: str = ASIDE) -> str:
    """The text with what stands in brackets blanked out."""
    depth, kept = 0, []
    for character in text:
        depth += character in "(["
        kept.append(blank if depth else character)
        depth = max(depth - (character in ")]"), 0)
    return "".join(kept)


def marked(text: str, places: Iterable[Place]) -> str:
    """The text with these places written over, unless they are in brackets."""
    for start, end in places:
        if text[start] != ASIDE:
            text = text[:start] + MARK * (end - start) + text[end:]
    return text


def items_after(text: str, start: int) -> list[Place]:
    """The list that begins here, as far as it goes. `text` is masked."""
    closer = CUES["closer"].search(text, start)
    pieces = _pieces(text, start, closer.start() if closer else len(text.rstrip(". ")))
    return _items(text, pieces)


def items_before(text: str, end: int) -> list[Place]:
    """The list that ends here. Commas alone make none: in "overall, smoking was…" there is one item."""
    opener = CUES.exactly("opener").match(text, 0, end)
    start = opener.end() if opener else 0
    pieces = list(_pieces(text, start, len(text[:end].rstrip(", "))))
    if len(pieces) > 1 and not CUES.has("joins", text[pieces[-2][1] : pieces[-1][0]]):
        pieces = pieces[-1:]
    if len(pieces) > 1 and CUES.has("allows_for", text[start:end]):
        return []
    return _items(text, reversed(pieces))[::-1]


def _items(text: str, pieces: Iterable[Place]) -> list[Place]:
    """The first piece that is no name ends the list."""
    named = takewhile(bool, (_item(text, piece) for piece in pieces))
    return [item for item in named if item and not CUES.has("vague", text[slice(*item)])]


def _pieces(text: str, start: int, end: int) -> Iterator[Place]:
    serial = CUES.exactly("serial").search(text, start, end)
    for mark in CUES.exactly("parts").finditer(text, start, end):
        is_bare = mark[0][0] == " " and len(mark[0]) > 1
        is_shared = CUES["adjective"].fullmatch(text, _past_lead(text, start), mark.start())
        if not (is_bare and (is_shared or serial or " both " in text[start : mark.start()])):
            yield start, mark.start()
            start = mark.end()
    yield start, end


def _item(text: str, piece: Place) -> Place | None:
    start = _past_lead(text, piece[0])
    words, _, rest = text[start : piece[1]].partition(ASIDE)
    if tail := CUES.exactly("tail").search(words):
        words = words[: tail.start()]
    # Words after a bracket belong to the name, or show that two items have run together.
    goes_on = not CUES.exactly("tail").match(rest.replace(ASIDE, ""))
    return (start, start + len(words.rstrip(" ,:"))) if is_a_name(words) and not goes_on else None


def is_a_name(words: str) -> bool:
    parts = words.split()
    if not re.match("[a-z]", words) or len(parts) > MOST_WORDS or CUES.has("not_a_name", words):
        return False
    return len(parts[-1]) == 1 or not is_stop_word(parts[-1])  # "vitamin A"


def _past_lead(text: str, start: int) -> int:
    lead = CUES.exactly("lead").match(text, start)
    return lead.end() if lead else start
