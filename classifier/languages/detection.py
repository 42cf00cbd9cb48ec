"""English, French or Italian. English is the default, and wins every tie."""

import re
from functools import cache
from pathlib import Path

from classifier.languages.lexicon import LANGUAGES, Role, rows, tidy, unaccented
from medtext.words import is_everyday_word

_WORD = re.compile(r"[^\W\d_]+")
_ACRONYM = re.compile(r"\b[A-Z]{1,4}\b")  # ward shorthand is full of them: LE, ET, DES, PAS
_ENDING = {"fr": re.compile(r"(?<=...)e?[sx]?$"), "it": re.compile(r"(?<=....)h?[aeio]$")}
_TYPICAL = {
    "fr": re.compile(r".*[éêçîûë].*|.{3,}(?:ique|aire|euse|eux|ienne|ite|ose)s?"),
    "it": re.compile(r".{3,}(?:zion[ei]|ità|mente|ic[oi]|iche|osi|ina|olo|ite|at[oi]|al[ei]|ari)"),
}
_SHORT = 3
_SURE, _LIKELY, _WEAK = 1.0, 0.6, 0.5


def detect_language(text: str) -> str:
    typed = [tidy(word) for word in _WORD.findall(text if text.isupper() else _ACRONYM.sub(" ", text))]
    shared_words, shared_phrases = _also_english()
    telling = set(shared_phrases.sub(" ", unaccented(" ".join(typed))).split())
    words = {word for word in typed if unaccented(word) in telling and word not in shared_words}
    weights = {language: {word: _weight(word, language) for word in words} for language in LANGUAGES}
    language = max(LANGUAGES, key=lambda language: sum(weights[language].values()))
    foreign = sum(weights[language].values())
    english = sum(_is_english(word) and not _is_listed(word, language) for word in set(typed))
    needed = _SURE if max(weights[language].values(), default=0) > _WEAK else 3 * _WEAK
    return language if foreign > english and foreign >= needed else "en"


def _weight(word: str, language: str) -> float:
    plain = unaccented(word)
    if _is_listed(word, "en"):
        return 0.0
    if not _is_listed(plain, language):
        return _LIKELY if _TYPICAL[language].fullmatch(word) and not _is_english(word) else 0.0
    if _is_english(word) or plain in _words_of("en") or (word.isascii() and len(word) <= _SHORT):
        return _WEAK
    return _SURE if plain in _words_of(language) else _LIKELY


def _is_english(word: str) -> bool:
    return _is_listed(word, "en") or (len(word) > _SHORT and word.isascii() and is_everyday_word(word))


def _is_listed(word: str, language: str) -> bool:
    if language == "en":
        return word in _words_of("en") or (len(word) > _SHORT and word.removesuffix("s") in _words_of("en"))
    return _ENDING[language].sub("", word) in _stems_of(language)


@cache
def _words_of(language: str) -> frozenset[str]:
    text = tidy(" ".join(row[language] for role in Role for row in rows(role)))
    return frozenset(map(unaccented, _WORD.findall(text)))


@cache
def _stems_of(language: str) -> frozenset[str]:
    return frozenset(_ENDING[language].sub("", word) for word in _words_of(language))


@cache
def _also_english() -> tuple[frozenset[str], re.Pattern[str]]:
    lines = Path(__file__).with_name("also_english.txt").read_text(encoding="utf-8").replace("'", " ").splitlines()
    items = [item for line in lines[1:] for item in line.split(", ")]
    return frozenset(items), re.compile("|".join(rf"\b{item}\b" for item in items if " " in item))
