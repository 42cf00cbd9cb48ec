"""Sharing the cores when many ask at once: questions in order of arrival, and bulk work after them."""

import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from django.conf import settings

Step = TypeVar("Step")

CROWDED_SECONDS = 1.0  # for so long after two questions last met
LEAST_SHARE = 0.1  # of a core
LONGEST_STEP, NAP = 10.0, 0.1  # seconds, resting included


class Turns:
    """First come, first served. `threading.Semaphore` lets a newcomer in ahead of those waiting."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._lock = threading.Lock()
        self._line: deque[threading.Event] = deque()  # those being served come first

    @contextmanager
    def take(self) -> Iterator[None]:
        called = threading.Event()
        try:
            with self._lock:
                self._line.append(called)
                ahead = len(self._line) - 1
            if ahead:
                with suppress(OSError):
                    _crowd_sign().touch()
            if ahead >= self._at_once:
                called.wait()
            yield
        finally:
            with self._lock:
                self._line.remove(called)
                if len(self._line) >= self._at_once:
                    self._line[self._at_once - 1].set()


def giving_way(steps: Iterable[Step]) -> Iterator[Step]:
    """Rests after each step while this host's site is crowded, but always keeps a tenth of a core.

    Use it in the thread that does the work. A low priority would not do: it holds up a writer inside its transaction,
    and Linux ignores it between processes that were started from different terminals.
    """
    began, used = time.monotonic(), time.thread_time()
    for step in steps:
        yield step
        until = began + min(LONGEST_STEP, (time.thread_time() - used) / LEAST_SHARE)
        while (left := until - time.monotonic()) > 0 and _is_crowded():
            time.sleep(min(NAP, left))
        began, used = time.monotonic(), time.thread_time()


def _is_crowded() -> bool:
    try:
        return abs(time.time() - _crowd_sign().stat().st_mtime) < CROWDED_SECONDS
    except OSError:
        return False


def _crowd_sign() -> Path:
    return Path(settings.CURBSIDE_HOME, "crowded")
