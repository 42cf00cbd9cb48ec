"""MeSH, mapped into memory: it opens at once, and processes share its pages."""

import mmap
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path

import msgspec
from marisa_trie import BytesTrie, RecordTrie

from medtext.concept import Concept, Kind
from medtext.errors import CurbsideError
from medtext.phrases import acronym_key, phrase_key
from medtext.vocabulary_build import PLACE_FORMAT, is_current
from medtext.words import fold

Strings = tuple[str, ...]
RECORD = msgspec.msgpack.Decoder(tuple[str, str, Kind, Strings, Strings, Strings, Strings, str])


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        if not is_current(folder):
            raise CurbsideError("The MeSH vocabulary is missing or out of date. Run `curbside setup`.")
        self.edition = (folder / "edition").read_text()
        with (folder / "concepts.bin").open("rb") as records:
            self._records = mmap.mmap(records.fileno(), 0, access=mmap.ACCESS_READ)
        self._places = RecordTrie(PLACE_FORMAT).mmap(str(folder / "places.marisa"))
        self._links = BytesTrie().mmap(str(folder / "links.marisa"))
        self._phrases = BytesTrie().mmap(str(folder / "phrases.marisa"))
        self._words = RecordTrie("<I").mmap(str(folder / "words.marisa"))
        self.concept = lru_cache(1 << 13)(self._concept)
        self.broader = lru_cache(1 << 14)(self._broader)
        self.narrower = lru_cache(1 << 10)(self._narrower)

    def _concept(self, concept_id: str) -> Concept | None:
        for start, length in self._places.get(concept_id, ()):
            return Concept(*RECORD.decode(self._records[start : start + length]))
        return None

    def id_for_key(self, key: str) -> str | None:
        found = self._phrases.get(key)
        return found[0].decode() if found else None

    def has_longer_key(self, key: str) -> bool:
        return next(self._phrases.iterkeys(key), None) is not None

    def lookup(self, words: str) -> Concept | None:
        return self.concept(self.id_for_key(phrase_key(words)) or self.id_for_key(acronym_key(words)) or "")

    def parents(self, concept_id: str) -> Strings:
        concept = self.concept(concept_id)
        if concept is None:
            return ()
        above = [parent for tree in concept.trees for parent in list(self._above(tree))[:1]]
        return tuple(dict.fromkeys((*above, *concept.mapped_to, *concept.actions)))

    def _above(self, tree: str) -> Iterator[str]:
        while tree := tree.rpartition(".")[0]:
            yield from (member[1:].decode() for member in self._links.get(f"tree {tree}.", ()))

    def _broader(self, concept_id: str) -> frozenset[str]:
        concept = self.concept(concept_id)
        if concept is None:
            return frozenset()
        found = {*concept.actions, *concept.mapped_to}
        for one in (concept, *filter(None, map(self.concept, list(found)))):
            for tree in one.trees:
                found.update(self._above(tree))
        return frozenset(found - {concept_id})

    def _narrower(self, concept_id: str, limit: int = 100) -> Strings:
        concept = self.concept(concept_id)
        if concept is None:
            return ()
        members = {member for tree in concept.trees for _, member in self._links.items(f"tree {tree}.")}
        members.update(m for parent in list(members) for m in self._links.get(f"under {parent[1:].decode()}", ()))
        ids = (member[1:].decode() for member in sorted(members, reverse=True))
        return tuple(one for one in ids if one != concept_id)[:limit]

    def is_action(self, concept_id: str) -> bool:
        concept = self.concept(concept_id)
        return concept is not None and any(tree.startswith("D27") for tree in concept.trees)

    def drug_classes(self, concept_id: str) -> tuple[Concept, ...]:
        concept = self.concept(concept_id)
        return tuple(filter(None, map(self.concept, concept.actions))) if concept else ()

    def knows_word(self, word: str) -> bool:
        return fold(word) in self._words or self.lookup(word) is not None

    @cached_property
    def _spellings(self) -> list[str]:
        return list(self._words.keys())

    def suggest(self, word: str) -> str | None:
        from rapidfuzz import distance, process

        best = process.extractOne(fold(word), self._spellings, scorer=distance.OSA.distance, score_cutoff=2)
        return best[0] if best and best[1] else None
