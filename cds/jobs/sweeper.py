"""The scheduler's round: take back what dead processes held, start what is due, send what was lost."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from cds.jobs import actions, dispatch
from cds.jobs.holders import is_alive
from cds.jobs.models import Job
from cds.jobs.registry import kinds
from cds.jobs.runner import retry_or_fail
from cds.jobs.status import NO_WORKER, is_forsaken

log = logging.getLogger(__name__)

SOONEST_RESEND = timedelta(seconds=3)
LATEST_RESEND = timedelta(minutes=2)
WORKER_DIED = gettext_noop("The process that was doing this stopped unexpectedly.")


def sweep() -> None:
    reclaim_lapsed()
    enqueue_periodic()
    send_waiting()


def reclaim_lapsed() -> None:
    for job in Job.objects.filter(state__in=[Job.State.RUNNING, Job.State.PAUSED], kind__in=kinds()).exclude(lease=""):
        if not is_alive(job.holder, job.renewed_at):
            log.warning("Took back a job from a dead process", extra={"job": job.id, "kind": job.kind})
            retry_or_fail(job, kinds()[job.kind], WORKER_DIED)


def enqueue_periodic() -> None:
    periods = {name: timedelta(seconds=kind.every) for name, kind in kinds().items() if kind.every}
    last = {job.kind: job for job in Job.objects.filter(kind__in=periods)}
    for name, period in periods.items():
        job = last.get(name)
        ended = job.finished_at if job and job.state in (Job.State.DONE, Job.State.FAILED) else None
        if job is None and not kinds()[name].at_once:
            actions.skip_first_run(kind=name)
        elif job is None or (ended and timezone.now() - ended >= period):
            actions.enqueue(kind=name)


def send_waiting() -> None:
    now, broker_is_up = timezone.now(), dispatch.is_connected()
    for job in Job.objects.filter(state=Job.State.QUEUED, due_at__lte=now, kind__in=kinds()).order_by("due_at"):
        if is_forsaken(job):
            actions.abandon(job=job, error=NO_WORKER)
        elif broker_is_up and now >= _next_sending(job):
            Job.objects.filter(id=job.id).update(sent_at=now)
            broker_is_up = dispatch.send(job)


def _next_sending(job: Job) -> datetime:
    """The gap between repeats doubles, so that a long queue is not flooded with duplicates."""
    if job.sent_at is None:
        return job.due_at
    return job.sent_at + min(max(job.sent_at - job.due_at, SOONEST_RESEND), LATEST_RESEND)


@transaction.atomic
def forget_sending() -> None:
    """A worker that has just connected may have missed any message."""
    Job.objects.filter(state=Job.State.QUEUED).update(sent_at=None)
