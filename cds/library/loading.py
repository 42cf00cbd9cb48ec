"""Citation files into the library."""

from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from django.utils.translation import gettext as _

from cds.library.indexing import index_now_and_then
from cds.library.parallel import in_parallel
from cds.library.storing import delete_citations, store_citations
from cds.turns import giving_way
from retrieval.citation import Citation
from retrieval.readers import BadFile, Batch, Deletion, Entry, Skipped, read_batches

SUFFIXES = {".xml", ".gz", ".nbib", ".txt", ".ris", ".medline"}
BYTES_WORTH_A_PROCESS = 4_000_000
# One process stores what the others parse, and cannot keep up with more.
MAX_PARSERS = 3
MOST_SKIPPED_IN_A_ROW = 20_000


@dataclass
class Tally:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    deleted: int = 0
    skipped: int = 0
    pmids: "array[int]" = field(default_factory=lambda: array("q"))  # of every usable record

    @property
    def records(self) -> int:
        return self.added + self.updated + self.unchanged

    def __str__(self) -> str:
        return _(
            "%(added)d added, %(updated)d updated, %(unchanged)d unchanged, %(deleted)d deleted, %(skipped)d skipped"
        ) % vars(self)


def files_in(folder: Path) -> list[Path]:
    """In order of name, which is the order in which NLM's files must be applied."""
    found = []
    for path in sorted(folder.iterdir()):  # rglob would pass over a folder that it may not read, and say nothing
        if path.name.startswith(".") or path.name == "lost+found":
            continue
        if path.is_dir() and not path.is_symlink():
            found += files_in(path)
        elif path.suffix.lower() in SUFFIXES and path.is_file():
            found.append(path)
    return found


def load_file(
    *,
    path: Path,
    tally: Tally,
    processes: int = 1,
    on_skipped: Callable[[Skipped], None] = lambda skipped: None,
    on_progress: Callable[[int], None] = lambda position: None,
) -> None:
    """Store a file's records and apply its deletions, counting them in `tally`. Call `index_pending` afterwards.

    Raises `BadFile` after storing whatever was whole. Each batch is a transaction, so loading again is always safe.
    """
    size = path.stat().st_size if path.is_file() else 0
    parsers = min(processes, MAX_PARSERS, size // BYTES_WORTH_A_PROCESS)
    usable, in_a_row = False, 0
    for entries in giving_way(in_parallel(Batch.entries, read_batches(path, on_progress), parsers)):
        before = tally.added + tally.updated
        for entry in entries:
            if isinstance(entry, Skipped):
                tally.skipped, in_a_row = tally.skipped + 1, in_a_row + 1
                on_skipped(entry)
            else:
                usable, in_a_row = True, 0
        _apply(entries, tally)
        index_now_and_then(before, tally.added + tally.updated)
        if in_a_row > MOST_SKIPPED_IN_A_ROW:
            raise BadFile(f"more than {MOST_SKIPPED_IN_A_ROW:,} records in a row could not be used")
    if in_a_row and not usable:
        raise BadFile("none of its records could be used")


def _apply(entries: list[Entry], tally: Tally) -> None:
    usable: Iterator[Citation | Deletion] = (entry for entry in entries if not isinstance(entry, Skipped))
    for kind, group in groupby(usable, type):
        run = list(group)
        if kind is Deletion:
            pmids = [pmid for entry in run if isinstance(entry, Deletion) for pmid in entry.pmids]
            tally.deleted += delete_citations(pmids=pmids)
        else:
            citations = [entry for entry in run if isinstance(entry, Citation)]
            stored = store_citations(citations=citations)
            tally.pmids.extend(int(citation.pmid) for citation in citations)
            tally.added += stored.added
            tally.updated += stored.updated
            tally.unchanged += stored.unchanged
