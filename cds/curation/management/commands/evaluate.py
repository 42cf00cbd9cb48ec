import json
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import CommandParser

from cds import command
from cds.command import printable
from cds.curation.history import counted
from cds.curation.judge.report import Condition, Report, compare_rankers, written_p
from cds.curation.judge.trec import read_qrels, read_runs
from evidence.evaluation import MAIN_MEASURE, MEASURES
from medtext.errors import CurbsideError

BAR = 20


class Command(command.Command):
    help = "Compare TREC runs against qrels, strictly (grade 2 or A) and softly (grade 1 or B too)."
    needs_database = needs_models = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("qrels", type=Path, help="lines of QUESTION 0 PMID GRADE")
        parser.add_argument("run", type=Path, nargs="+", help="lines of QUESTION Q0 PMID RANK SCORE TAG")
        parser.add_argument("--baseline", metavar="TAG", help="the run to test the others against (bm25, or the first)")
        parser.add_argument("--measure", choices=MEASURES, default=MAIN_MEASURE, help="for the order, the chart and p")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *, qrels: Path, run: list[Path], baseline: str | None, measure: str, **options: Any) -> None:
        judgments, runs = read_qrels(qrels), read_runs(run)
        for tag, one in runs.items():
            if len(missing := judgments.keys() - one.keys()) == len(judgments):
                raise CurbsideError(f"The run “{printable(tag)}” has none of the questions of {qrels}.")
            if missing:
                self.stderr.write(f"{printable(tag)} lacks {counted(len(missing), 'judged question')}, scored as 0.")
        report = compare_rankers(runs, judgments, baseline, measure)
        if options["json"]:
            self.stdout.write(json.dumps(msgspec.to_builtins(report)))
            return
        for condition in report.conditions:
            self._print(condition, report)
        self.stdout.write(
            f"{counted(report.questions, 'question')}. p is Wilcoxon's signed-rank test on {measure} against "
            f"{printable(report.baseline)}.\n* differs from it at p < 0.05, after Holm's correction for several runs."
        )

    def _print(self, condition: Condition, report: Report) -> None:
        self.stdout.write(f"{condition.name.capitalize()}: {condition.meaning} ({condition.relevant:,} citations)")
        if not condition.relevant:
            self.stdout.write("No citation has so high a grade.\n\n")
            return
        width = max(map(len, condition.scores))
        self.stdout.write(f"{'':{width}}{''.join(f'{name:>8} ' for name in MEASURES)}{'p':>9}  {report.measure}")
        for tag, scores in condition.scores.items():
            cells = "".join(f"{score.mean:8.3f}{'*' if score.significant else ' '}" for score in scores.values())
            main = scores[report.measure]
            self.stdout.write(f"{printable(tag):{width}}{cells}{written_p(main.p):>9}  {'#' * round(BAR * main.mean)}")
        self.stdout.write("")
