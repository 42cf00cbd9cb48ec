"""The kinds of job, declared in each app's tasks.py."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Protocol, TypeVar

from django.utils.module_loading import autodiscover_modules

from medtext.message import Message

QUESTIONS = "questions"
BULK = "bulk"


class Progress(Protocol):
    def __call__(self, note: Message | None = None, *, done: int | None = None, total: int | None = None) -> None:
        """Report, outside any transaction. If the job is paused or no longer ours, this is where it stops."""


Work = TypeVar("Work", bound=Callable[[str, Progress], object])
Chore = TypeVar("Chore", bound=Callable[[], object])


@dataclass(frozen=True)
class Kind:
    work: Callable[[str, Progress], object]
    queue: str
    attempts: int = 3
    retry_on: tuple[type[Exception], ...] = ()
    every: float | None = None
    at_once: bool = True


_kinds: dict[str, Kind] = {}


def job(
    kind: str, queue: str = BULK, *, attempts: int = 3, retry_on: tuple[type[Exception], ...] = ()
) -> Callable[[Work], Work]:
    """A `CurbsideError` fails the job at once, unless it is one of `retry_on`; anything else is tried again."""
    if queue not in (QUESTIONS, BULK):
        raise ValueError(f"No worker serves the queue {queue!r}")

    def register(work: Work) -> Work:
        _kinds[kind] = Kind(work, queue, attempts, retry_on)
        return work

    return register


def periodic(seconds: float, *, at_once: bool = True) -> Callable[[Chore], Chore]:
    """Run a function of no arguments on a bulk worker, so long after it last ended.

    A new site runs it at once, or else waits one period.
    """

    def register(chore: Chore) -> Chore:
        _kinds[chore.__name__] = Kind(lambda _subject, _progress: chore(), BULK, every=seconds, at_once=at_once)
        return chore

    return register


@cache
def kinds() -> dict[str, Kind]:
    autodiscover_modules("tasks")
    return _kinds
