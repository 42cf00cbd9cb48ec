"""Bringing the index up to the database."""

import logging
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from secrets import token_hex

from django.db import transaction

from cds.library import rows
from cds.library.backend import index_state, search_index
from cds.library.locks import indexer_turn
from cds.library.models import IndexState, Record, Unindexed
from evidence.document import document_of
from medtext.batches import batched
from retrieval.index import Index, IndexUnavailable

# Raise it when fields or their analysis change, and every site's index is rebuilt.
LAYOUT = "v1"
BATCH = 10_000
DECODED_AT_ONCE = 500
PATIENCE_SECONDS = 10
# Anyone rebuilds a lost index of up to this many records; a larger one is left to the worker or `reindex`.
REBUILT_AT_ONCE = 100_000
# Indexing a record costs about a hundredth as much as reading it.
SETTLED_ANYWAY, SETTLED_FOR_EACH_READ = 5_000, 20

logger = logging.getLogger(__name__)
Progress = Callable[[int], None]


def index_is_current() -> bool:
    """False if it is lost, was built from another database, or has an earlier layout."""
    generation = index_state().generation
    return search_index().published() == generation and generation.startswith(f"{LAYOUT}-")


def index_pending(*, wait: float | None = None, seconds: float | None = None) -> int:
    """Make what is stored searchable, rebuilding an index that is lost. Returns how many changes it took in.

    Waits for another indexer at most `wait` seconds, and starts no new batch after `seconds`.
    """
    started, done = time.monotonic(), 0
    with indexer_turn(wait) as granted:
        if not granted:
            return 0
        index = search_index()
        if not index_is_current():
            done = _rebuild(index, lambda count: None)
        generation = index_state().generation
        # A short batch is the last: what others store meanwhile is theirs to index.
        while marks := dict(Unindexed.objects.order_by("id").values_list("id", "pmid")[:BATCH]):
            _write(index, generation, marks.values())
            rows.clear_marks(marks)
            done += len(marks)
            if len(marks) < BATCH or (seconds is not None and time.monotonic() - started > seconds):
                break
    return done


def make_searchable(*, wait: float = PATIENCE_SECONDS) -> None:
    """For a caller whose job is not indexing: what cannot be indexed soon stays marked, and is no failure."""
    try:
        due = Unindexed.objects.exists() if index_is_current() else _is_quickly_rebuilt()
        if due:
            index_pending(wait=wait, seconds=PATIENCE_SECONDS)
    except IndexUnavailable as error:
        logger.warning("Some records may not be searchable yet. %s", error)


def _is_quickly_rebuilt() -> bool:
    return 0 < Record.objects.all()[: REBUILT_AT_ONCE + 1].count() <= REBUILT_AT_ONCE


def index_now_and_then(before: int, now: int) -> None:
    """For a long run that counts its changes. It must end with `index_pending`, which reports any failure."""
    if now // BATCH > before // BATCH:
        with suppress(IndexUnavailable):
            index_pending(wait=0, seconds=0)


def rebuild_index(*, on_progress: Progress = lambda count: None) -> int:
    """Build a new index from the database while the old one is searched. Returns how many records it went through."""
    with indexer_turn(None):
        count = _rebuild(search_index(), on_progress)
    index_pending()
    return count


def settle_index(*, read: int) -> None:
    """`index_pending`, after so many records were read; but a rebuild where that adds little to the wait.

    Replaced copies go on counting in an index's word statistics, so its scores depend on the order of past changes.
    """
    affordable = SETTLED_ANYWAY + SETTLED_FOR_EACH_READ * read
    if read and Record.objects.all()[: affordable + 1].count() <= affordable:
        rebuild_index()
    else:
        index_pending()


def _rebuild(index: Index, on_progress: Progress) -> int:
    generation = f"{LAYOUT}-{token_hex(6)}"
    index.create(generation)
    # The scan covers every change marked before it starts; clearing those spares a second pass over a new library.
    covered = list(Unindexed.objects.order_by("id").values_list("id", flat=True)[: 100 * BATCH])
    last, count = 0, 0
    while pmids := list(Record.objects.filter(pmid__gt=last).order_by("pmid").values_list("pmid", flat=True)[:BATCH]):
        _write(index, generation, pmids)
        last, count = pmids[-1], count + len(pmids)
        on_progress(count)
    index.publish(generation)
    with transaction.atomic():
        IndexState.objects.filter(pk=index_state().pk).update(generation=generation)
        rows.clear_marks(covered)
    return count


def _write(index: Index, generation: str, changed: Iterable[int]) -> None:
    pmids = [str(pmid) for pmid in sorted(set(changed))]
    documents = (
        document_of(citation, reading, _heading_id)
        for some in batched(pmids, DECODED_AT_ONCE)
        for citation, reading in rows.with_readings(some)
        if citation.standing.is_evidence
    )
    index.write(generation, pmids, documents)


@lru_cache(maxsize=50_000)
def _heading_id(name: str) -> str:
    from cds import engine

    concept = engine.toolkit().vocabulary.lookup(name)
    return concept.id if concept else ""
