from __future__ import annotations

from typing import TYPE_CHECKING

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from cds.library.models import Record
from cds.library.rows import decode_citation
from cds.library.storing import delete_citations
from retrieval.citation import Citation, is_pmid
from retrieval.index import IndexUnavailable
from retrieval.query import AllOf, Words

if TYPE_CHECKING:
    Base = admin.ModelAdmin[Record]
else:
    Base = admin.ModelAdmin

MOST_WORDS, MOST_FOUND = 200, 500


def _citation(record: Record) -> Citation:
    return decode_citation(record.citation)


def _holding(request: HttpRequest, words: list[str]) -> tuple[str, ...]:
    from cds.library.store import StoredLibrary  # every command loads this module, and few need the reader's types

    try:
        hits = StoredLibrary().search(AllOf(tuple(map(Words, words))), MOST_FOUND)
    except IndexUnavailable as error:
        messages.error(request, str(error))
        return ()
    if hits.count > MOST_FOUND:
        messages.info(request, f"{hits.count:,} records have these words. The {MOST_FOUND} best matches are listed.")
    return hits.pmids


@admin.register(Record)
class RecordAdmin(Base):
    """Records can be looked at and removed, never edited: answers quote them as their authors' words."""

    list_display = ["pmid", "title", "source", "standing", "is_read", "checked_at"]
    list_filter = ["standing"]
    fields = ["pmid", "title", "source", "abstract", "standing", "is_read", "checked_at"]
    search_fields = ["pmid"]
    ordering = ["-pmid"]
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    @admin.display(description=_("title"))
    def title(self, record: Record) -> str:
        return _citation(record).title

    @admin.display(description=_("source"))
    def source(self, record: Record) -> str:
        citation = _citation(record)
        return f"{citation.journal} {citation.date}"

    @admin.display(description=_("abstract"))
    def abstract(self, record: Record) -> str:
        return _citation(record).abstract

    @admin.display(description=_("read"), boolean=True)
    def is_read(self, record: Record) -> bool:
        return record.reading is not None

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Record], search_term: str
    ) -> tuple[QuerySet[Record], bool]:
        words = search_term.replace(",", " ").split()[:MOST_WORDS]
        if not words:
            return queryset, False
        are_pmids = all(is_pmid(word) or word.upper().rstrip(":") == "PMID" for word in words)
        return queryset.filter(pmid__in=filter(is_pmid, words) if are_pmids else _holding(request, words)), False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Record | None = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Record) -> None:
        self.delete_queryset(request, Record.objects.filter(pmid=obj.pmid))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Record]) -> None:
        delete_citations(pmids=map(str, queryset.values_list("pmid", flat=True)))
