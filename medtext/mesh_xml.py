"""NLM's MeSH XML, read as a stream."""

from collections.abc import Iterator
from typing import IO

from lxml import etree

from medtext.concept import Concept, Kind

RECORDS = ("DescriptorRecord", "SupplementalRecord")


def _strings(path: str) -> etree.XPath:
    return etree.XPath(f"{path}/text()", smart_strings=False)


TERMS = _strings("Concept/TermList/Term[not(@IsPermutedTermYN='Y' and contains(String, ', '))]/String")
SCOPE_NOTE = _strings("Concept[@PreferredConceptYN='Y']/ScopeNote")


def read_records(stream: IO[bytes]) -> Iterator[Concept]:
    """Descriptors or supplementary records, their kind not yet known."""
    for _, element in etree.iterparse(stream, tag=RECORDS, resolve_entities=False):
        yield _record(element)
        element.clear()
        element.getparent().remove(element)


def _record(element: etree._Element) -> Concept:
    parts = {str(part.tag).removeprefix("Descriptor").removeprefix("SupplementalRecord"): part for part in element}

    def texts(part: str, tag: str) -> tuple[str, ...]:
        found = parts[part].iter(tag) if part in parts else ()
        return tuple(dict.fromkeys((item.text or "").strip().lstrip("*") for item in found))

    name = texts("Name", "String")[0]
    terms: list[str] = TERMS(parts["ConceptList"])  # type: ignore[assignment]
    # A supplementary chemical's note is for indexers ("structure in first source"), so only descriptors have one.
    notes: list[str] = SCOPE_NOTE(parts["ConceptList"]) if element.tag == RECORDS[0] else []  # type: ignore[assignment]
    return Concept(
        id=(parts["UI"].text or "").strip(),
        name=name,
        kind=Kind.OTHER,
        terms=tuple(dict.fromkeys((name, *terms))),
        trees=texts("TreeNumberList", "TreeNumber"),
        actions=texts("PharmacologicalActionList", "DescriptorUI"),
        mapped_to=texts("HeadingMappedToList", "DescriptorUI"),
        scope_note=" ".join(" ".join(notes).split()),
    )
