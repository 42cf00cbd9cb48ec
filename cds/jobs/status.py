"""A job as pages and commands show it."""

from datetime import timedelta

import msgspec
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from cds.jobs.holders import LEASE
from cds.jobs.models import Job
from cds.jobs.registry import QUESTIONS, kinds
from medtext.message import Message

LONGEST_WAIT_FOR_A_QUESTION = timedelta(minutes=2)
NO_WORKER = gettext_noop("No worker was free to do this. Try again; if it goes on, tell the site's operator.")


class JobStatus(msgspec.Struct, frozen=True):
    state: str  # a Job.State
    note: Message | None
    done: int
    total: int | None
    rate: float | None  # a second
    error: str  # why it failed, or why it is being tried again

    @property
    def active(self) -> bool:
        return self.state in (Job.State.QUEUED, Job.State.RUNNING)

    @property
    def seconds_left(self) -> int | None:
        return round(max(0, self.total - self.done) / self.rate) if self.rate and self.total else None

    @property
    def line(self) -> str:
        """Stage, count, rate and time left."""
        parts = [gettext(self.note.text) % self.note.values] if self.note else []
        if self.total or self.done:
            parts.append(f"{self.done:,} / {self.total:,}" if self.total else f"{self.done:,}")
        if self.state == Job.State.RUNNING and self.rate and self.done != self.total:
            parts.append(gettext("%(rate)s a second") % {"rate": f"{self.rate:,.{0 if self.rate > 10 else 2}f}"})
            if self.seconds_left is not None:
                parts.append(gettext("%(time)s left") % {"time": timedelta(seconds=self.seconds_left)})
        return " · ".join(parts)

    @property
    def summary(self) -> str:
        unfinished = self.state != Job.State.DONE
        return " · ".join(filter(None, [str(Job.State(self.state).label), self.line if unfinished else "", self.error]))


def job_status(*, kind: str, subject_id: object = "") -> JobStatus | None:
    job = Job.objects.filter(kind=kind, subject_id=str(subject_id)).first()
    return status_of(job) if job else None


def status_of(job: Job) -> JobStatus:
    """A forsaken question is reported as failed even if the sweeper is down too, so that no page spins for ever."""
    state, error = (Job.State.FAILED, NO_WORKER) if is_forsaken(job) else (job.state, job.error)
    note = msgspec.convert(job.note, Message) if job.note else None
    return JobStatus(state, note, job.done, job.total, job.rate, gettext(error) if error else "")


def is_forsaken(job: Job) -> bool:
    if job.state == Job.State.QUEUED:
        waited = timezone.now() - job.due_at
    elif job.state == Job.State.RUNNING and job.renewed_at:
        waited = timezone.now() - job.renewed_at - LEASE
    else:
        return False
    return waited > LONGEST_WAIT_FOR_A_QUESTION and job.kind in kinds() and kinds()[job.kind].queue == QUESTIONS
