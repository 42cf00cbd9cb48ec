"""Telling a worker that a job is waiting. A message may be lost or doubled: the row is the truth."""

import logging
from typing import TYPE_CHECKING

from cds.jobs.models import Job
from cds.jobs.registry import kinds

if TYPE_CHECKING:
    from celery import Celery

log = logging.getLogger(__name__)
_app: "Celery | None" = None


def connect() -> None:
    """Only the long-running parts send messages. Commands spare themselves Celery, and the sweeper sends theirs."""
    global _app
    from cds.celery import app

    _app = app


def is_connected() -> bool:
    return _app is not None


def send(job: Job) -> bool:
    assert _app is not None
    try:
        _app.send_task("run_job", [job.id], queue=kinds()[job.kind].queue)
    except Exception as error:  # each transport has errors of its own
        log.warning("The broker did not take a message: %s", error, extra={"job": job.id})
        Job.objects.filter(id=job.id).update(sent_at=None)
        return False
    return True
