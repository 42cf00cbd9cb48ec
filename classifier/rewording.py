"""Clipped words and lay phrases that have one sense: "dilt", "wets the bed"."""

import re
from collections.abc import Iterator
from functools import cache

from classifier.privacy.lexicon import is_listed_name
from classifier.words import FOLDER, cue
from medtext.concept import Span
from medtext.datafiles import table
from medtext.words import WORD, stem

Change = tuple[Span, str]
Key = tuple[str, ...]


def rewordings(text: str) -> Iterator[Change]:
    """At each word, the longest phrase first."""
    single, phrases, openings = _table()
    found = _telling_words(text)
    for first, word in enumerate(found):
        key: Key = _key([word])
        changes, last = [], first
        while key in openings and last + 1 < len(found) and _are_joined(text, found[last], found[last + 1]):
            last += 1
            key += _key([found[last]])
            if key in phrases:
                changes.append((Span(word.start(), found[last].end()), phrases[key]))
        yield from reversed(changes)
        if word[0].lower() in single and not (word[0].istitle() and is_listed_name(word[0])):
            yield Span(*word.span()), single[word[0].lower()]


def _telling_words(text: str) -> list[re.Match[str]]:
    return [word for word in WORD.finditer(text) if not cue("passed_over").fullmatch(word[0])]


def _are_joined(text: str, left: re.Match[str], right: re.Match[str]) -> bool:
    return bool(cue("within_a_phrase").fullmatch(text, left.end(), right.start()))


def _key(found: list[re.Match[str]]) -> Key:
    return tuple(stem(word[0].replace("'", "")) for word in found)


@cache
def _table() -> tuple[dict[str, str], dict[Key, str], set[Key]]:
    """What single words mean, what phrases mean, and how phrases begin."""
    forms = [(form, meant) for meant, typed in table(FOLDER / "rewordings.tsv") for form in typed.split("|")]
    phrases = {_key(_telling_words(form)): meant for form, meant in forms if " " in form}
    openings = {key[:length] for key in phrases for length in range(1, len(key))}
    return {form: meant for form, meant in forms if " " not in form}, phrases, openings
