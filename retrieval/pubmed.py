"""Searching PubMed and fetching its records."""

from collections.abc import Iterable

from medtext.batches import batched
from retrieval.citation import Citation
from retrieval.eutils import EUtilities, PubMedUnavailable
from retrieval.pubmed_replies import Fault, SearchResult, read_records, read_search

__all__ = ["FETCH_SIZE", "SEARCH_CAP", "PubMed", "PubMedUnavailable", "SearchResult"]

SEARCH_CAP = 9999  # no search gives more PMIDs than this, with or without paging
FETCH_SIZE = 500


class PubMed:
    """Safe to share between threads. Both methods raise `PubMedUnavailable`."""

    def __init__(self, eutils: EUtilities) -> None:
        self._eutils = eutils

    def search(self, term: str, limit: int = 20, *, ranked: bool = True) -> SearchResult:
        """One request. Best Match first; or, if not `ranked`, in whatever order is quickest."""
        form = {"term": term, "retmax": str(min(limit, SEARCH_CAP))} | ({"sort": "relevance"} if ranked else {})

        def read(body: bytes) -> SearchResult:
            result = read_search(body)
            if limit and result.count and not result.pmids:
                raise Fault("a count with no records")
            return result

        return self._eutils.call("esearch", form, read)

    def fetch(self, pmids: Iterable[str]) -> list[Citation]:
        """One request for each `FETCH_SIZE` records, in the order asked. A PMID that has no record is left out."""
        wanted = list(dict.fromkeys(pmids))
        found: dict[str, Citation] = {}
        for some in batched(wanted, FETCH_SIZE):
            records = self._eutils.call("efetch", {"id": ",".join(some)}, read_records)
            found.update({record.pmid: record for record in sorted(records, key=lambda record: record.version)})
        return [found[pmid] for pmid in wanted if pmid in found]
