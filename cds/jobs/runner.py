"""Running a job that has been claimed."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from django.db import Error, connection

from cds.failures import explain
from cds.jobs import actions
from cds.jobs.holders import heartbeat
from cds.jobs.models import Job
from cds.jobs.registry import QUESTIONS, Kind, kinds
from medtext.errors import CurbsideError
from medtext.message import Message

log = logging.getLogger(__name__)

WRITE_EVERY_SECONDS = 0.5
stopping = threading.Event()  # set when this worker has been told to stop
running: dict[str, Job] = {}  # by lease


class Interrupted(BaseException):
    """Unwinds a job that should stop; not an `Exception`, so that the job's own handlers let it through."""


class Reporter:
    """The `Progress` that a job is given."""

    def __init__(self, job: Job, watch: Callable[[Job], None]) -> None:
        self.job, self._watch = job, watch
        self._first: tuple[float, int] | None = None
        self._written = 0.0
        self.unwritten = False

    def __call__(self, note: Message | None = None, *, done: int | None = None, total: int | None = None) -> None:
        job, now = self.job, time.monotonic()
        new_stage = note is not None and note.text != (job.note or {}).get("text")
        if new_stage:
            job.rate = None
        if note is not None:
            job.note = msgspec.to_builtins(note)
        if total is not None:
            job.total = total
        if done is not None:
            if self._first is None or done < job.done or new_stage:
                self._first = (now, done)
            began, at = self._first
            job.done, job.rate = done, (done - at) / (now - began) if done > at else None
            stage = (job.note or {}).get("text", "")
            if done > job.furthest.get(stage, 0):
                job.furthest = job.furthest | {stage: done}
                job.attempts = 1  # only attempts in a row that get no further count against a long job
        self._watch(job)
        self.unwritten = not new_stage and now - self._written < WRITE_EVERY_SECONDS
        if not self.unwritten:
            self._written = now
            if not self.write():
                raise Interrupted
        if stopping.is_set() and kinds()[job.kind].queue != QUESTIONS:
            raise Interrupted

    def write(self) -> bool:
        fields = {name: getattr(self.job, name) for name in ("note", "done", "total", "rate", "furthest", "attempts")}
        return actions.renew(job=self.job, **fields)


def perform(job: Job, watch: Callable[[Job], None] = lambda job: None) -> Any:
    """Do the work under a heartbeat. The caller ends the lease."""
    progress = Reporter(job, watch)
    with heartbeat(lambda: actions.renew(job=job)):
        try:
            return kinds()[job.kind].work(job.subject_id, progress)
        finally:
            if progress.unwritten:
                with suppress(Error):
                    progress.write()


def run_queued(job_id: int) -> None:
    """What a worker does with a message."""
    if stopping.is_set() or (job := actions.claim_queued(job_id=job_id)) is None:
        return
    kind, began = kinds()[job.kind], time.monotonic()
    about = {"job": job.id, "kind": job.kind, "attempt": job.attempts}
    running[job.lease] = job
    try:
        perform(job)
    except Interrupted:
        actions.release(job=job, state=Job.State.QUEUED, counts=False)
    except Exception as error:
        log.error("Job failed", exc_info=error, extra=about)
        if not connection.in_atomic_block:
            connection.close_if_unusable_or_obsolete()
        if isinstance(error, CurbsideError) and not isinstance(error, kind.retry_on):
            actions.release(job=job, state=Job.State.FAILED, error=explain(error))
        else:
            retry_or_fail(
                job, kind, explain(error), delay=1 if kind.queue == QUESTIONS else 5 * 3 ** (job.attempts - 1)
            )
    else:
        actions.release(job=job, state=Job.State.DONE)
        level = logging.DEBUG if kind.every else logging.INFO
        log.log(level, "Job done", extra=about | {"seconds": round(time.monotonic() - began, 3)})
    finally:
        del running[job.lease]


def retry_or_fail(job: Job, kind: Kind, error: str, delay: float = 0) -> None:
    state = Job.State.QUEUED if job.attempts < kind.attempts else Job.State.FAILED
    actions.release(job=job, state=state, error=error, delay=delay)
