"""PubMed XML.

The bytes are cut into records before any is parsed. So a malformed record spoils no other, records can be parsed
on several cores, and the parser never sees a DOCTYPE: there is no entity to expand and no DTD to fetch.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from lxml import etree

from retrieval.citation import Citation, is_pmid
from retrieval.readers.entries import (
    MAX_RECORD_BYTES,
    BadFile,
    BadRecord,
    CutOff,
    Deletion,
    Entry,
    NotCitations,
    RecordTooLarge,
    Skipped,
)
from retrieval.readers.xml_record import read_article, read_book

ROOT = re.compile(rb"<(PubmedArticleSet|PubmedBookArticleSet|MedlineCitationSet|PubmedArticle|PubmedBookArticle)[\s/>]")
ARTICLE_START = re.compile(rb"<(Pubmed(?:Book)?Article)[\s>]")
CITATION_START = re.compile(rb"<(MedlineCitation)[\s>]")
DELETION_START = re.compile(rb"<(DeleteCitation|DeleteDocument)[\s>]")
DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]{0,80}encoding=["'](?!utf-?(?:8|16))([\w-]+)""", re.IGNORECASE)
FIRST_PMID = re.compile(rb"<PMID[^<>]{0,40}>\s{0,40}(\d{1,15})")
# Declares the prefixes that a file may have declared on its root.
WRAPPER = b'<r xmlns:mml="http://www.w3.org/1998/Math/MathML" xmlns:xlink="http://www.w3.org/1999/xlink">'
UNUSED = ((b"<History>", b"</History>"), (b"<ReferenceList>", b"</ReferenceList>"))
LONGEST_START_TAG = 24


def parse_records(content: bytes) -> list[Citation]:
    """The usable records of one reply. Raises `BadFile` if it is cut off or is something else."""
    return [entry for entry in parse(list(split([content]))) if isinstance(entry, Citation)]


def split(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Each record or list of deletions as its own document. The first block must reach the root element."""
    blocks = iter(blocks)
    head = next(blocks, b"")
    root = ROOT.search(head)
    if not root:
        raise NotCitations
    declared = DECLARED_ENCODING.match(head)
    opening = (b'<?xml version="1.0" encoding="%b"?>' % declared[1] if declared else b"") + WRAPPER
    start_tag = CITATION_START if root[1] == b"MedlineCitationSet" else ARTICLE_START
    ending = re.compile(rb"</%b\s*>|<%b\s*/>" % (root[1], root[1]))
    commented = False
    for stretch, is_last in _stretches(chain([head], blocks), start_tag):
        start = start_tag.match(stretch)
        end = _end_of(stretch, start[1]) if start else 0
        if start and not end and is_last and not ending.search(stretch):
            raise CutOff
        if start and not commented:
            yield b"".join([opening, *_needed(stretch, end or len(stretch)), b"</r>"])
        between, commented = _without_comments(stretch if commented or not start else stretch[end:], commented)
        if b"<Delete" in between:
            yield from (opening + deletion + b"</r>" for deletion in _deletions(between, is_last))
        if is_last and not ending.search(between if root[1].endswith(b"Set") else stretch):
            raise CutOff


def parse(documents: list[bytes], first_number: int = 1) -> list[Entry]:
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True, collect_ids=False
    )
    entries: list[Entry] = []
    for number, document in enumerate(documents, first_number):
        try:
            entries.append(_entry(document, parser))
        except BadRecord as error:
            pmid = FIRST_PMID.search(document)
            entries.append(Skipped(number, str(error), pmid[1].decode() if pmid else ""))
    return entries


def _entry(document: bytes, parser: etree.XMLParser) -> Entry:
    try:
        record = etree.fromstring(document, parser)[0]
    except etree.XMLSyntaxError as error:
        raise BadRecord(f"it is not well-formed XML ({str(error.msg).split(', ')[0].strip()[:100]})") from error
    if record.tag in ("DeleteCitation", "DeleteDocument"):
        return Deletion(tuple(filter(is_pmid, ((pmid.text or "").strip() for pmid in record))))
    return read_book(record) if record.tag == "PubmedBookArticle" else read_article(record)


def _stretches(blocks: Iterable[bytes], start_tag: re.Pattern[bytes]) -> Iterator[tuple[bytes, bool]]:
    """The bytes from each start tag to the next, and whether they end the file."""
    held = b""
    try:
        for block in blocks:
            searched = max(1, len(held) - LONGEST_START_TAG)
            held += block
            start = 0
            for found in start_tag.finditer(held, searched):
                if found.start() - start > MAX_RECORD_BYTES:
                    raise RecordTooLarge
                yield held[start : found.start()], False
                start = found.start()
            held = held[start:]
            if len(held) > MAX_RECORD_BYTES:
                raise RecordTooLarge
    except CutOff:  # the packing broke off, perhaps just after a whole record
        yield held, True
        raise
    yield held, True


def _end_of(stretch: bytes, tag: bytes) -> int:
    """Where the element that opens the stretch ends, or 0."""
    end = stretch.rfind(b"</%b>" % tag)
    return end + len(tag) + 3 if end >= 0 else 0


def _needed(stretch: bytes, end: int) -> Iterator[bytes]:
    """The record without its history and references, which are nearly half of what there is to parse."""
    position = 0
    if (data := stretch.find(b"<PubmedData>", 0, end)) >= 0:
        for opening, closing in UNUSED:
            first = stretch.find(opening, max(data, position), end)
            if first >= 0 and (last := stretch.rfind(closing, first, end)) >= 0:
                yield stretch[position:first]
                position = last + len(closing)
    yield stretch[position:end]


def _without_comments(between: bytes, commented: bool) -> tuple[bytes, bool]:
    """What lies between two records outside comments, and whether a comment is left open."""
    kept, position = [], 0
    while True:
        found = between.find(b"-->" if commented else b"<!--", position)
        if not commented:
            kept.append(between[position : found if found >= 0 else None])
        if found < 0:
            return b"".join(kept), commented
        position, commented = found + 3, not commented


def _deletions(between: bytes, is_last: bool) -> Iterator[bytes]:
    position = 0
    while start := DELETION_START.search(between, position):
        end = between.find(b"</%b>" % start[1], start.end())
        if end < 0:
            raise CutOff if is_last else BadFile("a list of deletions has no end")
        position = end + len(start[1]) + 3
        yield between[start.start() : position]
