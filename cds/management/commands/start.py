import sys
from argparse import ArgumentParser
from math import ceil
from pathlib import Path
from typing import Any

from django.db import connection

from cds import command
from cds.jobs import BULK, QUESTIONS
from cds.library.parallel import available_cores
from cds.logs import log_as_service
from cds.services import site
from cds.services.supervisor import Child, supervise
from cds.setup import set_up

MOST_SITES = 4  # by default; each holds its own models in memory
THREADS_IN_ALL = 48  # each keeps a database connection, and PostgreSQL allows 100 by default


class Command(command.Command):
    help = "Run the site, its workers and the scheduler until Ctrl-C. Sets the site up first if need be."
    needs_database = False  # a port in use is reported before a long set-up, not after

    def add_arguments(self, parser: ArgumentParser) -> None:
        site.add_address_options(parser)
        parser.add_argument("--demo", action="store_true", help="a small built-in library, and no access to NLM")
        parser.add_argument(
            "--sites",
            type=command.positive,
            default=min(available_cores(), MOST_SITES),
            metavar="N",
            help=f"web server processes (default: one a core, up to {MOST_SITES})",
        )

    def handle(self, *args: Any, host: str, port: int, sites: int, **options: Any) -> None:
        with site.bind(host, port) as listener:
            set_up()
            connection.close()
            log_as_service("supervisor")
            curbside = [sys.executable, str(Path(sys.argv[0]).resolve())]
            threads = min(site.THREADS, ceil(THREADS_IN_ALL / sites))
            serve = [*curbside, "serve", "--socket", str(listener.fileno()), "--threads", str(threads)]
            children = [
                *(Child("site", serve, [listener.fileno()]) for _ in range(sites)),
                Child("question worker", [*curbside, "worker", QUESTIONS]),
                Child("bulk worker", [*curbside, "worker", BULK]),
                Child("scheduler", [*curbside, "scheduler"]),
            ]
            supervise(children, lambda: self._announce(site.address_of(listener)))

    def _announce(self, address: str) -> None:
        self.stdout.write(f"Curbside is ready at {address} (Ctrl-C stops it)")
        self.stdout.flush()
