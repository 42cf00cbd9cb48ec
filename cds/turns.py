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
MOST_REST_PER_WORK, LONGEST_REST, NAP = 9, 10.0, 0.1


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
    """Rests after each step while this host's site is crowded, but always keeps a tenth of the time.

    A low priority would not do: it would also hold up a writer inside its transaction, and with it every question.
    """
    began = time.monotonic()
    for step in steps:
        yield step
        ended = time.monotonic()
        until = ended + min(LONGEST_REST, MOST_REST_PER_WORK * (ended - began))
        while _is_crowded() and time.monotonic() < until:
            time.sleep(NAP)
        began = time.monotonic()


def _is_crowded() -> bool:
    try:
        return abs(time.time() - _crowd_sign().stat().st_mtime) < CROWDED_SECONDS
    except OSError:
        return False


def _crowd_sign() -> Path:
    return Path(settings.CURBSIDE_HOME, "crowded")
