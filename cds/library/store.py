"""The site's library, as the pipeline sees it."""

from collections.abc import Collection, Sequence

from cds.library import rows
from cds.library.backend import search_index
from cds.library.indexing import PATIENCE_SECONDS, index_pending
from cds.library.models import Record
from cds.library.reading import reader_version
from cds.library.storing import store_citations, store_readings
from evidence.reading import Study
from retrieval.citation import Citation
from retrieval.index import Hits, IndexMissing
from retrieval.query import Query

# A lost index of up to this many records is rebuilt within the question; a larger one by the worker or `reindex`.
REBUILT_AT_ONCE = 100_000


class StoredLibrary:
    """An `evidence.library.Library`. It holds no state, so it is never stale."""

    def search(self, query: Query, limit: int) -> Hits:
        try:
            return search_index().search(query, limit)
        except IndexMissing:
            size = Record.objects.all()[: REBUILT_AT_ONCE + 1].count()
            if not size:
                return Hits(0, ())
            if size > REBUILT_AT_ONCE:
                raise
        index_pending(wait=PATIENCE_SECONDS, seconds=0)
        return search_index().search(query, limit)

    def studies(self, pmids: Collection[str]) -> dict[str, Study]:
        return rows.studies(pmids, reader_version())

    def citations(self, pmids: Collection[str]) -> dict[str, Citation]:
        return rows.citations(pmids)

    def add(self, citations: Sequence[Citation]) -> None:
        if citations:
            store_citations(citations=citations, checked=True)

    def keep(self, studies: Sequence[Study]) -> None:
        if studies:
            store_readings(studies=studies, reader_version=reader_version())
