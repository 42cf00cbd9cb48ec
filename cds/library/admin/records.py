from __future__ import annotations

from typing import TYPE_CHECKING

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from cds.library.models import Record
from cds.library.rows import decode_citation
from cds.library.storing import delete_citations
from retrieval.citation import Citation, is_pmid

if TYPE_CHECKING:
    Base = admin.ModelAdmin[Record]
else:
    Base = admin.ModelAdmin


def _citation(record: Record) -> Citation:
    return decode_citation(record.citation)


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
        pmids = list(filter(is_pmid, search_term.replace(",", " ").split()))
        return (queryset.filter(pmid__in=pmids) if search_term else queryset), False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Record | None = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Record) -> None:
        self.delete_queryset(request, Record.objects.filter(pmid=obj.pmid))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Record]) -> None:
        delete_citations(pmids=map(str, queryset.values_list("pmid", flat=True)))
