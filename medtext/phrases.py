"""The key under which a phrase is looked up. Case, hyphens, plurals and British spellings do not change it."""

import re
from functools import lru_cache

from medtext.datafiles import word_set
from medtext.words import base_form, fold

# A word, a blank line, or a mark that can end a phrase. Hyphens, slashes and apostrophes only part words.
TOKEN = re.compile(r"[^\W_][^\W_]*(?:[\u0300-\u036f]+[^\W_]*)*(?:['’][sStT]\b)?|\n[ \t\r]*\n|[^\w\s/'’\-‐‑–\u00ad]")
LETTERS_OR_DIGITS = re.compile(r"\d+|\D+")
EQUIVALENTS = {"ii": "2", "iii": "3", "tumor": "neoplasm"}


@lru_cache(maxsize=1 << 16)
def key_part(token: str) -> str:
    """A token's share of a key. A prefix has no closing space, so that "anti-viral" and "antiviral" agree."""
    word = base_form(token)
    if word in word_set("prefixes.txt"):
        return word
    if word.isalpha():
        return EQUIVALENTS.get(word, word) + " "
    return " ".join(LETTERS_OR_DIGITS.findall(word)) + " "


def phrase_key(phrase: str) -> str:
    return "".join(map(key_part, TOKEN.findall(phrase)))


def acronym_key(word: str) -> str:
    """Acronyms are kept apart from words, since "AIDS" is not the plural of "aid"."""
    return "^" + fold(word)


def plural_key(word: str) -> str:
    """Headings in the plural are kept apart too, since Tetracyclines is a class and Tetracycline a drug."""
    return "=" + word.lower()


def is_acronym(term: str) -> bool:
    return term.isalnum() and len(term) <= 6 and sum(map(str.isupper, term)) >= 2


def natural_order(term: str) -> str:
    """MeSH's "Arthritis, Rheumatoid" as people write it."""
    return " ".join(reversed(term.split(", ")))
