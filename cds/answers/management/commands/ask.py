from argparse import ArgumentTypeError
from typing import Any

from django.core.management.base import CommandParser

from cds.answers import asking
from cds.answers.reports.answer import report_answer
from cds.answers.text_command import TextCommand
from cds.library.actions import make_searchable
from classifier.question import Corrections
from classifier.taxonomy import CODES
from evidence.rank import RANKERS
from evidence.search.options import AGE_GROUPS, SOURCES, Options, check_options
from retrieval.filters import DESIGN_NAMES


class Command(TextCommand):
    help = "Answer a clinical question with quoted, graded evidence."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        usual, option = Options(), parser.add_argument
        option("--source", choices=SOURCES, default=usual.source, help="auto is both; library uses no network")
        option("--limit", type=int, default=usual.limit, metavar="N", help="studies to list")
        option("--type", type=_ely_code, metavar="CODE", help="the Ely type of the main question, such as 2.1.2.1")
        option("--before", type=int, metavar="YEAR", help="answer as of this year, from nothing published after it")
        option("--since", type=int, metavar="YEAR", help="only what was published in this year or later")
        option(
            "--design",
            action="append",
            choices=list(DESIGN_NAMES),
            metavar="DESIGN",
            help="only these (repeatable): %(choices)s",
        )
        option("--age-group", choices=AGE_GROUPS, help="only studies of this age group")
        option("--trusted", action="store_true", help="only the site's trusted journals, or else MEDLINE's")
        option("--ranker", choices=list(RANKERS), default=usual.ranker, help="default: %(default)s")
        option("--query", default="", help="a PubMed query, sent as typed in place of the automatic ones")
        option("--confirm", action="append", metavar="WORD", help="let this held-back word go to PubMed (repeatable)")

    def handle(self, *args: Any, **options: Any) -> None:
        check_options(_ask("", options).options)
        # No worker may be running to index what was stored before, or what this fetches.
        make_searchable(wait=0)
        super().handle(*args, **options)
        make_searchable()

    def report(self, text: str, options: dict[str, Any]) -> object:
        return report_answer(asking.answer(_ask(text, options)))

    def display(self, text: str, options: dict[str, Any]) -> None:
        from cds.answers.terminal.answer import print_answer
        from cds.answers.terminal.screen import Screen, progress_line

        with progress_line() as progress:
            answer = asking.answer(_ask(text, options), progress)
        print_answer(Screen(self.stdout), answer)


def _ask(text: str, given: dict[str, Any]) -> asking.Ask:
    corrections = Corrections(
        types={0: given["type"]} if given["type"] else {}, confirmed=tuple(given["confirm"] or ())
    )
    options = Options(
        **{name: given[name] for name in ("source", "limit", "before", "since", "age_group", "trusted", "ranker")},
        designs=tuple(given["design"] or ()),
        pubmed_query=given["query"],
    )
    return asking.Ask(text, corrections, options)


def _ely_code(text: str) -> str:
    if text not in CODES:
        raise ArgumentTypeError("is not one of Ely's 64 codes; `curbside classify` shows the likeliest")
    return text
