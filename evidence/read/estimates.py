"""A value with its confidence interval, as abstracts write them."""

import re
from typing import NamedTuple

from evidence.read.cues import Cues

CUES = Cues("figures")
_BROKEN_DECIMAL = re.compile(r"\d\. \d")  # old records have "2. 17"


class Estimate(NamedTuple):
    start: int
    end: int
    value: float
    low: float | None
    high: float | None
    is_percent: bool
    has_interval: bool


def number(text: str) -> float:
    return float(re.sub(r"[,\s]", "", text))


def estimate_at(text: str, start: int) -> Estimate | None:
    """None if there is no value here, or if it lies outside its own interval: one of them is then misprinted."""
    if not (found := CUES.exactly("number").match(text, start)):
        return None
    value, end = number(found[0]), found.end()
    is_percent = CUES.exactly("percent").match(text, end + (text[end : end + 1] == " ")) is not None
    interval = CUES.exactly("interval").match(text, end)
    if interval and (interval["named"] or text[interval.end() :].lstrip()[:1] in (")", "]", ";", ",")):
        low, high = sorted((number(interval["low"]), number(interval["high"])))
        if not low <= value <= high or _BROKEN_DECIMAL.match(text, interval.end() - 1):
            return None
        end = _closed(text, start, interval.end())
        if interval["level"] in (None, "95"):
            return Estimate(start, end, value, low, high, is_percent, True)
        return Estimate(start, end, value, None, None, is_percent, True)
    if unit := CUES["unit"].match(text, end + 1) or CUES.exactly("percent").match(text, end):
        end = unit.end()
    if CUES.exactly("not_a_value").match(text, end):
        return None
    return Estimate(start, end, value, None, None, is_percent, False)


def _closed(text: str, start: int, end: int) -> int:
    """The end, taking in the bracket that closes the interval."""
    opened = sum(map(text[start:end].count, "([")) - sum(map(text[start:end].count, ")]"))
    return end + 1 if opened > 0 and text[end : end + 1] in (")", "]") else end
