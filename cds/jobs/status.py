"""A job as pages and commands show it."""

from collections.abc import Iterable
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
    return job_statuses([(kind, subject_id)])[0]


def job_statuses(kinds_and_subjects: Iterable[tuple[str, object]]) -> list[JobStatus | None]:
    """In the same order, by one query."""
    keys = [(kind, str(subject_id)) for kind, subject_id in kinds_and_subjects]
    jobs = Job.objects.filter(kind__in={key[0] for key in keys}, subject_id__in={key[1] for key in keys})
    found = {(job.kind, job.subject_id): status_of(job) for job in jobs}
    return list(map(found.get, keys))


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
