"""Words: where they are, which forms are the same word, and which are plain English."""

import re
import unicodedata
from functools import cache, lru_cache

from medtext.concept import Span
from medtext.datafiles import table, word_set

WORD = re.compile(r"[^\W_]+(?:['’][^\W\d_]+)?")
GREEK = str.maketrans({"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa", "æ": "ae", "œ": "oe"})
SUFFIX = re.compile(
    r"(?:(?<=\w{3}[^eo])at(?:ion|ing|ed|e)|(?<=\w{3})(?:ments?|ingly|ing|edly|ed|ness|ive|ion|ally|al|ly|e))$"
)
DOUBLED = re.compile(r"([bdgmnpt])\1$")


def words(text: str) -> list[Span]:
    """Runs of letters and digits. An apostrophe stays inside its word; a hyphen parts two."""
    return [Span(*match.span()) for match in WORD.finditer(text)]


@lru_cache(maxsize=1 << 16)
def fold(word: str) -> str:
    """Lower case, with no accents and no possessive."""
    word = word.lower()
    if not word.isascii():
        letters = unicodedata.normalize("NFKD", word.replace("’", "'").translate(GREEK))
        word = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return word.removesuffix("'s")


@lru_cache(maxsize=1 << 16)
def base_form(word: str) -> str:
    """Folded, American and singular. Unlike a stem, it never joins words that mean different things."""
    word = fold(word)
    if word.isalpha() and len(word) > 4 and _any_spelling().search(word):
        for pattern, american in _spellings():
            word = pattern.sub(american, word)
    return _irregular_plurals().get(word) or _singular(word)


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """A light stem for comparing words: "treats", "treated" and "treatment" share one. Not for display."""
    word = base_form(word)
    if word.endswith("ied") and len(word) > 4:
        return word[:-3] + "y"
    return DOUBLED.sub(r"\1", SUFFIX.sub("", word))


@lru_cache(maxsize=1 << 16)
def is_stop_word(word: str) -> bool:
    return fold(word) in word_set("stop_words.txt")


def is_everyday_word(word: str) -> bool:
    """Whether a small general dictionary has it in lower case: "rose" and "asthma", but not "Mary" or "apixaban"."""
    return fold(word) in word_set("english.txt") or is_stop_word(word)


def _singular(word: str) -> str:
    if len(word) < 4 or word[-1] != "s":
        return word[:-1] if len(word) > 5 and word.endswith("ae") else word
    if word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "shes", "xes", "tches", "viruses")):
        return word[:-2]
    if len(word) > 7 and word.endswith(("oses", "yses", "eses", "stases")) and not word.endswith(("doses", "poses")):
        return word[:-2] + "is"
    return word[:-1]


@cache
def _spellings() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), american) for pattern, american in table("spellings.tsv")]


@cache
def _any_spelling() -> re.Pattern[str]:
    return re.compile("|".join(pattern.pattern for pattern, _ in _spellings()))


@cache
def _irregular_plurals() -> dict[str, str]:
    return {row[0]: row[1] for row in table("irregular_plurals.tsv")}
