"""Near spellings for the unknown words of one question. They are offered, never swapped in."""

from rapidfuzz.distance import OSA

from classifier.privacy.lexicon import in_literature, is_common_word, is_generic
from classifier.words import cue
from medtext.concept import Kind
from medtext.vocabulary import Vocabulary
from medtext.words import fold, is_everyday_word

MOST_LOOKUPS = 12  # each one scans the vocabulary
LONGEST_ABBREVIATION = 5


class Speller:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._suggestions: dict[str, str | None] = {}

    def suggest(self, word: str) -> str | None:
        word = fold(word)
        if word not in self._suggestions and len(self._suggestions) < MOST_LOOKUPS:
            suggestion = self.vocabulary.suggest(word)
            self._suggestions[word] = suggestion if suggestion and fold(suggestion) != word else None
        return self._suggestions.get(word)

    def is_new_word(self, word: str) -> bool:
        """Looked up, and no slip for a known word. Drugs differ by few letters, so they get the wider margin."""
        near, word = self.suggest(word), fold(word)
        if near is None:
            return word in self._suggestions
        return not cue("drug_form").fullmatch(word) and OSA.distance(word, fold(near)) > 1

    def is_misspelt_term(self, word: str) -> bool:
        """Close to a clinical word, as "rivatigmine" is and "langauge" is not."""
        near = self.suggest(word)
        if near is None or is_generic(near):
            return False
        if concept := self.vocabulary.lookup(near):
            return concept.kind not in (Kind.OTHER, Kind.POPULATION, Kind.PLACE, Kind.BEHAVIOUR)
        return in_literature(near) and not is_everyday_word(near)

    def offer(self, word: str) -> str | None:
        """The spelling to ask about. An abbreviation is near many words, and is none of them."""
        return None if is_common_word(word) or _is_an_abbreviation(word) else self.suggest(word)

    def is_a_slip(self, word: str) -> bool:
        """So close to a clinical word that a paper which has it only shares the slip."""
        if _is_an_abbreviation(word):
            return False
        return self.is_misspelt_term(word) and OSA.distance(fold(word), fold(self.suggest(word) or "")) == 1

    def is_misspelt_filler(self, word: str) -> bool:
        """Close to a plain word. With a capital it is more likely a brand that MeSH lacks."""
        near = self.suggest(word)
        if near is None or self.is_misspelt_term(word):
            return False
        return is_generic(near) or (is_everyday_word(near) and word.islower())


def _is_an_abbreviation(word: str) -> bool:
    return word.isupper() and len(word) <= LONGEST_ABBREVIATION
