"""Abbreviations that MeSH lacks and abstracts define. The letters could be initials, so they are not sent."""

import re
from collections.abc import Iterator
from functools import cache

from classifier.privacy.lexicon import is_a_namesake, is_a_world_name
from classifier.words import FOLDER, cue_before
from medtext.concept import Span
from medtext.datafiles import table

# Not one that the text itself defines, on either side of a bracket.
SHORT_FORM = re.compile(r"(?<![\w(@.])[A-Za-z]{3,7}(?![\w@']| ?\()")


def long_forms(word: str) -> tuple[str, ...]:
    """To offer, the commonest first."""
    return tuple(_row(word)[1:])


def agreed_long_forms(text: str) -> Iterator[tuple[Span, str]]:
    """Of the abbreviations that nearly all authors mean one thing by."""
    for word in SHORT_FORM.finditer(text):
        row = _row(word[0])
        if row[:1] == ["sure"] and not _may_be_somebody(text, word):
            yield Span(*word.span()), row[1]


def _may_be_somebody(text: str, word: re.Match[str]) -> bool:
    return is_a_namesake(word[0]) or is_a_world_name(word[0]) or bool(cue_before("title", text, word.start()))


def _row(word: str) -> list[str]:
    return _rows().get(word) or _rows().get(word.upper() if word.islower() else word.removesuffix("s"), [])


@cache
def _rows() -> dict[str, list[str]]:
    return {short: rest for short, *rest in table(FOLDER / "abbreviations.tsv")}
