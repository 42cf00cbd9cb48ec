"""A study can name the drug and the condition and still be of another case. The wording is in data/cases.toml."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from typing import Any

from evidence.compose.cues import DATA, says
from evidence.compose.sources import Source, content_stems

PREFIXED = re.compile(r"\b(non|pre|post)[- ]")
SHORTEST_ROOT = 5  # letters after a prefix, so that "present" is not the opposite of "postsent"


@cache
def _cases() -> dict[str, Any]:
    return tomllib.loads((DATA / "cases.toml").read_text(encoding="utf-8"))


@cache
def _compiled(words: str) -> re.Pattern[str]:
    """The words, and up to three that follow them."""
    return re.compile(rf"\b(?<!non[ -])(?<!neo-)({words})\b(?=((?: [\w-]+){{0,3}}))")


def _found(alternatives: Sequence[str], text: str) -> dict[str, str]:
    matches = {words: _compiled(words).findall(text) for words in alternatives}
    return {words: " ".join(following for _, following in found) for words, found in matches.items() if found}


class Case:
    """The case that a question's own words describe."""

    def __init__(self, question: str, *, names_a_treatment: bool, is_poisoning: bool) -> None:
        self._text, self._is_poisoning, cases = question.lower(), is_poisoning, _cases()
        opposites = [*cases["opposites"], *([cases["routes"]] if names_a_treatment else [])]
        self._opposites = [(words, asked) for words in opposites if (asked := _found(words, self._text))]
        self._kinds = [(words, asked) for words in cases["opposite_kinds"] if (asked := _found(words, self._text))]
        self._words = _words(self._text)

    def takes_in(self, source: Source) -> bool:
        """Treating with iron says nothing of swallowing a bottle of it, nor a tablet of a cream."""
        title = source.citation.title
        if self._is_poisoning and not says("of_poisoning", title):
            return False
        if says("no_symptoms", self._text) and not (says("no_symptoms", source.text) or says("of_the_well", title)):
            return False
        return not self.is_opposed_by(title) and not self.is_reversed_in(title)

    def is_opposed_by(self, text: str) -> bool:
        """It says "chronic" where the question says "acute", and not "acute" as well."""
        text = text.lower()
        if any((said := _found(words, text)) and asked.keys().isdisjoint(said) for words, asked in self._opposites):
            return True
        kinds = ((asked, _found(words, text)) for words, asked in self._kinds)
        return any(asked.keys().isdisjoint(said) and _described(asked) & _described(said) for asked, said in kinds)

    def is_reversed_in(self, text: str) -> bool:
        """It says "hypothyroidism" where the question says "hyperthyroidism"."""
        said = _words(text.lower())
        return any(_reversals(word) & (said - self._words) for word in self._words - said)

    def narrowed_by(self, source: Source) -> str:
        """The title's words for a special case that the question does not point to, such as "refractory"."""
        title = source.citation.title.lower()
        for words, pointers in _cases()["special"].items():
            if (found := _compiled(words).search(title)) and not re.search(f"{words}|{pointers}", self._text):
                return found[1]
        return ""


def _described(found: dict[str, str]) -> frozenset[str]:
    return content_stems(" ".join(found.values()))


def _words(text: str) -> set[str]:
    return set(re.findall("[a-z]+", PREFIXED.sub(r"\1", text)))


def _reversals(word: str) -> set[str]:
    swaps = (swap for pair in _cases()["opposite_prefixes"] for swap in (pair, pair[::-1]))
    return {
        new + word[len(old) :] for old, new in swaps if word.startswith(old) and len(word) - len(old) >= SHORTEST_ROOT
    }
