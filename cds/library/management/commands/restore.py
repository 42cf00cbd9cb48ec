from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from cds import command
from cds.library.actions import rebuild_index
from cds.library.backup import restore
from cds.library.models import Record
from cds.library.progress import progress_bar
from medtext.errors import CurbsideError
from retrieval.index import IndexUnavailable


class Command(command.Command):
    help = "Fill the site from a backup, and rebuild the index. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="erase the data that the site holds now")

    def handle(self, *, path: Path, replace: bool, **options: Any) -> None:
        with progress_bar("Restoring", path.stat().st_size) as advance:
            restore(path=path, replace=replace, on_progress=advance)
        count = Record.objects.count()
        self.stdout.write(f"Restored {path}, with {count:,} records.")
        try:
            with progress_bar("Indexing", count) as advance:
                rebuild_index(on_progress=advance)
        except IndexUnavailable as error:
            raise CurbsideError(f"{error} The data is restored; run `curbside reindex` to search it.") from error
