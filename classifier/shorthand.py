"""Hurried English spelt out: "isnt", "28 wks preg", "pe". A drug's name is never corrected."""

import re
from collections.abc import Iterator
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from classifier.compounds import open_forms
from classifier.languages import Gloss
from classifier.privacy.abbreviations import agreed_long_forms
from classifier.privacy.lexicon import is_common_word, is_listed_name
from classifier.rewording import Change, rewordings
from classifier.words import FOLDER, cue, word_list
from medtext.concept import DISORDERS, Span
from medtext.datafiles import table
from medtext.vocabulary import Vocabulary
from medtext.words import is_everyday_word, is_stop_word

TOKEN = re.compile(r"[^\W_]+|\S")
LONG_WORD = re.compile(r"\b[a-zA-Z]{6,15}\b")
WORD_PAIR = re.compile(r"\b(?=(([a-zA-Z][a-z]{2,9})[ -]([a-z]{3,9}))\b)")
TWO_SLIPS_FROM = 10  # letters


def spelt_out(text: str, vocabulary: Vocabulary) -> Gloss:
    changes = sorted(_changes(text, vocabulary), key=lambda change: change[0].start)
    if not changes:
        return Gloss(text)
    english, done = "", 0
    links: list[tuple[Span, Span]] = []
    for typed, meant in [*changes, (Span(len(text), len(text)), "")]:
        if typed.start < done:
            continue
        shift = len(english) - done
        kept = (token.span() for token in TOKEN.finditer(text, done, typed.start))
        links += [(Span(start + shift, end + shift), Span(start, end)) for start, end in kept]
        english += text[done : typed.start] + meant
        links.append((Span(len(english) - len(meant), len(english)), typed))
        done = typed.end
    return Gloss(english, tuple(links))


def _changes(text: str, vocabulary: Vocabulary) -> Iterator[Change]:
    yield from rewordings(text)
    for pattern, meant, context in _rows():
        found = list(pattern.finditer(text))
        if found and context.search(text):
            yield from ((Span(*one.span()), one.expand(meant)) for one in found)
    yield from ((Span(*one.span()), one[0].upper()) for one in cue("lower_case_short_form").finditer(text))
    yield from (change for change in agreed_long_forms(text) if not vocabulary.lookup(change[0].of(text)))
    for word in LONG_WORD.finditer(text):
        if warning := _warning_word(word[0].lower(), vocabulary):
            yield Span(*word.span()), warning
        elif parted := _parted(word[0], vocabulary):
            yield Span(*word.span()), parted
    for pair in WORD_PAIR.finditer(text):
        if _is_one_word(pair[2], pair[3], vocabulary):
            yield Span(*pair.span(1)), pair[2] + pair[3]


def _parted(word: str, vocabulary: Vocabulary) -> str | None:
    """Two words run together, if they then name a concept: "shockwave"."""
    if not word.islower() or is_listed_name(word):
        return None
    return next((pair for pair in open_forms(word) if vocabulary.lookup(pair) and not vocabulary.lookup(word)), None)


def _is_one_word(first: str, last: str, vocabulary: Vocabulary) -> bool:
    """A complaint written as two: "heart burn" is no burn."""
    if not is_everyday_word(first + last) or is_stop_word(first) or (first.istitle() and is_listed_name(first)):
        return False
    closed = vocabulary.lookup(first + last)
    return bool(closed and closed.kind in DISORDERS and not vocabulary.lookup(f"{first} {last}"))


def _warning_word(word: str, vocabulary: Vocabulary) -> str | None:
    """A slip in "allergic" or "pregnant" must not cost the patient a warning."""
    if is_common_word(word):
        return None
    slips = 2 if len(word) >= TWO_SLIPS_FROM else 1
    near = process.extractOne(word, sorted(word_list("warnings")), scorer=OSA.distance, score_cutoff=slips)
    return near[0] if near and near[1] and not (is_listed_name(word) or vocabulary.knows_word(word)) else None


@cache
def _rows() -> list[tuple[re.Pattern[str], str, re.Pattern[str]]]:
    return [
        (re.compile(rf"(?<![\w'@.-])(?:{typed})(?![\w'@])", re.IGNORECASE), meant, re.compile("".join(context), re.I))
        for typed, meant, *context in table(FOLDER / "shorthand.tsv")
    ]
