"""Near spellings, for "did you mean"."""

from collections import defaultdict
from functools import cached_property

from marisa_trie import RecordTrie

from medtext import lexicon
from medtext.datafiles import table
from medtext.words import base_form, fold, is_everyday_word

OBSCURE = 150  # below the weight of any drug or disease with a heading of its own
SHORTEST = 5  # shorter words are near too many others


class Speller:
    """`weights` gives each word of MeSH its prominence."""

    def __init__(self, weights: RecordTrie) -> None:
        self._weights = weights

    def has_extra(self, word: str) -> bool:
        return base_form(word) in self._extra

    @cached_property
    def _extra(self) -> frozenset[str]:
        keys = (key for key, heading in lexicon.headings().items() if heading != lexicon.NO_CONCEPT)
        generics = (row[0].lower() for row in (*table("brands.tsv"), *table("synonyms.tsv")))
        return frozenset(word for key in (*keys, *generics) for word in key.split() if word.isalpha() and len(word) > 2)

    @cached_property
    def _by_length(self) -> dict[int, list[str]]:
        groups = defaultdict(list)
        for word in {*self._weights.keys(), *self._extra}:
            groups[len(word)].append(word)
        return dict(groups)

    def nearest(self, typed: str) -> str | None:
        from rapidfuzz import distance, process

        word = fold(typed)
        if len(word) < SHORTEST or not word.isalpha() or is_everyday_word(word):
            return None
        reach = 1 if len(word) < 6 else 2
        near = [
            (edits, candidate)
            for length in range(len(word) - reach, len(word) + reach + 1)
            for candidate, edits, _ in process.extract(
                word, self._by_length.get(length, []), scorer=distance.OSA.distance, score_cutoff=reach, limit=None
            )
            if edits == 1 or len(word) > 7 or candidate in self._extra
        ]
        best = min(near, key=lambda one: self._rank(word, *one), default=None)
        return best[1] if best else None

    def _rank(self, word: str, edits: int, candidate: str) -> tuple[float, int, str]:
        """A drug in common use two edits away is likelier than an obscure chemical one away."""
        weight = sum(row[0] for row in self._weights.get(candidate, ()))
        familiarity = 0.6 if candidate in self._extra else -0.6 if weight < OBSCURE else 0
        cost = edits - familiarity + 0.5 * (candidate[0] != word[0])
        return cost, -weight, candidate
