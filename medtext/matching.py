"""Dictionary look-up over a text's tokens: at each word, the longest phrase that names a concept."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from medtext import lexicon
from medtext.concept import Concept, Kind
from medtext.lexicon import NO_CONCEPT
from medtext.phrases import acronym_key, key_part, plural_key
from medtext.vocabulary import Vocabulary
from medtext.words import is_everyday_word, is_stop_word

NOTHING = Concept(NO_CONCEPT, "", Kind.OTHER)  # a phrase that is known to name no concept
ARTICLES = ("a", "A", "an", "An", "the", "The")


class Match(NamedTuple):
    first: int
    last: int
    concept: Concept | None
    is_settled: bool = True  # False for a lone word whose sense depends on its text


class Word(NamedTuple):
    concept: Concept | None
    starts_phrase: bool
    depends_on_text: bool


class Matcher:
    def __init__(self, vocabulary: Vocabulary, local_terms: Mapping[str, str]) -> None:
        self._vocabulary = vocabulary
        self._local = {lexicon.term_key(term): concept_id for term, concept_id in local_terms.items()}
        self.phrase = lru_cache(1 << 16)(self._phrase)
        self.word = lru_cache(1 << 16)(self._word)

    def matches(self, words: Sequence[str]) -> Iterator[Match]:
        """Concepts, and lone words that may be abbreviations, from left to right."""
        taken = -1
        parts = [*map(key_part, words), "no more words"]
        for first, word in enumerate(map(self.word, words)):
            if word is None or first <= taken:
                continue
            match = None
            key, last, goes_on = parts[first], first, word.starts_phrase
            while goes_on:
                last += 1
                key += parts[last]
                concept, goes_on = self.phrase(key)
                if concept and _is_plausible(words, first, last, key):
                    match = Match(first, last, concept)
            if match:
                taken = match.last
                if match.concept is not NOTHING:
                    yield match
            elif word.depends_on_text:
                yield Match(first, first, word.concept, is_settled=False)
            elif word.concept:
                yield Match(first, first, word.concept)

    def _phrase(self, key: str) -> tuple[Concept | None, bool]:
        """The concept under a key, and whether a longer key may start with it."""
        vocabulary = self._vocabulary
        in_mesh = vocabulary.starts_a_key(key)
        if not in_mesh and key not in self._openings:
            return None, False
        heading = lexicon.headings().get(key)
        if heading == NO_CONCEPT and key not in self._local:
            return NOTHING, True
        found = self._local.get(key) or (heading and vocabulary.heading_id(heading)) or vocabulary.mesh_id(key)
        return (vocabulary.concept(found) if found else None), True

    @cached_property
    def _openings(self) -> frozenset[str]:
        return frozenset(key[:end] for key in (*lexicon.headings(), *self._local) for end in range(1, len(key) + 1))

    def _word(self, word: str) -> Word | None:
        if not word[0].isalnum():
            return None
        key = key_part(word)
        concept, starts_phrase = self.phrase(key)
        if key in self._local:
            return Word(concept, starts_phrase, False)
        if word[-1] in "sS" and key not in lexicon.headings():
            concept = self.phrase(plural_key(word))[0] or concept
        if is_stop_word(word):
            concept, starts_phrase = None, starts_phrase and (key in self._openings or not word.islower())
        elif concept is NOTHING or (concept and self._is_plain_english(word, key, concept)):
            concept = None
        depends = (
            sum(map(str.isupper, word)) > 1
            or (len(word) < 4 and not word.islower() and not word.isdigit() and not is_stop_word(word))
            or bool(lexicon.word_senses(word))
            or (concept is None and len(word) < 8 and word[0].isalpha() and not is_everyday_word(word))
        )
        return Word(concept, starts_phrase, depends) if concept or starts_phrase or depends else None

    def _is_plain_english(self, word: str, key: str, concept: Concept) -> bool:
        """MeSH has "Time", "Risk" and "Cities" too."""
        if key in lexicon.headings():
            return False
        is_vague = concept.kind is Kind.OTHER or (concept.kind is Kind.PLACE and word.islower())
        return is_vague and is_everyday_word(word)

    def is_local(self, word: str) -> bool:
        return acronym_key(word) in self._local

    def acronym(self, word: str) -> Concept | None:
        """Short acronyms of MeSH's own ("ARC", "MSG") count only in capitals."""
        key = acronym_key(word)
        if word.islower() and len(word) < 4 and key not in lexicon.headings() and key not in self._local:
            return None
        return self.phrase(key)[0]


def _is_plausible(words: Sequence[str], first: int, last: int, key: str) -> bool:
    """Rejects "at 10" and "3/10" (drug codes), "is influenza a risk", and the list "hypertension, renal failure"."""
    opener = words[first]
    if opener in ARTICLES and key not in lexicon.headings():
        return False  # "a loop diuretic" has nothing to do with a protein's A-loop
    if words[first + 1].isdigit() and (opener.isdigit() or (is_stop_word(opener) and not opener.isupper())):
        return False
    if words[last] in ("is", "as"):
        return False  # MeSH makes plurals by machine: "Cranial Nerve Is"
    following = words[last + 1] if last + 1 < len(words) else "."
    if not following[0].isalpha() or is_stop_word(following):
        return True
    if words[last] == "a":
        return words[first].lower() in ("vitamin", "vit", "hep", "group")
    return " , " not in key or words[last - 1].isdigit() or words[last].isdigit()
