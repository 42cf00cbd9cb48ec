"""English, French or Italian. English is the default, and wins every tie."""

import re
from functools import cache
from pathlib import Path

from classifier.languages.lexicon import LANGUAGES, Role, rows, tidy, unaccented
from medtext.words import is_everyday_word

_WORD = re.compile(r"[^\W\d_]+")
_TYPICAL = {
    "fr": re.compile(r".*[éêçîûë].*|.{3,}(?:ique|aire|euse|eux|ienne|ite)s?"),
    "it": re.compile(r".{3,}(?:zion[ei]|ità|mente|ic[oi]|iche|osi|ina|olo|ite)"),
}
_SHORT = 3  # ward shorthand is full of words this short: LE, ET, DES, PAS
_ENOUGH = 1.0


def detect_language(text: str) -> str:
    shared_words, shared_phrases = _also_english()
    words = _WORD.findall(text if text.isupper() else re.sub(r"\b[A-Z]{1,4}\b", " ", text))
    tidied = {unaccented(word): word for word in map(tidy, words)}
    remaining = set(shared_phrases.sub(" ", unaccented(tidy(" ".join(words)))).split()) - shared_words
    weights = {
        language: [_weight(tidied[word], language) for word in remaining & tidied.keys()] for language in LANGUAGES
    }
    language = max(LANGUAGES, key=lambda language: sum(weights[language]))
    english = sum(word not in _words_of(language) and _is_english(word) for word in tidied)
    foreign = sum(weights[language])
    has_long_word = any(weight > 0.5 for weight in weights[language])
    return language if foreign > english and foreign >= (_ENOUGH if has_long_word else 2 * _ENOUGH) else "en"


def _weight(word: str, language: str) -> float:
    plain = unaccented(word)
    if word.isascii() and _is_english(word):
        return 0.0
    if plain in _words_of(language):
        if plain in _words_of("en"):  # only its accent is foreign: "Ménière", "dépression"
            return 0.5
        return 1.0 if len(word) > _SHORT or not word.isascii() else 0.5
    return 0.6 if _TYPICAL[language].fullmatch(word) else 0.0


def _is_english(word: str) -> bool:
    return (
        word in _words_of("en")
        or word.removesuffix("s") in _words_of("en")
        or (len(word) > _SHORT and is_everyday_word(word))
    )


@cache
def _words_of(language: str) -> frozenset[str]:
    return frozenset(
        map(unaccented, _WORD.findall(tidy(" ".join(row[language] for role in Role for row in rows(role)))))
    )


@cache
def _also_english() -> tuple[frozenset[str], re.Pattern[str]]:
    lines = Path(__file__).with_name("also_english.txt").read_text(encoding="utf-8").replace("'", " ").splitlines()
    items = [item for line in lines[1:] for item in line.split(", ")]
    return frozenset(items), re.compile("|".join(rf"\b{item}\b" for item in items if " " in item))
