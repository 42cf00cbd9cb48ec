"""A Celery worker for one queue. Its jobs run in threads, which share one copy of the models."""

import os
import time
from functools import partial

from django.conf import settings

from cds import engine
from cds.jobs import actions, runner
from cds.jobs.holders import heartbeat, report_presence
from cds.jobs.models import Job
from cds.jobs.registry import BULK, QUESTIONS, kinds
from cds.jobs.sweeper import forget_sending
from cds.services import lifecycle

THREADS = {QUESTIONS: 8, BULK: 4}
POLL_SECONDS = {QUESTIONS: 0.02, BULK: 0.25}
BULK_NICENESS = 5
GRACE_SECONDS = 2.5


def work(queue: str, threads: int | None = None) -> None:
    from cds.celery import app

    lifecycle.begin(queue, _hand_back_jobs)
    kinds()
    if queue == QUESTIONS:
        engine.warm()
    lifecycle.settle_in()
    if not settings.CELERY_BROKER_URL:
        app.conf.broker_transport_options["polling_interval"] = POLL_SECONDS[queue]

    def ready(_consumer: object) -> None:
        if queue == BULK:
            os.nice(BULK_NICENESS)
        forget_sending()
        report_presence(part=queue)
        lifecycle.announce_ready()

    # The controller, unlike `celery worker`, leaves signals and logging to us.
    worker = app.WorkController(
        queues=[queue],
        pool="threads",
        concurrency=threads or THREADS[queue],
        ready_callback=ready,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    with heartbeat(partial(report_presence, part=queue)):
        worker.start()


def _hand_back_jobs() -> None:
    runner.stopping.set()
    give_up = time.monotonic() + GRACE_SECONDS
    while runner.running and time.monotonic() < give_up:
        time.sleep(0.05)
    for job in list(runner.running.values()):
        actions.release(job=job, state=Job.State.QUEUED, counts=False)
