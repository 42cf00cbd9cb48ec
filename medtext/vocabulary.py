"""MeSH, mapped into memory: it opens at once, and processes share its pages."""

import mmap
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path

import msgspec
from marisa_trie import BytesTrie, RecordTrie

from medtext import lexicon
from medtext.concept import Concept, Kind
from medtext.datafiles import table
from medtext.errors import CurbsideError
from medtext.phrases import acronym_key, phrase_key
from medtext.spelling import Speller
from medtext.vocabulary_build import PLACE_FORMAT, is_current
from medtext.words import base_form, fold

Strings = tuple[str, ...]
RECORD = msgspec.msgpack.Decoder(tuple[str, str, Kind, Strings, Strings, Strings, Strings, str])
DRUG_COMBINATIONS = "D004338"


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
        self.broader = lru_cache(1 << 13)(self._broader)
        self.narrower = lru_cache(1 << 10)(self._narrower)
        self.drug_classes = lru_cache(1 << 12)(self._drug_classes)

    def _concept(self, concept_id: str) -> Concept | None:
        for start, length in self._places.get(concept_id, ()):
            return Concept(*RECORD.decode(self._records[start : start + length]))
        return None

    def _concepts(self, ids: Iterable[str]) -> list[Concept]:
        return list(filter(None, map(self.concept, ids)))

    def mesh_id(self, key: str) -> str | None:
        """The concept that MeSH itself lists under a key from `medtext.phrases`."""
        found = self._phrases.get(key)
        return found[0].decode() if found else None

    def heading_id(self, heading: str) -> str | None:
        return self.mesh_id(phrase_key(heading))

    def starts_a_key(self, key: str) -> bool:
        return next(self._phrases.iterkeys(key), None) is not None

    def lookup(self, words: str) -> Concept | None:
        """The concept that these words name as a whole: a MeSH term, a brand, a lay word or an abbreviation."""
        keys = (lexicon.term_key(words), phrase_key(words), acronym_key(words))
        for key in keys:
            found = self.mesh_id(key)
            exact = self.concept(found or "")
            if exact and exact.name == words:
                return exact
            if found := self.heading_id(lexicon.headings().get(key, "")) or found:
                return self.concept(found)
        usual = [sense.heading for sense in lexicon.senses().get(words, ()) if not sense.cue]
        return self.concept(self.heading_id(usual[0]) or "") if usual else None

    def parents(self, concept_id: str) -> Strings:
        """One step up: in each of its trees, then the headings it is mapped to, then its actions."""
        concept = self.concept(concept_id)
        if concept is None:
            return ()
        above = [parent for tree in concept.trees for parent in list(self._above(tree))[:1]]
        return tuple(dict.fromkeys((*above, *concept.mapped_to, *concept.actions)))

    def _above(self, tree: str) -> Iterator[str]:
        while tree := tree.rpartition(".")[0]:
            yield from (member[1:].decode() for member in self._links.get(f"tree {tree}.", ()))

    def _broader(self, concept_id: str) -> frozenset[str]:
        """Every ancestor and action, and their ancestors. A combination has its ingredients' actions."""
        concept = self.concept(concept_id)
        if concept is None:
            return frozenset()
        found = {*concept.actions, *concept.mapped_to}
        if DRUG_COMBINATIONS in (parents := self.parents(concept_id)):
            found.update(action for ingredient in self._concepts(parents) for action in ingredient.actions)
        for one in (concept, *self._concepts(found)):
            for tree in one.trees:
                found.update(self._above(tree))
        return frozenset(found - {concept_id})

    def _narrower(self, concept_id: str, limit: int = 100) -> Strings:
        """Descendants, drugs with that action and supplementary records: those in common use first."""
        concept = self.concept(concept_id)
        if concept is None:
            return ()
        branch = {member for tree in concept.trees for _, member in self._links.items(f"tree {tree}.")}
        members = branch.union(*(self._links.get(f"under {one[1:].decode()}", ()) for one in branch))
        prominence = {member[1:].decode(): member[0] for member in members}
        prominence.pop(concept_id, None)
        return tuple(sorted(prominence, key=lambda one: (one not in self._in_use, -prominence[one], one))[:limit])

    @cached_property
    def _in_use(self) -> frozenset[str | None]:
        return frozenset(map(self.heading_id, set(lexicon.headings().values())))

    def is_action(self, concept_id: str) -> bool:
        return any(tree.startswith("D27") for concept in self._concepts([concept_id]) for tree in concept.trees)

    def _drug_classes(self, concept_id: str) -> tuple[Concept, ...]:
        """The classes that a prescriber would name, narrowest first. A class is its own first class."""
        broader = self.broader(concept_id) - self._misleading_classes.get(concept_id, set())
        own = [concept_id] if concept_id in self._class_ids else []
        return tuple(self._concepts([*own, *(one for one in self._class_ids if one in broader)]))

    @cached_property
    def _class_ids(self) -> list[str]:
        return list(filter(None, (self.heading_id(row[0]) for row in table("drug_classes.tsv"))))

    @cached_property
    def _misleading_classes(self) -> dict[str | None, set[str | None]]:
        rows = table("misleading_classes.tsv")
        return {self.heading_id(drug): set(map(self.heading_id, classes.split("|"))) for drug, classes in rows}

    def knows_word(self, word: str) -> bool:
        """Whether any term has this word. Eponyms and places count: "Wilson", "Boston"."""
        return (
            fold(word) in self._words
            or base_form(word) in self._words
            or self._speller.has_extra(word)
            or (self.lookup(word) is not None)
        )

    def suggest(self, word: str) -> str | None:
        """The likeliest medical word for one that is neither English nor known. To offer, never to swap in."""
        return None if self.knows_word(word) else self._speller.nearest(word)

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self._words)
