"""Who holds a lease, and whether they are still there."""

import logging
import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import Error, connection, transaction
from django.utils import timezone

from cds.jobs.models import Presence

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5.0
LEASE = timedelta(seconds=45)  # longer than a wait for SQLite's write lock


def this_process() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


def is_alive(holder: str, renewed_at: datetime | None) -> bool:
    """A process on this machine is known to be dead at once; one elsewhere, when its lease runs out."""
    if renewed_at is None or timezone.now() - renewed_at > LEASE:
        return False
    host, _, pid = holder.rpartition(":")
    if host == socket.gethostname():
        try:
            os.kill(int(pid), 0)
        except (ProcessLookupError, PermissionError) as error:
            return isinstance(error, PermissionError)
    return True


@contextmanager
def heartbeat(beat: Callable[[], object]) -> Iterator[None]:
    over = threading.Event()

    def keep_beating() -> None:
        while not over.wait(HEARTBEAT_SECONDS):
            try:
                beat()
            except Error as error:
                log.warning("Missed a heartbeat: %s", error)
                connection.close()
        connection.close()

    threading.Thread(target=keep_beating, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        over.set()


@transaction.atomic
def report_presence(*, part: str) -> None:
    Presence.objects.update_or_create(holder=this_process(), defaults={"part": part, "renewed_at": timezone.now()})


def parts_present(*, on_this_host: bool = False) -> set[str]:
    seen = Presence.objects.filter(holder__startswith=f"{socket.gethostname()}:" if on_this_host else "")
    return {found.part for found in seen if is_alive(found.holder, found.renewed_at)}
