"""Whole numbers, in digits or words."""

import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

from evidence.read.cues import DATA
from evidence.read.lines import Line

_NAMES = tomllib.loads((DATA / "numbers.toml").read_text(encoding="utf-8"))
_UNITS = {name: value for value, name in enumerate(_NAMES["units"], start=1)}
_TENS = {name: 10 * value for value, name in enumerate(_NAMES["tens"], start=2)}
_WORDS = {*_UNITS, *_TENS, "hundred", "thousand"}
_WHOLE = re.compile(r"[1-9][0-9]{0,8}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}")
_THOUSANDS = re.compile(r"[0-9]{3}")


class Count(NamedTuple):
    value: int
    first: int  # positions in the line's words
    after: int


def counts(line: Line) -> Iterator[Count]:
    words, at = line.words, 0
    while at < len(words):
        after = at + 1
        if _WHOLE.fullmatch(words[at]):
            while after < min(len(words), at + 3) and len(words[at]) <= 3 and _continues(line, after):
                after += 1
            yield Count(int("".join(words[at:after]).replace(",", "")), at, after)
        elif words[at] in _WORDS:
            value, after = _spelt(words, at)
            yield Count(value, at, after)
        at = after


def _continues(line: Line, at: int) -> bool:
    """Whether this is the second half of "13 388", and not of "in week 2 150 patients"."""
    if not _THOUSANDS.fullmatch(line.words[at]) or line.spans[at][0] - line.spans[at - 1][1] != 1:
        return False
    return at < 2 or line.words[at - 2] not in ("day", "week", "month", "year", "phase", "type", "stage", "-")


def _spelt(words: list[str], start: int) -> tuple[int, int]:
    thousands, value, after, last = 0, 0, start, ""
    for at in range(start, min(len(words), start + 14)):
        word = words[at]
        after_scale = last in ("", "hundred", "thousand")
        if word == "-" or (word in ("and", ",") and after_scale):
            continue
        if word in _TENS and after_scale:
            value += _TENS[word]
        elif word in _UNITS and (after_scale or (last in _TENS and _UNITS[word] < 10)):
            value += _UNITS[word]
        elif word == "hundred" and value < 100 and last != "thousand":
            value = max(value, 1) * 100
        elif word == "thousand" and not thousands:
            thousands, value = max(value, 1) * 1000, 0
        else:
            break
        last, after = word, at + 1
    return thousands + value, after
