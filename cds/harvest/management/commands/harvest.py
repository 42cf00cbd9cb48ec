from argparse import ArgumentParser
from typing import Any

from cds.harvest.actions import follow_topic
from cds.harvest.models import Topic
from cds.harvest.queries import heading_query, tidy_query
from cds.harvest.terminal import SCHEDULES, SourceCommand
from medtext.errors import CurbsideError


class Command(SourceCommand):
    help = "Store every PubMed record that matches a query. Run again, it resumes or catches up."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("query", nargs="?", default="", metavar="QUERY", help="in PubMed's syntax")
        parser.add_argument("--mesh", action="store_true", help="QUERY is a MeSH heading")
        super().add_arguments(parser)

    def handle(self, *args: Any, query: str, mesh: bool, **options: Any) -> None:
        if options["list"]:
            self.show(Topic.objects.order_by("id"))
            return
        query = heading_query(query) if mesh else tidy_query(query)
        if options["pause"] and not Topic.objects.filter(query=query).exists():
            raise CurbsideError("No topic has that query. `curbside harvest --list` shows them.")
        self.act_on(follow_topic(query=query, every_days=SCHEDULES.get(options["every"])), options)
