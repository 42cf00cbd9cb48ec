"""Section headings: where they stand inside a text, and which roles they allow."""

import re
from collections.abc import Iterator
from functools import lru_cache

from evidence.read.cues import Cues, plain
from evidence.reading import Role
from retrieval.citation import Section

HEADINGS = Cues("headings")
_OPENING = re.compile(r"(?:^|[.?!)\]\n]) *+(?=[A-Z])|\s(?=[A-Z]{3}[A-Z ]{2,40}:)")
_JOIN = re.compile(r"(?:\(s\))?[ ,/&]{1,3}")
_MARK = re.compile(r"(?:\([sS]\))?(?: ?(:|\.(?=\s)|--|[–—]| - |\r?\n|-(?=[A-Z][a-z ]))| (?=[A-Z\d(]))")
_STRAY = re.compile(
    r"(?:\[(?P<bracketed>[A-Za-z ]{4,30})\]|(?P<capitals>[A-Z][A-Z ]{4,30});|\(?\d\)|[:•]|~bullet~) ?(?=[A-Z][a-z ])"
)
_MAX_WORDS = 8


@lru_cache(maxsize=4096)
def announced_roles(label: str, category: str = "") -> frozenset[Role]:
    """The roles that a heading names; none if it is unknown."""
    for name in (plain(label), plain(category)):
        roles = frozenset(role for role in Role if role is not Role.TITLE and HEADINGS.has(role.value, name))
        if roles:
            return roles - {Role.OTHER} if roles & {Role.CONCLUSION, Role.RESULTS} else roles
    return frozenset()


def split_at_headings(text: str, lowered: str, section: Section) -> Iterator[Section]:
    """The parts of a section, without the headings that are written inside it."""
    start, label, category = section.start, section.label, section.category
    for opening in _OPENING.finditer(text[section.start : section.end]):
        at = section.start + opening.end()
        if at >= start and (end := _heading_end(text, lowered, at, section.end)):
            yield Section(start, at, label, category)
            start, label, category = end, text[at:end], ""
    yield Section(start, section.end, label, category)


def stray_opening(sentence: str) -> int:
    """The length of what stands before the first word: "[Results] ", "CONCLUSIONS; ", "(2) " or a bullet."""
    stray = _STRAY.match(sentence)
    label = stray and (stray["bracketed"] or stray["capitals"])
    return stray.end() if stray and (not label or announced_roles(label)) else 0


def _heading_end(text: str, lowered: str, start: int, limit: int) -> int | None:
    end, at = None, start
    for _ in range(_MAX_WORDS):
        if not (word := HEADINGS["word"].match(lowered, at, limit)):
            break
        mark = _MARK.match(text, word.end(), limit)
        if mark and _is_heading(text[start : word.end()], mark[1], text[mark.end() : mark.end() + 1]):
            end = mark.end()
        if not (join := _JOIN.match(lowered, word.end(), limit)):
            break
        at = join.end()
    return end


def _is_heading(label: str, mark: str | None, following: str) -> bool:
    if not announced_roles(label):
        return label.lower() in ("abstract", "unlabelled") and not following.islower()
    if mark == "-":
        return label.isupper() or HEADINGS["bare"].fullmatch(label.lower()) is not None
    if mark is None:
        bare = HEADINGS["bare"].fullmatch(label.lower()) is not None
        return label.isupper() or (bare and not following.islower())
    return mark == ":" or label.isupper() or not following.islower()
