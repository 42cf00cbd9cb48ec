"""Turn-taking among every process that shares the database. A lock dies with its process."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

# PostgreSQL's advisory locks are named by number.
RECORDS_KEY, INDEXER_KEY = 0x43555201, 0x43555202
POLL_SECONDS = 0.05


def lock_records() -> None:
    """Until the transaction ends, no other changes records: a change depends on the copy and the notices already held.

    SQLite has one writer anyway.
    """
    if connection.vendor == "postgresql":
        _ask(f"SELECT pg_advisory_xact_lock({RECORDS_KEY})")


@contextmanager
def indexer_turn(wait: float | None) -> Iterator[bool]:
    """Whether this process may index. With two at once, the slower could write an older copy over a newer one."""
    if connection.vendor == "postgresql":
        deadline = None if wait is None else time.monotonic() + wait
        while not (granted := _ask(f"SELECT pg_try_advisory_lock({INDEXER_KEY})")):
            if deadline is not None and time.monotonic() >= deadline:
                break
            time.sleep(POLL_SECONDS)
        try:
            yield granted
        finally:
            if granted:
                _ask(f"SELECT pg_advisory_unlock({INDEXER_KEY})")
        return
    try:
        turn = FileLock(settings.CURBSIDE_HOME / "indexer.lock").acquire(-1 if wait is None else wait, POLL_SECONDS)
    except Timeout:
        yield False
    else:
        with turn:
            yield True


def _ask(statement: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return bool(cursor.fetchone()[0])
