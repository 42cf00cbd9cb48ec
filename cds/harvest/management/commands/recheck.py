from argparse import ArgumentParser
from typing import Any

from cds.harvest.tasks import EVERYTHING, RECHECK
from cds.harvest.terminal import FetchingCommand


class Command(FetchingCommand):
    help = "Ask PubMed whether stored records were retracted, revised or deleted. A running site does this daily."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--all", action="store_true", help="every record, not only those that are due")
        super().add_arguments(parser)

    def handle(self, *args: Any, defer: bool, **options: Any) -> None:
        self.run_here(RECHECK, EVERYTHING if options["all"] else "", defer=defer)
