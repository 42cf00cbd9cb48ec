"""A compound may be written closed, open or with a hyphen: "shockwave", "shock wave", "shock-wave"."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from classifier.privacy.lexicon import in_literature
from classifier.question import Term
from classifier.wordings import other_wordings
from medtext.datafiles import word_set
from medtext.words import WORD, is_everyday_word, is_stop_word

SHORTEST_HALF = 3  # letters


@lru_cache(maxsize=1 << 12)
def spellings(term: Term) -> tuple[str, ...]:
    """As typed, with one compound closed or opened, and as studies word it. Searching and matching take any of them.

    A hyphen parts words everywhere, so the open form stands for the hyphenated one too. A concept is only closed,
    since the finder knows its other forms.
    """
    text, words = term.text, list(WORD.finditer(term.text))
    closed = [text[: a.end()] + text[b.start() :] for a, b in pairwise(words) if _may_be_closed(a[0], b[0])]
    opened = [text[: word.start()] + pair + text[word.end() :] for word in words for pair in open_forms(word[0])]
    return (text, *closed) if term.concept_id else (text, *closed, *opened, *other_wordings(text))


def open_forms(word: str) -> Iterator[str]:
    """None for a dictionary word, whose halves may mean anything: "carpet"."""
    for cut in range(SHORTEST_HALF, 0 if is_everyday_word(word) else len(word) - SHORTEST_HALF + 1):
        first, last = word[:cut], word[cut:]
        if (is_prefix(first) and in_literature(last)) or (_is_plain(first) and _is_plain(last)):
            yield f"{first} {last}"


def _may_be_closed(first: str, last: str) -> bool:
    return not is_stop_word(first) and (is_prefix(first) or in_literature(first + last))


def is_prefix(word: str) -> bool:
    return word.lower() in word_set("prefixes.txt")


def _is_plain(word: str) -> bool:
    return is_everyday_word(word) and not is_stop_word(word)
