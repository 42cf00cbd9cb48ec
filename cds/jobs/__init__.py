"""Background work. A job is a leased database row, and the broker's messages carry only its id.

    @job("harvest", BULK)                       # in an app's tasks.py
    def harvest(subject_id: str, progress: Progress) -> None: ...

A job may be cut off anywhere and run again, so it must be safe to repeat.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cds.jobs.registry import BULK, QUESTIONS, Progress, job, periodic

if TYPE_CHECKING:
    from cds.jobs.actions import enqueue, pause
    from cds.jobs.inline import run_now
    from cds.jobs.status import JobStatus, job_status, job_statuses

__all__ = [
    "BULK",
    "QUESTIONS",
    "JobStatus",
    "Progress",
    "enqueue",
    "job",
    "job_status",
    "job_statuses",
    "pause",
    "periodic",
    "run_now",
]

# Django imports this package before models can be loaded.
_NEED_MODELS = {
    "enqueue": "actions",
    "pause": "actions",
    "run_now": "inline",
    "JobStatus": "status",
    "job_status": "status",
    "job_statuses": "status",
}


def __getattr__(name: str) -> Any:
    if name not in _NEED_MODELS:
        raise AttributeError(name)
    return getattr(import_module(f"cds.jobs.{_NEED_MODELS[name]}"), name)
