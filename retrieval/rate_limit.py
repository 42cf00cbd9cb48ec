"""One request rate for every process that talks to PubMed, with clinicians ahead of harvests.

NCBI counts requests as they arrive, so a place in the window is held from the moment a request can last have
arrived, not from the moment it was allowed to leave.
"""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar
from uuid import uuid4

import msgspec

T = TypeVar("T")
Change = Callable[[bytes, float], tuple[bytes, T]]

LONGEST_CONNECT = 10.0  # a place is given up after this long if its holder dies before sending
LONGEST_SILENCE = 2.0  # likewise a place in the queue
LONGEST_NAP = 0.2


class Ledger(Protocol):
    def update(self, change: Change[T]) -> T:
        """Atomically replace the shared bytes with `change(bytes, now)`, by a clock that all users share."""


class FileLedger:
    """For the processes of one machine."""

    def __init__(self, path: Path) -> None:
        from filelock import FileLock

        self._path = path
        self._lock = FileLock(path.with_suffix(".lock"))

    def update(self, change: Change[T]) -> T:
        with self._lock.acquire(poll_interval=0.002):
            self._path.touch()
            with self._path.open("r+b") as file:  # rewritten in place, which a full disk still allows
                state, result = change(file.read(), time.time())
                file.seek(0)
                file.write(state)
                file.truncate()
            return result


class _Window(msgspec.Struct):
    held: dict[str, float] = {}  # ticket: when its place comes free
    waiting: dict[str, tuple[bool, float]] = {}  # ticket: (urgent, when it lapses), in order of arrival


class RateLimit:
    def __init__(self, ledger: Ledger, per_second: float) -> None:
        self._ledger = ledger
        self._places = max(1, int(per_second))
        self._span = max(1.0, 1 / per_second)

    def take(self, *, urgent: bool, patience: float) -> str | None:
        """Wait for a place and return its ticket, or None after `patience` seconds."""
        ticket, give_up = uuid4().hex[:12], time.monotonic() + patience
        while nap := self._change(lambda window, now: self._try(window, now, ticket, urgent)):
            if time.monotonic() + nap > give_up:
                self._change(lambda window, _: window.waiting.pop(ticket, None))
                return None
            time.sleep(nap)
        return ticket

    def arrives(self, ticket: str, *, within: float) -> None:
        """The request reaches the server within so many seconds from now."""
        self._change(lambda window, now: window.held.update({ticket: now + within + self._span}))

    def give_back(self, ticket: str) -> None:
        """The request was never sent."""
        self._change(lambda window, _: window.held.pop(ticket, None))

    def _try(self, window: _Window, now: float, ticket: str, urgent: bool) -> float:
        """Take a place and return 0, or return how long to sleep before trying again."""
        window.waiting[ticket] = (urgent, now + LONGEST_SILENCE)
        ahead = sorted(window.waiting, key=lambda other: not window.waiting[other][0]).index(ticket)
        kept_for_clinicians = 0 if urgent or self._places == 1 else 1
        short = len(window.held) + ahead + kept_for_clinicians + 1 - self._places
        if short <= 0:
            del window.waiting[ticket]
            window.held[ticket] = now + LONGEST_CONNECT + self._span
            return 0
        frees = sorted(window.held.values())
        return min(LONGEST_NAP, frees[short - 1] - now + 0.001) if short <= len(frees) else LONGEST_NAP

    def _change(self, action: Callable[[_Window, float], T]) -> T:
        def change(state: bytes, now: float) -> tuple[bytes, T]:
            try:
                window = msgspec.json.decode(state, type=_Window)
            except msgspec.DecodeError:  # new, or cut short by a kill
                window = _Window()
            latest = now + LONGEST_CONNECT + self._span  # anything later was written before the clock was put back
            window.held = {ticket: free for ticket, free in window.held.items() if now < free <= latest}
            window.waiting = {ticket: entry for ticket, entry in window.waiting.items() if now < entry[1] <= latest}
            result = action(window, now)
            return msgspec.json.encode(window), result

        return self._ledger.update(change)
