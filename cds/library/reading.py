"""Reading the records that the current reader has not seen."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar

from django.db.models import QuerySet

from cds.library import rows
from cds.library.indexing import index_now_and_then, index_pending, settle_index
from cds.library.models import Record
from cds.library.parallel import available_cores, in_parallel
from cds.library.reader_process import read_all
from cds.library.storing import store_readings
from evidence.reading import Study
from medtext.batches import batched
from retrieval.citation import Citation

Item = TypeVar("Item")

BATCH = 50
LOOKED_UP_AT_ONCE = 500
# Starting a process and loading its models costs as much as reading about this many.
BATCHES_WORTH_A_PROCESS = 4
MAX_DEFAULT_READERS = 8  # each holds its own models in memory


def reader_version() -> int:
    from evidence.read import READER_VERSION

    return READER_VERSION


def unread() -> QuerySet[Record]:
    return Record.objects.filter(reader_version__lt=reader_version())


def read_pending(
    *,
    pmids: Sequence[int] | None = None,
    processes: int = 1,
    seconds: float | None = None,
    on_progress: Callable[[int], None] = lambda count: None,
) -> int:
    """Read and index the unread, or those of them in `pmids`. Returns how many; a later call carries on.

    Starts no new batch after `seconds`.
    """
    started, done = time.monotonic(), 0
    batches = _every_batch() if pmids is None else batched(unread_among(pmids), BATCH)
    for studies, unreadable in read_in_parallel(batches, _stored, processes):
        store_readings(studies=studies, reader_version=reader_version(), unreadable=unreadable)
        before, done = done, done + len(studies) + len(unreadable)
        on_progress(done)
        index_now_and_then(before, done)
        if seconds is not None and time.monotonic() - started > seconds:
            break
    if done and seconds is None:
        settle_index(read=done)
    elif done:
        index_pending(wait=0)
    return done


def read_in_parallel(
    batches: Iterator[list[Item]], to_read: Callable[[list[Item]], list[Citation]], processes: int
) -> Iterator[tuple[list[Study], list[str]]]:
    """Each batch's studies, and the PMIDs on which the reader failed. A short run starts no other process."""
    first = list(islice(batches, processes * BATCHES_WORTH_A_PROCESS))
    processes = sum(map(len, first)) // (BATCH * BATCHES_WORTH_A_PROCESS)
    return in_parallel(read_all, map(to_read, chain(first, batches)), processes)


def _stored(pmids: list[int]) -> list[Citation]:
    return list(rows.citations(map(str, pmids)).values())


def unread_among(pmids: Sequence[int]) -> Iterator[int]:
    for some in batched(map(str, pmids), LOOKED_UP_AT_ONCE):
        yield from rows.read_before(some, reader_version())


def _every_batch() -> Iterator[list[int]]:
    """Each caller starts at a place of its own, so that several workers seldom read the same records."""
    for version in range(reader_version()):
        pmids = Record.objects.filter(reader_version=version).order_by("pmid").values_list("pmid", flat=True)
        lowest, highest = pmids.first(), pmids.last()
        if lowest is None or highest is None:
            continue
        start = random.randint(lowest, highest)
        for part in (pmids.filter(pmid__gte=start), pmids.filter(pmid__lt=start)):
            last = 0
            while batch := list(part.filter(pmid__gt=last)[:BATCH]):
                yield batch
                last = batch[-1]


def default_readers() -> int:
    return min(available_cores(), MAX_DEFAULT_READERS)
