"""Writes the vocabulary's files, which `Vocabulary` maps into memory."""

import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
from marisa_trie import BytesTrie, RecordTrie

from medtext.concept import Concept, Kind
from medtext.phrases import acronym_key, is_acronym, natural_order, phrase_key, plural_key
from medtext.words import base_form, fold, is_everyday_word

FORMAT = "1"  # raise it when the files, the keys or the kinds change: set-up then builds them again
PLACE_FORMAT = "<II"

# Nobody types a systematic chemical name or an organism's gene product, and they are most of MeSH.
UNTYPED = re.compile(r"\(.*\(|\d,\d.*\(|\d-\(|\)-?[a-z]{3}.*\d| protein, (?!human)|.{90}")
SPELLABLE = re.compile(r"[^\W\d_]{3,}")
CLINICAL = (Kind.DISEASE, Kind.SYMPTOM, Kind.DRUG)


def is_current(folder: Path) -> bool:
    stamp = folder / "format"
    return stamp.exists() and stamp.read_text() == FORMAT


def write_vocabulary(concepts: Iterable[Concept], folder: Path, edition: str = "") -> None:
    """Replace `folder` only once everything is written."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".vocabulary-") as scratch:
        new = Path(scratch) / "new"
        new.mkdir()
        _write(concepts, new)
        (new / "edition").write_text(edition)
        (new / "format").write_text(FORMAT)
        if folder.exists():
            shutil.move(folder, Path(scratch) / "old")
        new.rename(folder)


def _write(concepts: Iterable[Concept], folder: Path) -> None:
    places, links = [], []
    claims: dict[str, str] = {}
    spellings: dict[str, int] = {}
    with (folder / "concepts.bin").open("wb") as records:
        records.write(b"\0")  # an empty file cannot be mapped
        for concept in concepts:
            record = msgspec.msgpack.encode(msgspec.structs.astuple(concept))
            places.append((concept.id, (records.tell(), len(record))))
            records.write(record)
            prominence = _prominence(concept)
            member = bytes([prominence]) + concept.id.encode()
            links += [(f"tree {tree}.", member) for tree in concept.trees]
            links += [(f"under {parent}", member) for parent in (*concept.actions, *concept.mapped_to)]
            terms = [term for term in concept.terms or (concept.name,) if not UNTYPED.search(term)]
            for key, claim in _claims(concept, terms):
                claims[key] = min(claim, claims.get(key, claim))
            if concept.trees or concept.kind in CLINICAL:
                weight = prominence + 100 * (concept.kind in CLINICAL)
                for word in set(SPELLABLE.findall(fold(" ".join(terms)))):
                    spellings[word] = spellings.get(word, 0) + weight
    RecordTrie(PLACE_FORMAT, places).save(str(folder / "places.marisa"))
    BytesTrie(links).save(str(folder / "links.marisa"))
    BytesTrie((key, claim[1:].encode()) for key, claim in claims.items()).save(str(folder / "phrases.marisa"))
    RecordTrie("<I", ((word, (weight,)) for word, weight in spellings.items())).save(str(folder / "words.marisa"))


def _claims(concept: Concept, terms: list[str]) -> Iterator[tuple[str, str]]:
    """Keys, each with a rank and the concept's id. The lowest rank wins a key that two concepts share."""
    supplementary = concept.id.startswith("C")
    for term in terms:
        rank = 4 * supplementary + 2 * (term != concept.name) + (concept.kind not in CLINICAL)
        claim = f"{rank}{concept.id}"
        if term == concept.name and not supplementary and term.isalpha() and base_form(term) == term[:-1].lower():
            yield plural_key(term), claim
            yield phrase_key(term), f"3{concept.id}"
        elif is_acronym(term):
            if not supplementary or (len(term) > 3 and concept.kind in CLINICAL and not is_everyday_word(term)):
                yield acronym_key(term), claim
        elif len(term) > (4 if supplementary else 2) and not (supplementary and _is_plain(term, concept)):
            yield phrase_key(term), claim
            if ", " in term:
                yield phrase_key(natural_order(term)), f"8{concept.id}" if supplementary else f"3{concept.id}"


def _is_plain(term: str, concept: Concept) -> bool:
    """Trade names and laboratory codes that read as ordinary text: "Prevent", "compound 1", "AS 2"."""
    parts = re.split(r"[ -]", term)
    if concept.kind is Kind.DISEASE or (term == concept.name and term.islower() and term.replace(" ", "").isalpha()):
        return len(parts) == 1 and is_everyday_word(term) and term != concept.name
    return len(parts) < 3 and all(len(part) < 3 or part.isdigit() or is_everyday_word(part) for part in parts)


def _prominence(concept: Concept) -> int:
    """How likely clinicians are to meet it, from 0 to 99. Much-used drugs and diseases gather many names."""
    plain_name = concept.name.replace(" ", "").replace(",", "").isalpha()
    return 40 * bool(concept.trees) + 15 * plain_name + 14 * bool(concept.actions) + min(len(concept.terms), 30)
