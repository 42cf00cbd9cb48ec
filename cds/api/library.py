from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from ninja import Router
from ninja.errors import HttpError

from cds.api.replies import replies, reply
from cds.library.models import Record
from cds.library.store import StoredLibrary
from retrieval.citation import Standing, is_pmid

router = Router(tags=["Library"])


@dataclass
class StoredRecord:
    """If `demo`, the abstract is a model-written summary and not the authors' own."""

    pmid: str
    title: str
    abstract: str
    year: int | None
    doi: str | None
    retracted: bool
    standing: Standing
    journal: str | None
    authors: list[str]
    demo: bool


@dataclass
class LibraryStatus:
    citations: int


@router.get("/citations/{pmid}", response=replies(StoredRecord), operation_id="citation")
def citation(request: HttpRequest, pmid: str) -> HttpResponse:
    """One stored record."""
    found = StoredLibrary().citations([pmid]).get(pmid) if is_pmid(pmid) else None
    if found is None:
        raise HttpError(404, "The library has no record with this PMID.")
    return reply(
        StoredRecord(
            pmid=found.pmid,
            title=found.title,
            abstract=found.abstract,
            year=found.year,
            doi=found.doi,
            retracted=found.standing == Standing.RETRACTED,
            standing=found.standing,
            journal=found.journal or None,
            authors=[*found.authors, *found.group_authors],
            demo=found.demo,
        )
    )


@router.get("/status", response=replies(LibraryStatus), operation_id="status")
def status(request: HttpRequest) -> HttpResponse:
    """How many records the library holds."""
    return reply(LibraryStatus(Record.objects.count()))
