"""Every change of a job's state. Whoever holds `lease` alone may run the job, even while it is being paused."""

from datetime import timedelta
from functools import partial
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from cds.jobs import dispatch
from cds.jobs.holders import is_alive, this_process
from cds.jobs.models import Job

State = Job.State
AFRESH: dict[str, Any] = {
    "attempts": 0,
    "error": "",
    "note": None,
    "done": 0,
    "total": None,
    "furthest": {},
    "rate": None,
}


@transaction.atomic
def enqueue(*, kind: str, subject_id: object = "") -> Job:
    """Ask for the work, or resume it. Asking twice runs it once; asking while it runs has it run once more."""
    job = _locked(kind, subject_id)
    if job.lease:
        return _change(job, state=State.RUNNING, again=True)
    _change(job, **({} if job.state in (State.QUEUED, State.PAUSED) else AFRESH))
    return _queue(job)


@transaction.atomic
def pause(*, kind: str, subject_id: object = "") -> None:
    """A running job stops when it next reports progress. `enqueue` resumes it."""
    unfinished = Job.objects.filter(kind=kind, subject_id=str(subject_id), state__in=[State.QUEUED, State.RUNNING])
    unfinished.update(state=State.PAUSED, again=False)


def claim_queued(*, job_id: int) -> Job | None:
    """None for a message that is a duplicate, or is out of date. A long queue has many, and they take no lock."""
    due = Job.objects.filter(id=job_id, state=State.QUEUED, due_at__lte=timezone.now())
    if not due.exists():
        return None
    with transaction.atomic():
        job = due.select_for_update().first()
        return _lease(job) if job else None


@transaction.atomic
def claim_now(*, kind: str, subject_id: object) -> Job | None:
    """Take the job whatever its state; None while a living process has it."""
    job = _locked(kind, subject_id)
    return None if job.lease and is_alive(job.holder, job.renewed_at) else _lease(_change(job, **AFRESH))


def renew(*, job: Job, **progress: Any) -> bool:
    """Whether the holder should go on. A lone statement holds no lock while this thread waits for the interpreter."""
    ours = Job.objects.filter(id=job.id, lease=job.lease)
    ours.update(renewed_at=timezone.now(), **progress)
    return ours.filter(state=State.RUNNING).exists()


@transaction.atomic
def release(*, job: Job, state: str, error: str = "", delay: float = 0, counts: bool = True) -> None:
    """End the lease, if it is still this one. An attempt that was politely interrupted does not count."""
    current = Job.objects.select_for_update().filter(id=job.id, lease=job.lease).first()
    if current is None:
        return
    if current.state == State.PAUSED and state != State.DONE:
        state = State.PAUSED
    elif current.again and state in (State.DONE, State.FAILED):
        state, current.attempts = State.QUEUED, 0
    attempts = current.attempts if counts else max(0, current.attempts - 1)
    _change(current, state=state, error=error, attempts=attempts, lease="", again=False, finished_at=timezone.now())
    if state == State.QUEUED:
        _queue(current, delay)


@transaction.atomic
def abandon(*, job: Job, error: str) -> None:
    """Fail a job that nobody has started."""
    unchanged = Job.objects.filter(id=job.id, state=State.QUEUED, due_at=job.due_at)
    unchanged.update(state=State.FAILED, error=error, finished_at=timezone.now())


@transaction.atomic
def skip_first_run(*, kind: str) -> None:
    now = timezone.now()
    Job.objects.get_or_create(
        kind=kind, subject_id="", defaults={"state": State.DONE, "due_at": now, "finished_at": now}
    )


def _locked(kind: str, subject_id: object) -> Job:
    jobs = Job.objects.select_for_update()
    return jobs.get_or_create(kind=kind, subject_id=str(subject_id), defaults={"due_at": timezone.now()})[0]


def _queue(job: Job, delay: float = 0) -> Job:
    now = timezone.now()
    sending = dispatch.is_connected() and not delay
    if sending:
        transaction.on_commit(partial(dispatch.send, job), robust=True)
    return _change(job, state=State.QUEUED, due_at=now + timedelta(seconds=delay), sent_at=now if sending else None)


def _lease(job: Job) -> Job:
    now = timezone.now()
    lease = {"lease": uuid4().hex, "holder": this_process(), "renewed_at": now}
    return _change(job, state=State.RUNNING, attempts=job.attempts + 1, again=False, started_at=now, error="", **lease)


def _change(job: Job, **fields: Any) -> Job:
    for name, value in fields.items():
        setattr(job, name, value)
    job.save(update_fields=fields)
    return job
