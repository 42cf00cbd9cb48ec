from json import dumps
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection
from django.db.models import Count

from cds import command
from cds.library.indexing import index_is_current
from cds.library.models import Record, Unindexed
from cds.library.reading import unread
from retrieval.citation import Standing
from retrieval.index import IndexUnavailable


class Command(command.Command):
    help = "Print the state of the library."
    needs_models = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true")

    def handle(self, *, json: bool, **options: Any) -> None:
        counts = dict(Record.objects.values_list("standing").annotate(count=Count("*")))
        state = {
            "citations": sum(counts.values()),
            "retracted": counts.get(Standing.RETRACTED, 0),
            "not_evidence": sum(count for standing, count in counts.items() if not Standing(standing).is_evidence),
            "unread": unread().count(),
            "unindexed": Unindexed.objects.values("pmid").distinct().count(),
            "index": _index_state(bool(counts)),
            "search": "server" if settings.ELASTICSEARCH_URL else "embedded",
            "database": connection.vendor,
            "home": str(settings.CURBSIDE_HOME),
        }
        lines = (f"{name.replace('_', ' ').capitalize():<14}{value}" for name, value in state.items())
        self.stdout.write(dumps(state) if json else "\n".join(lines))


def _index_state(has_records: bool) -> str:
    try:
        return "ready" if index_is_current() or not has_records else "to be rebuilt"
    except IndexUnavailable:
        return "unreachable"
