from typing import Any

from django.core.management.base import CommandParser

from cds import command
from cds.command import printable
from cds.curation.judge.results import qrels_of, runs_of
from cds.curation.judge.trec import written_qrels, written_runs
from cds.curation.models import QuestionSet
from medtext.errors import CurbsideError


class Command(command.Command):
    help = "Print a judging set's judgments as TREC qrels. A is 2, B is 1 and C is 0."
    needs_models = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("set", help="its number or its name")
        parser.add_argument("--runs", action="store_true", help="print the rankers' runs instead")

    def handle(self, **options: Any) -> None:
        every = list(QuestionSet.objects.order_by("id"))
        found = [one for one in every if options["set"] == str(one.id)] or [
            one for one in every if options["set"] == one.name
        ]
        if len(found) != 1:
            listed = ", ".join(f"{one.id} ({printable(one.name)})" for one in every) or "none yet"
            raise CurbsideError(f"That names no one set. The sets are: {listed}.")
        if not (qrels := qrels_of(found[0])):
            raise CurbsideError("No question of that set is fully judged yet.")
        self.stdout.write(written_runs(runs_of(found[0])) if options["runs"] else written_qrels(qrels))
