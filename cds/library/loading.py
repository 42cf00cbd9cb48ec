"""Citation files into the library."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, tee
from pathlib import Path

from django.utils.translation import gettext as _

from cds.library import rows
from cds.library.indexing import index_now_and_then
from cds.library.parallel import in_parallel
from cds.library.reading import BATCH, read_in_parallel, reader_version
from cds.library.storing import delete_citations, store_citations, store_readings
from cds.turns import giving_way
from evidence.reading import Study
from medtext.batches import batched
from retrieval.citation import Citation
from retrieval.copies import better_copy, reads_alike
from retrieval.readers import BadFile, Batch, Deletion, Skipped, read_batches

SUFFIXES = {".xml", ".gz", ".nbib", ".txt", ".ris", ".medline"}
BYTES_WORTH_A_PROCESS = 4_000_000
# One process stores what the others parse, and cannot keep up with more.
MAX_PARSERS = 3
MOST_SKIPPED_IN_A_ROW = 20_000

Change = Citation | Deletion


@dataclass
class Tally:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    deleted: int = 0
    skipped: int = 0
    pmids: "array[int]" = field(default_factory=lambda: array("q"))  # of every usable record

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
    *, path: Path, tally: Tally, on_skipped: Callable[[Skipped], None], on_progress: Callable[[int], None]
) -> None:
    """Store a file's records, unread. Raises `BadFile` after storing whatever was whole."""
    store_unread(changes_in(path, tally, on_skipped, on_progress), tally)


def changes_in(
    path: Path,
    tally: Tally,
    on_skipped: Callable[[Skipped], None],
    on_progress: Callable[[int], None],
    processes: int = 1,
) -> Iterator[list[Change]]:
    size = path.stat().st_size if path.is_file() else 0
    parsers = min(processes, MAX_PARSERS, size // BYTES_WORTH_A_PROCESS)
    usable, in_a_row = False, 0
    for entries in in_parallel(Batch.entries, read_batches(path, on_progress), parsers):
        for entry in entries:
            if isinstance(entry, Skipped):
                tally.skipped, in_a_row = tally.skipped + 1, in_a_row + 1
                on_skipped(entry)
            else:
                usable, in_a_row = True, 0
        tally.pmids.extend(int(entry.pmid) for entry in entries if isinstance(entry, Citation))
        yield [entry for entry in entries if not isinstance(entry, Skipped)]
        if in_a_row > MOST_SKIPPED_IN_A_ROW:
            raise BadFile(f"more than {MOST_SKIPPED_IN_A_ROW:,} records in a row could not be used")
    if in_a_row and not usable:
        raise BadFile("none of its records could be used")


def store_unread(batches: Iterable[list[Change]], tally: Tally) -> None:
    """Each batch is a transaction, so loading again is always safe. The caller indexes the last of them."""
    for changes in giving_way(batches):
        _apply(changes, tally)


def store_read(batches: Iterable[list[Change]], tally: Tally, processes: int) -> int:
    """Reads each record before storing it, or questions asked meanwhile would have to. Returns how many it read."""
    read = 0
    to_read, to_store = tee(batched(chain.from_iterable(batches), BATCH))
    for (studies, _unreadable), changes in zip(read_in_parallel(to_read, _unread, processes), to_store, strict=True):
        _apply(changes, tally, studies)
        read += len(studies)
    return read


def _unread(changes: list[Change]) -> list[Citation]:
    """The copies that will be kept, unless the library's readings hold for them."""
    offered = [change for change in changes if isinstance(change, Citation)]
    held = rows.citations(one.pmid for one in offered)
    read = held.keys() - map(str, rows.read_before(held, reader_version()))
    kept = (better_copy(held[one.pmid], one) if one.pmid in held else one for one in offered)
    return [one for one in kept if not (one.pmid in read and reads_alike(one, held[one.pmid]))]


def _apply(changes: list[Change], tally: Tally, studies: Sequence[Study] = ()) -> None:
    before = tally.added + tally.updated
    for kind, group in groupby(changes, type):
        run = list(group)
        if kind is Deletion:
            pmids = [pmid for entry in run if isinstance(entry, Deletion) for pmid in entry.pmids]
            tally.deleted += delete_citations(pmids=pmids)
        else:
            stored = store_citations(citations=[entry for entry in run if isinstance(entry, Citation)])
            tally.added += stored.added
            tally.updated += stored.updated
            tally.unchanged += stored.unchanged
    if studies:
        store_readings(studies=studies, reader_version=reader_version())
    index_now_and_then(before, tally.added + tally.updated)
