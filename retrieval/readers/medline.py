"""PubMed's own text export (.nbib, or .txt in "PubMed" format), read with Bio.Medline."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from retrieval import publication_types
from retrieval.citation import Citation, Heading, Link
from retrieval.readers.entries import MAX_RECORD_BYTES, BadRecord, CutOff, Entry, MixedFormats, RecordTooLarge
from retrieval.readers.fields import TRIAL_REGISTRY, split_labelled, tidy, year_of
from retrieval.readers.text_records import lines_of, parse_each
from retrieval.standing import standing_of

FIELD = re.compile(r"[A-Z][A-Z\s]{3}[-‐–—](?:\s|$)")
LINKED_PMID = re.compile(r"PMID: ?([1-9]\d{0,14})", re.ASCII)
LINK_KINDS = {
    "CIN": "CommentIn",
    "CON": "CommentOn",
    "CRF": "CorrectedandRepublishedFrom",
    "CRI": "CorrectedandRepublishedIn",
    "ECF": "ExpressionOfConcernFor",
    "ECI": "ExpressionOfConcernIn",
    "EFR": "ErratumFor",
    "EIN": "ErratumIn",
    "PRIN": "PartialRetractionIn",
    "PROF": "PartialRetractionOf",
    "RIN": "RetractionIn",
    "ROF": "RetractionOf",
    "RRF": "RetractedandRepublishedFrom",
    "RRI": "RetractedandRepublishedIn",
    "UIN": "UpdateIn",
    "UOF": "UpdateOf",
}


def split(blocks: Iterable[bytes]) -> Iterator[bytes]:
    record, previous = bytearray(), b""
    after_gap = has_title = False
    for line in lines_of(blocks):
        # After a gap, a record's usual first fields begin a new one even if it has lost its PMID.
        if line.startswith(b"PMID-") or (after_gap and has_title and line.startswith((b"OWN -", b"STAT-", b"TI  -"))):
            if record:
                yield (previous := bytes(record))
            record, has_title = bytearray(line), False
        elif line.startswith(b"TY  - "):
            yield bytes(record)
            raise MixedFormats
        elif record:
            record += line
            has_title = has_title or line.startswith(b"TI  -")
            if len(record) > MAX_RECORD_BYTES:
                raise RecordTooLarge
        after_gap = not line.strip()
    if _is_cut(bytes(record), previous):
        raise CutOff
    yield bytes(record)


def parse(records: list[bytes], first_number: int = 1) -> list[Entry]:
    return parse_each(records, first_number, _citation)


def _is_cut(last: bytes, previous: bytes) -> bool:
    """The format has no end mark, but PubMed closes every article with its source and every book with its dates."""
    ends_line = last.endswith((b"\n", b"\r"))
    if b"SO  - " in last:
        return not ends_line and not last.rstrip().endswith(b".") and previous.rstrip().endswith(b".")
    if b"BTI - " in last and b"EDAT- " in last:
        return False
    return b"SO  - " in previous or (b"STAT- " in last and not ends_line)


def _citation(record: str) -> Citation:
    from Bio import Medline

    fields: dict[str, Any] = Medline.read(_unwrapped(record))

    def every(tag: str) -> list[str]:
        value = fields.get(tag, [])
        return [tidy(value)] if isinstance(value, str) else list(map(tidy, value))

    def first(*tags: str) -> str:
        return next((value for tag in tags for value in every(tag) if value), "")

    title = first("TI", "TT", "BTI")
    if not title and "AB" not in fields:
        raise BadRecord("it has neither title nor abstract")
    abstract, sections = split_labelled(first("AB"))
    ids = {kind: id for id, kind in re.findall(r"(?<!\S)(\S+) \[(\w+)\]", " ".join(every("LID") + every("AID")))}
    issns = {kind: issn for issn, kind in re.findall(r"(\d{4}-\w{4})(?: \((\w+)\))?", first("IS"))}
    is_book = "BTI" in fields
    date = first("DRDT", "CTDT", "DP") if is_book else first("DP")
    revised = first("LR", "DRDT")
    types = tuple(filter(None, map(publication_types.id_of, every("PT"))))
    links = tuple(_link(kind, source) for tag, kind in LINK_KINDS.items() for source in every(tag))
    sources = (source.partition("/") for source in every("SI"))
    return Citation(
        pmid=first("PMID"),
        title=title,
        abstract=abstract,
        sections=sections,
        year=year_of(date[:4]) or year_of(date),
        date=date[:4] if date.isdigit() else date,
        revised=f"{revised[:4]}-{revised[4:6]}-{revised[6:8]}" if revised else "",
        journal=first("TA", "JT", "BTI"),
        journal_title=first("JT"),
        issn=issns.get("Linking") or next(iter(issns.values()), ""),
        volume=first("VI"),
        issue=first("IP"),
        pages=first("PG"),
        authors=tuple(every("AU")),
        group_authors=tuple(every("CN")),
        languages=tuple(every("LA")),
        doi=ids.get("doi"),
        pmcid=first("PMC") or None,
        book_id=ids.get("bookaccession"),
        is_book=is_book,
        medline=first("STAT") == "MEDLINE",
        types=types,
        headings=_headings(every("MH"), every("RN")),
        keywords=tuple(dict.fromkeys(every("OT"))),
        trial_ids=tuple(number for bank, _, number in sources if number and TRIAL_REGISTRY.search(bank)),
        links=links,
        standing=standing_of(title, types, links),
        exported=True,
    )


def _unwrapped(record: str) -> list[str]:
    """One line a field: Bio.Medline would take the second line of a wrapped link or keyword for another one."""
    fields: list[list[str]] = []
    for line in re.split(r"[\r\n]+", record):
        if FIELD.match(line) or not fields:
            fields.append([line])
        else:
            fields[-1].append(line)
    return [" ".join(lines) for lines in fields]


def _link(kind: str, source: str) -> Link:
    found = LINKED_PMID.search(source)
    return Link(kind, found[1] if found else None)


def _headings(descriptors: list[str], substances: list[str]) -> tuple[Heading, ...]:
    headings = {}
    for entry in descriptors:
        name, *qualifiers = entry.replace("*", "").split("/")
        headings[name] = Heading("", name, "*" in entry, tuple(qualifiers))
    for entry in substances:
        if name := entry.partition(" (")[2].removesuffix(")"):
            headings.setdefault(name, Heading("", name))
    return tuple(headings.values())
