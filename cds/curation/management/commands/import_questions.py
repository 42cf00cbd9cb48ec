from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from cds import command
from cds.command import printable
from cds.curation.exchange.files import read_bytes
from cds.curation.exchange.importing import BAD, import_questions, plan_import, summary_of
from cds.curation.exchange.reading import LARGEST_MEGABYTES, read_questions
from cds.curation.history import counted
from medtext.errors import CurbsideError


class Command(command.Command):
    help = "Add labelled questions from NLM's XML, CSV or JSON Lines. One bad row stops them all."
    needs_models = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--preview", action="store_true", help="list what would happen, and store nothing")
        parser.add_argument("--keep-unknown", action="store_true", help="take rows with an unknown code as unlabelled")
        parser.add_argument("--for-training", action="store_true", help="the questions hold no patient details")

    def handle(self, *, file: Path, preview: bool, keep_unknown: bool, for_training: bool, **options: Any) -> None:
        rows = read_questions(read_bytes(file, LARGEST_MEGABYTES))
        steps = plan_import(rows, keep_unknown=keep_unknown)
        for step in steps:
            if step.outcome == BAD:
                self.stderr.write(printable(f"{step.where}: {step.problem}"))
            elif preview:
                cells = (step.outcome, step.row.source_id, step.row.code, step.row.text)
                self.stdout.write("\t".join(map(printable, cells)))
        if bad := [step for step in steps if step.outcome == BAD]:
            hint = " --keep-unknown takes unknown codes as unlabelled." * any(one.row.has_unknown_code for one in bad)
            raise CurbsideError(f"Nothing was imported, because of {counted(len(bad), 'bad row')}.{hint}")
        if not any(row.written_code for row in rows):
            self.stderr.write("No row has a code. If the file has labels, call their column “code”.")
        if not preview:
            name = printable(file.name)
            steps = import_questions(
                user=None, name=name, rows=rows, keep_unknown=keep_unknown, for_training=for_training
            )
        self.stdout.write(f"{'Would import' if preview else 'Imported'} {summary_of(steps)}.")
