from typing import Any

from django.core.management.base import CommandParser

from cds import command
from cds.library.actions import read_pending, rebuild_index
from cds.library.models import Record
from cds.library.progress import progress_bar
from cds.library.reading import default_readers, unread


class Command(command.Command):
    help = "Rebuild the search index from the database. The old one answers until the new one is whole."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--read", action="store_true", help="first read every record that is waiting for a worker")
        parser.add_argument("--processes", type=command.positive, metavar="N", help="how many cores to read with")

    def handle(self, *, read: bool, processes: int | None, **options: Any) -> None:
        if read:
            with progress_bar("Reading", unread().count()) as advance:
                read_pending(processes=processes or default_readers(), on_progress=advance)
        with progress_bar("Indexing", Record.objects.count()) as advance:
            count = rebuild_index(on_progress=advance)
        self.stdout.write(f"Rebuilt the index from {count:,} records.")
