"""The scheduler. What is due is kept in the database, so a restart or a second scheduler does no harm."""

import logging
import time
from functools import partial

from django.db import Error, connection

from cds.jobs.holders import heartbeat, report_presence
from cds.jobs.sweeper import sweep
from cds.services import lifecycle

log = logging.getLogger(__name__)

SCHEDULER = "scheduler"
ROUND_SECONDS = 1.0


def schedule() -> None:
    lifecycle.begin(SCHEDULER)
    report_presence(part=SCHEDULER)
    lifecycle.announce_ready()
    with heartbeat(partial(report_presence, part=SCHEDULER)):
        while True:
            try:
                sweep()
            except Error as error:
                log.warning("The database is away: %s", error)
                connection.close()
            time.sleep(ROUND_SECONDS)
