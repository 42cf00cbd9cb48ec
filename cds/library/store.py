"""The site's library, as the pipeline sees it."""

import logging
from collections.abc import Collection, Sequence

from django.utils import timezone

from cds.library import rows
from cds.library.backend import search_index
from cds.library.indexing import make_searchable
from cds.library.models import FRESH_ENOUGH, Record
from cds.library.reading import reader_version
from cds.library.storing import store_citations, store_readings
from evidence.reading import Study
from retrieval.citation import Citation, is_pmid
from retrieval.index import Hits, IndexMissing, IndexUnavailable
from retrieval.query import Query

logger = logging.getLogger(__name__)


class StoredLibrary:
    """An `evidence.library.Library`. It holds no state, so it is never stale."""

    def search(self, query: Query, limit: int) -> Hits:
        try:
            return search_index().search(query, limit)
        except IndexMissing:
            if not Record.objects.exists():
                return Hits(0, ())
        except IndexUnavailable as error:
            logger.warning("%s", error)  # the answer says only that the library could not be searched
            raise
        make_searchable()
        return search_index().search(query, limit)

    def studies(self, pmids: Collection[str]) -> dict[str, Study]:
        return rows.studies(pmids, reader_version())

    def citations(self, pmids: Collection[str]) -> dict[str, Citation]:
        return rows.citations(pmids)

    def fresh(self, pmids: Collection[str]) -> set[str]:
        since = timezone.now() - FRESH_ENOUGH
        held = Record.objects.filter(pmid__in=list(filter(is_pmid, pmids))).values_list("pmid", "checked_at")
        return {str(pmid) for pmid, checked_at in held if checked_at and checked_at >= since}

    def add(self, citations: Sequence[Citation]) -> None:
        if citations:
            store_citations(citations=citations, checked=True)

    def keep(self, studies: Sequence[Study]) -> None:
        if studies:
            store_readings(studies=studies, reader_version=reader_version())
