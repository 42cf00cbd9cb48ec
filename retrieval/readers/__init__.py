"""Citation files: PubMed XML, PubMed's text export and RIS, plain or gzipped, told apart by their content."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TypeAlias

from msgspec import Struct

from retrieval.readers import medline, pubmed_xml, ris
from retrieval.readers.entries import MEGABYTE, BadFile, Deletion, Entry, NotCitations, Skipped
from retrieval.readers.source import blocks_of

__all__ = ["BadFile", "Batch", "Deletion", "Entry", "NotCitations", "Skipped", "read_batches", "read_file"]

BATCH_RECORDS = 500
BATCH_BYTES = 4 * MEGABYTE
OPENING = re.compile(rb"(?:^|[\r\n])[ \t]{0,4}(?:(?P<ris>TY {1,2}- )|(?P<medline>PMID- )|<\?xml|<Pubmed\w+Set)")

Split: TypeAlias = Callable[[Iterable[bytes]], Iterator[bytes]]
Parse: TypeAlias = Callable[[list[bytes], int], list[Entry]]


class Batch(Struct, frozen=True):
    """Records that are cut out but not yet parsed, which another process can do."""

    parse: Parse
    records: list[bytes]
    first_number: int

    def entries(self) -> list[Entry]:
        return self.parse(self.records, self.first_number)


def read_file(path: Path) -> Iterator[Entry]:
    """Every entry in order. A file that breaks off raises `BadFile` after its last whole record."""
    for batch in read_batches(path):
        yield from batch.entries()


def read_batches(path: Path, on_progress: Callable[[int], None] = lambda position: None) -> Iterator[Batch]:
    try:
        with path.open("rb") as file:
            blocks = blocks_of(file, on_progress)
            head = next(blocks, b"")
            split, parse = _reader_for(head)
            yield from _batched(split(chain([head], blocks)), parse)
    except OSError as error:
        raise BadFile(f"it could not be read ({error.strerror})") from error


def _reader_for(head: bytes) -> tuple[Split, Parse]:
    # These hold the records' own lines, so part of them would load, and wrongly.
    if head.startswith(b"{\\rtf"):
        raise NotCitations("it is rich text (save it as plain text)")
    if head.startswith(b"PK\3\4") or head[257:262] == b"ustar":
        raise NotCitations("it is an archive or an office document (unpack it, or save it as plain text)")
    if not head.strip():
        raise NotCitations("it is empty")
    if head.lstrip().startswith(b"<"):
        return pubmed_xml.split, pubmed_xml.parse
    if not (first := OPENING.search(head)):
        raise NotCitations
    reader = ris if first["ris"] else medline if first["medline"] else pubmed_xml
    return reader.split, reader.parse


def _batched(records: Iterator[bytes], parse: Parse) -> Iterator[Batch]:
    held: list[bytes] = []
    size, number = 0, 1
    try:
        for record in records:
            held.append(record)
            size += len(record)
            if len(held) >= BATCH_RECORDS or size >= BATCH_BYTES:
                yield Batch(parse, held, number)
                held, size, number = [], 0, number + len(held)
    except BadFile:
        yield Batch(parse, held, number)
        raise
    yield Batch(parse, held, number)
