"""MeSH, mapped into memory: it opens at once, and processes share its pages."""

import mmap
from collections.abc import Iterable
from functools import cached_property, lru_cache
from pathlib import Path

import msgspec
from marisa_trie import BytesTrie, RecordTrie

from medtext import lexicon
from medtext.concept import Concept, Kind
from medtext.datafiles import lists, table
from medtext.errors import CurbsideError
from medtext.phrases import acronym_key, phrase_key, plural_key
from medtext.spelling import Speller
from medtext.vocabulary_build import PLACE_FORMAT, is_current
from medtext.words import WORD, base_form, fold

Strings = tuple[str, ...]
RECORD = msgspec.msgpack.Decoder(tuple[str, str, Kind, Strings, Strings, Strings, Strings, str])
DRUG_COMBINATIONS = "D004338"
CLASS_ENDINGS = ("es", "ns", "ds", "ls", "ms", "rs", "ts", "cs")  # plurals, but not "Tacrolimus"
SMALL_MOLECULES = ("D02", "D03", "D04")


def _is_plural(concept: Concept) -> bool:
    return concept.name.partition(",")[0].endswith(CLASS_ENDINGS)


def _is_salt(concept: Concept, drug: Concept) -> bool:
    """Or any other form that keeps the drug's name: "ranitidine bismuth citrate"."""
    return WORD.findall(drug.name.lower())[0] in WORD.findall(concept.name.lower())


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
        self.listed_with = lru_cache(1 << 10)(self._listed_with)
        self._above = lru_cache(1 << 13)(self._ancestors)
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
        return self.mesh_id(plural_key(heading)) or self.mesh_id(phrase_key(heading))

    def starts_a_key(self, key: str) -> bool:
        return next(self._phrases.iterkeys(key), None) is not None

    def lookup(self, words: str) -> Concept | None:
        """The concept that these words name as a whole: a MeSH term, a brand, a lay word or an abbreviation."""
        keys = (lexicon.term_key(words), phrase_key(words), acronym_key(words), acronym_key(words.removesuffix("s")))
        for key in keys:
            found = self.mesh_id(plural_key(words)) or self.mesh_id(key)
            exact = self.concept(found or "")
            if exact and exact.name == words:
                return exact
            if found := self.heading_id(lexicon.headings().get(key, "")) or found:
                return self.concept(found)
        usual = [sense.heading for sense in lexicon.senses().get(words, ()) if not sense.cue]
        return self.concept(self.heading_id(usual[0]) or "") if usual else None

    def disease_named_after(self, surname: str) -> Concept | None:
        """What doctors mean by a bare "Wegener's". Of several, it is the one still so headed, or else the syndrome."""
        name, ranked = fold(surname), []
        openings = (f"{name}'s ", f"{name} disease")
        for key, found in self._phrases.items(phrase_key(surname)):
            concept = self.concept(found.decode()) if len(key.split()) == 2 else None
            if concept and concept.trees and concept.kind is Kind.DISEASE:
                is_headed = name in map(fold, WORD.findall(concept.name))
                if is_headed or any(term.lower().startswith(openings) for term in concept.terms):
                    ranked.append((not is_headed, not key.endswith(" syndrome "), key, concept.id))
        return self.concept(min(ranked)[-1]) if ranked else None

    def parents(self, concept_id: str) -> Strings:
        """One step up: in each of its trees, then the headings it is mapped to, then its actions."""
        concept = self.concept(concept_id)
        if concept is None:
            return ()
        above = [parent for tree in concept.trees for parent in self._above(tree)[:1]]
        return tuple(dict.fromkeys((*above, *concept.mapped_to, *concept.actions)))

    def _ancestors(self, tree: str) -> Strings:
        """The nearest first."""
        parent = tree.rpartition(".")[0]
        members = (member[1:].decode() for member in self._links.get(f"tree {parent}.", ()))
        return (*members, *self._above(parent)) if parent else ()

    def _broader(self, concept_id: str) -> frozenset[str]:
        """Every ancestor and action, and their ancestors. A combination has its ingredients' classes."""
        concept = self.concept(concept_id)
        if concept is None:
            return frozenset()
        denied = {parent for parent, child in self._changes["-"] if child == concept_id}
        found = self._with_ancestors({concept_id, *concept.actions, *concept.mapped_to} - denied)
        if DRUG_COMBINATIONS in found and concept.kind is Kind.DRUG:
            for ingredient in self._concepts(self.parents(concept_id)):
                found |= self._with_ancestors(set(ingredient.actions))
        found |= self._with_ancestors({parent for parent, child in self._changes["+"] if child in found})
        ingredients = self.parents(concept_id) if DRUG_COMBINATIONS in found else ()
        relatives = {one.id for one in self._concepts(found) if self._is_one_drug(one) and not _is_salt(concept, one)}
        return frozenset(found - denied - relatives.difference(ingredients) - {concept_id})

    def _is_one_drug(self, concept: Concept) -> bool:
        """MeSH files a drug's relatives under it (fexofenadine under terfenadine), but they are other drugs."""
        if concept.kind is not Kind.DRUG or not any(tree.startswith(SMALL_MOLECULES) for tree in concept.trees):
            return False
        return not (concept.name.startswith("Vitamin") or _is_plural(concept) or concept.id in self._class_ids)

    def _with_ancestors(self, ids: set[str]) -> set[str]:
        return ids.union(*(self._above(tree) for concept in self._concepts(ids) for tree in concept.trees))

    def _narrower(self, concept_id: str, limit: int = 100) -> Strings:
        """Descendants, drugs with that action and supplementary records: those in common use first."""
        branch = self._branch([concept_id])
        branch |= self._branch(child for parent, child in self._changes["+"] if parent in branch)
        members = [member for parent in branch for member in self._links.get(f"under {parent}", ())]
        prominence = branch | {member[1:].decode(): member[0] for member in members}
        doubted = {child for _, child in self._changes["-"] if child in prominence}
        if any(map(self._is_one_drug, self._concepts([concept_id]))):
            doubted = set(prominence)
        denied = {child for child in doubted if concept_id not in self.broader(child)}
        kept = prominence.keys() - denied - {concept_id}
        return tuple(sorted(kept, key=lambda one: (one not in self._in_use, -prominence[one], one))[:limit])

    def equivalents(self, concept_id: str | None) -> Strings:
        """Headings whose studies answer a question on this one, though MeSH files them elsewhere."""
        return self.listed_with(concept_id, "equivalents.tsv")

    def _listed_with(self, concept_id: str | None, table_name: str | Path) -> Strings:
        concept = self.concept(concept_id or "")
        return tuple(filter(None, map(self.heading_id, lists(table_name).get(concept.name, ())))) if concept else ()

    def _branch(self, ids: Iterable[str]) -> dict[str, int]:
        """These concepts and all below them in the tree, each with its prominence."""
        tops = self._concepts(ids)
        members = (member for top in tops for tree in top.trees for _, member in self._links.items(f"tree {tree}."))
        return {top.id: 0 for top in tops} | {member[1:].decode(): member[0] for member in members}

    @cached_property
    def _changes(self) -> dict[str, list[tuple[str, str]]]:
        """Links from parent to child that are added ("+") to MeSH's or taken ("-") from them."""
        changes: dict[str, list[tuple[str, str]]] = {"+": [], "-": []}
        for heading, sign, members in table("hierarchy_changes.tsv"):
            if parent := self.heading_id(heading):
                changes[sign] += [(parent, child) for child in map(self.heading_id, members.split("|")) if child]
        return changes

    @cached_property
    def _in_use(self) -> frozenset[str | None]:
        return frozenset(map(self.heading_id, set(lexicon.headings().values())))

    def is_action(self, concept_id: str) -> bool:
        return any(tree.startswith("D27") for concept in self._concepts([concept_id]) for tree in concept.trees)

    def is_class(self, concept_id: str) -> bool:
        """Whether it is a family of drugs (Penicillins), as against one drug with derivatives (Ampicillin)."""
        concept = self.concept(concept_id)
        if concept is None or not concept.trees or concept.kind not in (Kind.DRUG, Kind.SUBSTANCE):
            return False
        is_plural = _is_plural(concept) and bool(self.narrower(concept_id))
        return is_plural or concept_id in self._class_ids or self.is_action(concept_id)

    def _drug_classes(self, concept_id: str) -> tuple[Concept, ...]:
        """The classes that a prescriber would name, narrowest first. A class is its own first class."""
        broader = self.broader(concept_id)
        own = [concept_id] if concept_id in self._class_ids else []
        return tuple(self._concepts([*own, *(one for one in self._class_ids if one in broader)]))

    @cached_property
    def _class_ids(self) -> list[str]:
        return list(filter(None, (self.heading_id(row[0]) for row in table("drug_classes.tsv"))))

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
