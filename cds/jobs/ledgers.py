"""Where the PubMed rate limit is kept, so that every process of the site sees it."""

import threading
from functools import cache
from typing import TypeVar

from django.conf import settings
from django.db import Error, connection, connections

from retrieval.rate_limit import Change, FileLedger, Ledger

T = TypeVar("T")


@cache
def shared_ledger() -> Ledger:
    if connection.vendor == "postgresql":
        return PostgresLedger()
    local = FileLedger(settings.CURBSIDE_HOME / "pubmed-rate.json")
    if settings.CELERY_BROKER_URL.startswith(("redis://", "rediss://")):
        return RedisLedger(settings.CELERY_BROKER_URL, while_away=local)
    return local


class PostgresLedger:
    """Has a connection of its own, so that no caller's transaction keeps the row locked."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.database = connections.create_connection("default")
        self.database.inc_thread_sharing()

    def update(self, change: Change[T]) -> T:
        with self._lock:
            try:
                return self._update(change)
            except Error:  # the connection may have lapsed since the last search
                self.database.close()
                return self._update(change)

    def _update(self, change: Change[T]) -> T:
        database = self.database
        with database.wrap_database_errors, database.cursor() as cursor, database.connection.transaction():
            cursor.execute("SET LOCAL synchronous_commit TO OFF")
            cursor.execute(
                "INSERT INTO jobs_ratewindow (id, state) VALUES (1, '') ON CONFLICT (id) DO UPDATE SET id = 1 "
                "RETURNING state, extract(epoch FROM clock_timestamp())"
            )
            before, now = cursor.fetchone()
            after, result = change(bytes(before), float(now))
            cursor.execute("UPDATE jobs_ratewindow SET state = %s", [after])
        return result


class RedisLedger:
    KEY = "curbside:pubmed-rate"

    def __init__(self, url: str, *, while_away: Ledger) -> None:
        from redis import Redis
        from redis.backoff import NoBackoff
        from redis.retry import Retry

        self._redis = Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1, retry=Retry(NoBackoff(), 1))
        self._while_away = while_away

    def update(self, change: Change[T]) -> T:
        from redis import RedisError

        try:
            with self._redis.lock(f"{self.KEY}:lock", timeout=2, sleep=0.002):
                both = self._redis.pipeline()
                both.get(self.KEY)
                both.time()
                before, (seconds, microseconds) = both.execute()
                after, result = change(before or b"", seconds + microseconds / 1e6)
                self._redis.set(self.KEY, after, ex=3600)
            return result
        except RedisError:
            return self._while_away.update(change)
