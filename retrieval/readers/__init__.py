"""Citation files: PubMed XML, PubMed's text export and RIS, plain or gzipped, told apart by their content."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from msgspec import Struct

from retrieval.readers import medline, pubmed_xml, ris
from retrieval.readers.entries import MEGABYTE, BadFile, Deletion, Entry, NotCitations, Skipped
from retrieval.readers.source import blocks_of

__all__ = ["BadFile", "Batch", "Deletion", "Entry", "NotCitations", "Skipped", "read_batches", "read_file"]

BATCH_RECORDS = 500
BATCH_BYTES = 4 * MEGABYTE


class Batch(Struct, frozen=True):
    """Records that are cut out but not yet parsed, which another process can do."""

    parse: Callable[[list[bytes], int], list[Entry]]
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
            blocks = chain([head], blocks)
            if head.lstrip().startswith(b"<"):
                yield from _batched(pubmed_xml.split(blocks), pubmed_xml.parse)
            elif ris.SIGNATURE.search(head):
                yield from _batched(ris.split(blocks), ris.parse)
            elif medline.SIGNATURE.search(head):
                yield from _batched(medline.split(blocks), medline.parse)
            else:
                raise NotCitations(empty=not head.strip())
    except OSError as error:
        raise BadFile(f"it could not be read ({error.strerror})") from error


def _batched(records: Iterator[bytes], parse: Callable[[list[bytes], int], list[Entry]]) -> Iterator[Batch]:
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
