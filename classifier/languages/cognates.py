"""Regular spelling changes from French or Italian to English: "idrossizina" is "hydroxyzine".

There is no fuzzy matching. A misspelt drug, or one that two English drugs could stand for, stays unknown.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import combinations, islice, product
from pathlib import Path
from typing import TYPE_CHECKING

from classifier.languages.lexicon import unaccented
from classifier.privacy.lexicon import is_common_word
from medtext.concept import Kind

if TYPE_CHECKING:
    from medtext.vocabulary import Vocabulary

_LETTERS = range(5, 30)  # shorter words meet an English one by chance
_MAX_SPELLINGS = 250
_SPELLINGS_PER_TEXT = 50_000


class Cognates:
    """The cognates in one text. Made-up words cannot stall it: past its allowance, words stay unknown."""

    def __init__(self, language: str, vocabulary: "Vocabulary") -> None:
        self._language, self._vocabulary = language, vocabulary
        self._allowance = _SPELLINGS_PER_TEXT

    def english(self, word: str) -> str | None:
        """A tidied word in English: a concept's name, else a word within one, else a long common word."""
        if len(word) not in _LETTERS or self._allowance <= 0:
            return None
        plain = unaccented(word)
        spellings = [found for found in _spellings(plain, self._language) if found == plain or len(found) > 5]
        self._allowance -= len(spellings)
        known = [spelling for spelling in spellings if self._vocabulary.knows_word(spelling)]
        if not known:
            return next((spelling for spelling in spellings if len(spelling) > 6 and is_common_word(spelling)), None)
        concepts = {spelling: concept for spelling in known if (concept := self._vocabulary.lookup(spelling))}
        if len({concept.id for concept in concepts.values() if concept.kind in (Kind.DRUG, Kind.SUBSTANCE)}) > 1:
            return None
        return next(iter(concepts or known))


def _spellings(word: str, language: str) -> Iterator[str]:
    """Every respelling with every ending, those with the fewest changes first."""
    forms = [word, word[:-1]] if language == "fr" and word.endswith("s") else [word]
    splits = [(word, "")] + [
        (form.removesuffix(ending), english)
        for form in forms
        for ending, endings in [*_rules(language, "end"), ("", [""])]
        if form.endswith(ending)
        for english in endings
    ]
    for root, ending in dict.fromkeys(splits):
        yield from (spelling + ending for spelling in islice(_respelt(root, language), _MAX_SPELLINGS))


def _respelt(root: str, language: str) -> Iterator[str]:
    changes = dict(_rules(language, "any"))
    parts = re.findall("|".join([*changes, "."]), root)
    options = [changes.get(part, []) for part in parts]
    if parts:
        options[0] = [*options[0], *dict(_rules(language, "start")).get(parts[0], [])]
    places = [place for place, choices in enumerate(options) if choices]
    for count in range(len(places) + 1):
        for changed in combinations(places, count):
            for choices in product(*(options[place] for place in changed)):
                chosen = dict(zip(changed, choices, strict=True))
                yield "".join(chosen.get(place, part) for place, part in enumerate(parts))


@cache
def _rules(language: str, place: str) -> list[tuple[str, list[str]]]:
    lines = (line.split("|") for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines())
    return [(line[2], line[3].split(" ")) for line in lines if line[:2] == [language, place]]
