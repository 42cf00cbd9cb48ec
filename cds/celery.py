"""The Celery application. Its one task runs the job whose id it is given."""

import logging
import os
import ssl

from celery import Celery
from django.conf import settings
from django.db import Error, close_old_connections

from cds.jobs.runner import run_queued

log = logging.getLogger(__name__)

# Celery's Django fix-up would put the working folder on the import path and reconnect to the database for each task.
app = Celery("curbside", fixups=[])
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,  # a request never waits for a broker that is away: the sweeper sends later
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_channel_error_retry=True,
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
)
if settings.CELERY_BROKER_URL:
    app.conf.update(
        broker_url=settings.CELERY_BROKER_URL,
        broker_transport_options={
            "global_keyprefix": "curbside:",
            "socket_connect_timeout": 2,
            "socket_timeout": 5,
            "socket_keepalive": True,
            "max_retries": 0,
        },
    )
    if settings.CELERY_BROKER_URL.startswith("rediss://"):  # left alone, Kombu would accept any certificate
        app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
else:
    os.environ.pop("CELERY_BROKER_URL", None)  # the demo ignores it, but Celery would read it for itself
    app.conf.update(
        broker_url="localhost",
        broker_transport="cds.jobs.folder_broker:Transport",
        broker_transport_options={"folder": str(settings.CURBSIDE_HOME / "queues")},
        # A polling worker acknowledges only between messages, so any limit would stall a burst for seconds.
        worker_prefetch_multiplier=0,
    )


@app.task(name="run_job")
def run_job(job_id: int) -> None:
    close_old_connections()
    try:
        run_queued(job_id)
    except Error as error:  # the row is as it was, so the sweeper will see to it
        log.warning("A job's state could not be saved: %s", error, extra={"job": job_id})
