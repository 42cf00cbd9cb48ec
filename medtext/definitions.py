"""Abbreviations that a text defines, by scispaCy's version of Schwartz and Hearst (2003).

spaCy takes a second to import, so it is loaded for the first text that needs it, and is given only the words
around a bracket.
"""

import re
import threading
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from medtext.concept import Span

SHORT = r"[A-Za-z][A-Za-z0-9-]{1,8}"
SHORT_IN_BRACKETS = re.compile(rf"\((?P<short>{SHORT})(?=[),;])")
LONG_IN_BRACKETS = re.compile(r"\((?P<long>[A-Za-z][a-z'-]{2,30}(?: [A-Za-z'-]{2,30}){1,5})\)")
SHORT_BEFORE = re.compile(r"\b[A-Z]{2,6}(?= ?\Z)")
CLAUSE_END = re.compile(r"[;:()\[\]]|[.?!]\s")
WINDOW = 120
MAX_STRINGS = 20_000  # spaCy never forgets a word, so its tokenizer is replaced now and then

_lock = threading.Lock()


@lru_cache(maxsize=1)  # the reader asks just after the concept finder has
def find_definitions(text: str) -> dict[str, Span]:
    """Where each abbreviation is first spelled out."""
    return dict(reversed(list(_definitions(text))))


def _definitions(text: str) -> Iterator[tuple[str, Span]]:
    for match in SHORT_IN_BRACKETS.finditer(text):
        short = match["short"]
        if sum(map(str.isupper, short)) > 1 or (len(short) < 4 and not short.islower()):
            window = CLAUSE_END.split(text[max(0, match.start() - WINDOW) : match.start()])[-1]
            singular = short[:-1] if short[-1] == "s" and short[-2].isupper() else short
            if long := _long_form(window, singular, match.start() - len(window)):
                yield singular, long
    for match in LONG_IN_BRACKETS.finditer(text):
        before = SHORT_BEFORE.search(text[max(0, match.start() - 8) : match.start()])
        if before and (long := _long_form(match["long"], before[0], match.start("long"))):
            yield before[0], long


def _long_form(window: str, short: str, offset: int) -> Span | None:
    if short[0].lower() not in window.lower():
        return None
    from scispacy.abbreviation import find_abbreviation

    with _lock:
        if len(_tokenizer().vocab.strings) > MAX_STRINGS:
            _tokenizer.cache_clear()
        words = _tokenizer()(window.rstrip())[-min(len(short) + 5, 2 * len(short)) :]
        long = find_abbreviation(words, _tokenizer()(short)[:])[1]
        return Span(offset + long.start_char, offset + long.end_char) if long else None


@cache
def _tokenizer() -> Any:
    """Parts words at spaces alone: scispaCy miscounts characters where tokens touch."""
    from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]
    from spacy.vocab import Vocab

    return Tokenizer(Vocab())
