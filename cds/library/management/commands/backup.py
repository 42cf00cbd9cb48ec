from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection

from cds import command
from cds.library.backup import back_up, row_count
from cds.library.progress import progress_bar
from medtext.errors import CurbsideError


class Command(command.Command):
    help = "Write all of the site's data to one file. The site may be running."
    needs_models = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="write over FILE if it exists")

    def handle(self, *, path: Path, replace: bool, **options: Any) -> None:
        if path.is_dir() or not path.parent.is_dir():
            raise CurbsideError(f"{path} must name a file in a folder that exists.")
        if path.exists() and not (replace and path.is_file()):
            raise CurbsideError(f"{path} already exists. Choose another name, or add --replace.")
        if path.resolve() in (Path(connection.settings_dict["NAME"]).resolve(), settings.CURBSIDE_HOME / "secret_key"):
            raise CurbsideError(f"{path} is part of the site itself. Choose another name.")
        with progress_bar("Backing up", row_count()) as advance:
            back_up(path=path, on_progress=advance)
        self.stdout.write(f"Wrote {path} ({path.stat().st_size / 2**20:,.1f} MB).")
