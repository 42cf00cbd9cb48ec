"""What the harvest, mirror and recheck commands share."""

import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from cds import command
from cds.harvest.fetching import Outcome
from cds.harvest.models import Source
from cds.jobs import JobStatus, enqueue, job_status, pause, run_now
from cds.library.actions import index_pending, read_pending
from cds.library.progress import progress_bar
from cds.library.reading import default_readers, unread, unread_among
from medtext.errors import CurbsideError

SCHEDULES = {"never": 0, "day": 1, "week": 7, "month": 30}
LINE_EVERY_SECONDS = 5


class FetchingCommand(command.Command):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--defer", action="store_true", help="make them searchable now; a worker reads them later")

    def run_here(self, kind: str, subject_id: object, *, defer: bool) -> None:
        with _watching() as watch:
            outcome: Outcome = run_now(kind=kind, subject_id=subject_id, watch=watch)
        self.stdout.write(outcome.report)
        index_pending()
        pmids = outcome.pmids
        if not defer and (waiting := unread().count() if pmids is None else sum(1 for _ in unread_among(pmids))):
            with progress_bar(f"Reading {waiting:,} records", waiting) as advance:
                read_pending(pmids=pmids, processes=default_readers(), on_progress=advance)
        if outcome.shortfall:
            raise CurbsideError(outcome.shortfall)


class SourceCommand(FetchingCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--every", choices=SCHEDULES, help="have the running site repeat it")
        instead = parser.add_mutually_exclusive_group()
        instead.add_argument("--background", action="store_true", help="start or resume it on a worker, and return")
        instead.add_argument("--pause", action="store_true", help="pause it, wherever it is running")
        instead.add_argument("--list", action="store_true", help="show each one's progress and last result")

    def act_on(self, source: Source, options: dict[str, Any]) -> None:
        if options["pause"]:
            pause(kind=source.JOB, subject_id=source.pk)
        elif options["background"]:
            enqueue(kind=source.JOB, subject_id=source.pk)
        else:
            self.run_here(source.JOB, source.pk, defer=options["defer"])
            return
        self.show([source])

    def show(self, sources: Iterable[Source]) -> None:
        for source in sources:
            status = job_status(kind=source.JOB, subject_id=source.pk)
            lines = [f"{source} ({source.get_every_days_display().lower()})", status.summary if status else ""]
            self.stdout.write("\n  ".join(filter(None, [*lines, source.report])))


@contextmanager
def _watching() -> Iterator[Callable[[JobStatus], None]]:
    """A bar in a terminal; elsewhere a line now and then."""
    console, printed_at = Console(stderr=True, soft_wrap=True), 0.0
    columns = (BarColumn(20), TextColumn("{task.description}", markup=False))
    with Progress(*columns, console=console, redirect_stdout=False, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=None)

        def watch(status: JobStatus) -> None:
            nonlocal printed_at
            bar.update(task, description=status.line, completed=status.done, total=status.total)
            if bar.disable and (time.monotonic() - printed_at > LINE_EVERY_SECONDS or status.done == status.total):
                printed_at = time.monotonic()
                console.out(status.line)

        yield watch
