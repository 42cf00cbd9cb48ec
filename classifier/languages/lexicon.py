"""The French and Italian phrase lexicon: one file for each kind of word."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct

FOLDER = Path(__file__).with_name("lexicon")
LANGUAGES = ("fr", "it")
TOKEN = re.compile(r"\d+(?:[.,/:-]\d+)+|(?:[^\W_]|[\u0300-\u036f])+['’´`]?|\S")

_VARIANTS = str.maketrans({"’": "'", "´": "'", "`": "'", "œ": "oe"})
# Articles and prepositions vary inside a term ("mal de tête", "mal à la tête") without changing it.
_LINK = {
    "fr": re.compile(r"l'|le|la|les|d'|de|du|des|a|au|aux|en|un|une"),
    "it": re.compile(r"i|il|l[oae']|gli|un[oa']?|d'|di|da|a|ad|in|(?:de|a|da|ne)(?:l|ll[oae']|i|gli)"),
}
_INFLECTIONS = {
    "fr": (
        (re.compile(r"(?<=..[^e])aux$"), "al"),
        (re.compile(r"(?<=...)[sxe]{1,3}$"), ""),
        (re.compile(r"iv$"), "if"),
        (re.compile(r"(?<=...)([ln])\1$"), r"\1"),
    ),
    "it": ((re.compile(r"(?<=...)h?i?[aeio]$"), "-"),),
}
_PLURALS = {
    "fr": {"": ("s", "x"), "al": ("aux",), "s": ("",)},
    "it": {"o": ("i", "hi"), "a": ("e", "he"), "ma": ("mi",), "sta": ("sti",), "e": ("i",), "io": ("i",), "ia": ("e",)},
}
# The infinitive's ending, then those of the present and of the participle.
_CONJUGATIONS: dict[str, dict[str, tuple[tuple[str, ...], tuple[str, ...]]]] = {
    "fr": {
        "er": (("e", "ent", "ez", "ons", "ait", "ant"), ("é", "ée", "és", "ées")),
        "ir": (("it", "issent", "issant"), ()),
    },
    "it": {
        "are": (("a", "ano", "ando", "arlo", "arla", "arsi"), ("ato", "ata", "ati", "ate")),
        "ere": (("e", "o", "ono", "endo", "erlo", "erla"), ()),
        "ire": (("e", "ono", "endo", "irlo", "irla"), ()),
    },
}


class Role(StrEnum):
    """Each is a file. Where two list the same words, the earlier wins."""

    TITLE = "titles"
    STREET = "streets"
    GRAMMAR = "grammar"
    PERSON = "people"
    DRUG = "drugs"
    NOUN = "nouns"
    ADJECTIVE = "adjectives"
    VERB = "verbs"


NOUNS = (Role.NOUN, Role.DRUG, Role.PERSON)


class Entry(Struct, frozen=True):
    english: str
    role: Role
    translated: bool = True


def rows(role: Role) -> Iterator[dict[str, str]]:
    for line in (FOLDER / f"{role}.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            yield dict(zip(("en", *LANGUAGES), line.split("|"), strict=True))


def tidy(word: str) -> str:
    return unicodedata.normalize("NFC", word).lower().translate(_VARIANTS)


def unaccented(word: str) -> str:
    if word.isascii():
        return word
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))


class Lexicon:
    """Finds the longest entry at a position: as written, else without accents, else without inflections."""

    LONGEST = 9

    def __init__(self, language: str) -> None:
        self._language = language
        self._written: dict[tuple[str, ...], Entry] = {}
        self._unaccented: dict[tuple[str, ...], Entry] = {}
        self._uninflected: dict[tuple[str, ...], Entry] = {}
        plurals: list[tuple[tuple[str, ...], Entry]] = []
        for phrase, entry in _entries(language):
            words = tuple(word for word in TOKEN.findall(tidy(phrase)) if word != "-")
            plain = tuple(map(unaccented, words))
            self._written.setdefault(words, entry)
            self._unaccented.setdefault(plain, entry)
            if entry.role in NOUNS and len(plain) == 1:  # a lone noun's ending matters: "collo" is not "colla"
                plurals += [((plural,), entry) for plural in _plurals(plain[0], language)]
            elif entry.role in (*NOUNS, Role.ADJECTIVE) and (key := self._stems(plain)):
                self._uninflected.setdefault(key, entry)
        self._unaccented = dict(reversed(plurals)) | self._unaccented

    def longest(self, words: Sequence[str]) -> tuple[Entry, int] | None:
        """The entry that these tidied words begin with, and how many of them it takes."""
        plain = tuple(map(unaccented, words))
        for length in range(len(words), 0, -1):
            entry = (
                self._written.get(tuple(words[:length]))
                or self._unaccented.get(plain[:length])
                or self._uninflected.get(self._stems(plain[:length]))
            )
            if entry:
                return entry, length
        return None

    def _stems(self, words: tuple[str, ...]) -> tuple[str, ...]:
        stems = [_stem(word, self._language) for word in words]
        return tuple(filter(None, stems)) if stems[0] and len(stems[-1]) > 1 else ()


@cache
def lexicon_of(language: str) -> Lexicon:
    return Lexicon(language)


@lru_cache(maxsize=20_000)
def _stem(word: str, language: str) -> str:
    if _LINK[language].fullmatch(word):
        return ""
    for ending, replacement in _INFLECTIONS[language]:
        word = ending.sub(replacement, word)
    return word


def _plurals(noun: str, language: str) -> Iterator[str]:
    for ending, plurals in _PLURALS[language].items():
        if noun.endswith(ending) and len(noun) > 3:
            yield from (noun.removesuffix(ending) + plural for plural in plurals)


def _entries(language: str) -> Iterator[tuple[str, Entry]]:
    for role in Role:
        for row in rows(role):
            for phrase in filter(None, row[language].split(", ")):
                yield phrase, Entry(row["en"], role)
                if role is Role.VERB:
                    yield from _conjugated(phrase, row["en"], language)


def _conjugated(infinitive: str, english: str, language: str) -> Iterator[tuple[str, Entry]]:
    for ending, (present, participles) in _CONJUGATIONS[language].items():
        if infinitive.endswith(ending) and len(root := infinitive.removesuffix(ending)) > 1:
            yield from ((root + suffix, Entry(english, Role.VERB)) for suffix in present)
            yield from ((root + suffix, Entry(_participle(english), Role.GRAMMAR)) for suffix in participles)


def _participle(verb: str) -> str:
    head, *particles = verb.split()
    irregular = {"give": "given", "do": "done", "stop": "stopped", "find": "found", "refer": "referred", "eat": "eaten"}
    return " ".join([irregular.get(head, head.removesuffix("e") + "ed"), *particles])
