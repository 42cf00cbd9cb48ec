import textwrap
from json import dumps
from typing import Any

import msgspec
from django.core.management.base import CommandParser

from cds import command
from cds.library import rows
from medtext.errors import CurbsideError
from retrieval.citation import Citation, Standing, is_pmid


class Command(command.Command):
    help = "Print one stored record."
    needs_models = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("pmid", metavar="PMID")
        parser.add_argument("--json", action="store_true")

    def handle(self, *, pmid: str, json: bool, **options: Any) -> None:
        if not is_pmid(pmid):
            raise CurbsideError("A PMID is a number, such as 29768149.")
        citation = rows.citations([pmid]).get(pmid)
        if citation is None:
            raise CurbsideError(f"PMID {pmid} is not in the library.")
        self.stdout.write(dumps(_fields(citation)) if json else _text(citation))


def _fields(citation: Citation) -> dict[str, object]:
    """Every field, with null for what is unknown and parts by name."""
    fields = {
        name: [_named(part) for part in value] if isinstance(value, tuple) else None if value == "" else value
        for name, value in msgspec.structs.asdict(citation).items()
    }
    retracted = citation.standing == Standing.RETRACTED
    return fields | {"title": citation.title, "abstract": citation.abstract, "retracted": retracted}


def _named(part: object) -> object:
    return msgspec.structs.asdict(part) if isinstance(part, msgspec.Struct) else part


def _text(citation: Citation) -> str:
    source = (citation.journal, citation.date, f"PMID {citation.pmid}", citation.doi and f"doi:{citation.doi}")
    paragraphs = [
        "" if citation.standing == Standing.SOUND else f"[{citation.standing.upper()}]",
        citation.title,
        ", ".join(citation.authors + citation.group_authors),
        " · ".join(filter(None, source)),
        "Model-written demo summary, not the authors' abstract:" if citation.demo else "",
        *citation.paragraphs,
    ]
    return "\n\n".join(textwrap.fill(paragraph, 100) for paragraph in paragraphs if paragraph)
