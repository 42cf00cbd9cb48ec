"""Running a job in a command's own process, with no worker."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db import Error

from cds.failures import explain
from cds.jobs import actions
from cds.jobs.models import Job
from cds.jobs.runner import Interrupted, perform
from cds.jobs.status import JobStatus, job_status, status_of
from medtext.errors import CurbsideError


def run_now(*, kind: str, subject_id: object = "", watch: Callable[[JobStatus], None] = lambda status: None) -> Any:
    """Return what the job returns, or raise what it raises. If a worker has the job, wait for it first."""
    while (job := actions.claim_now(kind=kind, subject_id=subject_id)) is None:
        if status := job_status(kind=kind, subject_id=subject_id):
            watch(status)
        time.sleep(0.5)
    try:
        result = perform(job, lambda job: watch(status_of(job)))
    except Interrupted:
        actions.release(job=job, state=Job.State.QUEUED, counts=False)
        raise CurbsideError("This was paused or taken over from elsewhere. Run the command again to resume.") from None
    except KeyboardInterrupt:
        actions.release(job=job, state=Job.State.PAUSED)
        raise
    except Exception as error:
        with suppress(Error):  # the database may be the trouble; then the lease lapses with this process
            actions.release(job=job, state=Job.State.FAILED, error=explain(error))
        raise
    actions.release(job=job, state=Job.State.DONE)
    return result
