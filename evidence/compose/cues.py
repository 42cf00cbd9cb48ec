"""Wording that tells what a sentence does; the patterns are data/cues.toml."""

import re
import tomllib
from functools import cache
from pathlib import Path

from medtext.datafiles import lines

DATA = Path(__file__).parent / "data"


@cache
def _patterns() -> dict[str, list[str]]:
    return tomllib.loads((DATA / "cues.toml").read_text(encoding="utf-8"))


@cache
def _compiled(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(_patterns()[name])})")


def says(name: str, text: str) -> bool:
    return _compiled(name).search(text.lower()) is not None


def found(name: str, text: str) -> str:
    """The words of the first match that are in the cue's group."""
    match = _compiled(name).search(text.lower())
    return match[match.lastindex or 0] if match else ""


@cache
def _names(file: str) -> frozenset[str]:
    return frozenset(lines(DATA / file))


def too_general() -> frozenset[str]:
    return _names("too_general.txt")


def mixed_classes() -> frozenset[str]:
    return _names("mixed_classes.txt")


def umbrellas() -> frozenset[str]:
    return _names("umbrellas.txt")
