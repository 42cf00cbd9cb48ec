from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from cds import command
from cds.curation.exchange.exporting import LABEL_FORMATS, exportable
from cds.curation.exchange.files import write_text
from cds.curation.history import counted
from medtext.errors import CurbsideError


class Command(command.Command):
    help = "Write the imported and the redacted questions, with their labels, as CSV or JSON Lines."
    needs_models = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a new file whose name ends in .csv or .jsonl")

    def handle(self, *, file: Path, **options: Any) -> None:
        if (written := LABEL_FORMATS.get(file.suffix.lower().lstrip("."))) is None:
            raise CurbsideError("The file's name must end in .csv or .jsonl.")
        write_text(file, written())
        self.stdout.write(f"Wrote {counted(exportable().count(), 'question')} to {file}.")
