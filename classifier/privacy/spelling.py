"""Near spellings for the unknown words of one question. They are offered, never swapped in."""

from classifier.privacy.lexicon import in_literature, is_generic
from medtext.vocabulary import Vocabulary
from medtext.words import fold, is_everyday_word

MOST_LOOKUPS = 12  # each one scans the vocabulary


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
        """Looked up, and close to no known word."""
        return self.suggest(word) is None and fold(word) in self._suggestions

    def is_misspelt_term(self, word: str) -> bool:
        """Close to a clinical word, as "rivatigmine" is and "gven" is not."""
        near = self.suggest(word)
        if near is None or is_generic(near):
            return False
        return self.vocabulary.lookup(near) is not None or (in_literature(near) and not is_everyday_word(near))

    def is_misspelt_filler(self, word: str) -> bool:
        """Close to a plain word. With a capital it is more likely a brand that MeSH lacks."""
        near = self.suggest(word)
        if near is None or self.is_misspelt_term(word):
            return False
        return is_generic(near) or (is_everyday_word(near) and word.islower())
