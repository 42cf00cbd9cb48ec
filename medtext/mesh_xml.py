"""NLM's MeSH XML, read as a stream."""

import re
from collections.abc import Iterator
from typing import IO

from lxml import etree

from medtext.concept import Concept, Kind

DESCRIPTOR, SUPPLEMENT = "DescriptorRecord", "SupplementalRecord"
ROOT_WITHIN = 65_536  # bytes
ID = re.compile(r"[CD][0-9]{1,11}")
TREE = re.compile(r"[A-Z]\w*(\.\w+){0,30}")


class NotMesh(Exception):
    pass


def _strings(path: str) -> etree.XPath:
    return etree.XPath(f"{path}/text()", smart_strings=False)


TERMS = _strings("Concept/TermList/Term[not(@IsPermutedTermYN='Y' and contains(String, ', '))]/String")
SCOPE_NOTE = _strings("Concept[@PreferredConceptYN='Y']/ScopeNote")


def read_records(stream: IO[bytes], tag: str) -> Iterator[Concept]:
    """Those with this tag, their kind not yet known. Raises `NotMesh`."""
    start = stream.read(ROOT_WITHIN)
    # Another kind of file would give no records and no error, after being held in memory whole.
    if f"<{tag}Set".encode() not in start.replace(b"\0", b""):
        raise NotMesh
    stream.seek(0)
    for _, element in etree.iterparse(stream, tag=tag, resolve_entities=False):
        yield _record(element)
        element.clear()
        element.getparent().remove(element)


def _record(element: etree._Element) -> Concept:
    parts = {str(part.tag).removeprefix("Descriptor").removeprefix("SupplementalRecord"): part for part in element}

    def texts(part: str, tag: str) -> tuple[str, ...]:
        found = parts[part].iter(tag) if part in parts else ()
        return tuple(dict.fromkeys((item.text or "").strip().lstrip("*") for item in found))

    id = (parts["UI"].text or "").strip() if "UI" in parts else ""
    name, trees = next(iter(texts("Name", "String")), ""), texts("TreeNumberList", "TreeNumber")
    if not (ID.fullmatch(id) and name.strip() and "ConceptList" in parts and all(map(TREE.fullmatch, trees))):
        raise NotMesh
    terms: list[str] = TERMS(parts["ConceptList"])  # type: ignore[assignment]
    # A supplementary chemical's note is for indexers ("structure in first source"), so only descriptors have one.
    notes: list[str] = SCOPE_NOTE(parts["ConceptList"]) if element.tag == DESCRIPTOR else []  # type: ignore[assignment]
    return Concept(
        id=id,
        name=name,
        kind=Kind.OTHER,
        terms=tuple(dict.fromkeys((name, *terms))),
        trees=trees,
        actions=texts("PharmacologicalActionList", "DescriptorUI"),
        mapped_to=texts("HeadingMappedToList", "DescriptorUI"),
        scope_note=" ".join(" ".join(notes).split()),
    )
