"""Every PMID that matches a search, although one request gives at most 9,999."""

from collections.abc import Callable
from datetime import date

from retrieval.pubmed import SEARCH_CAP, PubMed, SearchResult

FIRST_ENTRY = date(1781, 1, 1)
HIGHEST_PMID = 999_999_999


def list_pmids(
    pubmed: PubMed,
    term: str,
    first: SearchResult | None = None,
    on_progress: Callable[[int], None] = lambda found: None,
) -> tuple[set[int], int]:
    """The PMIDs, and how many PubMed says there are: the caller must report any gap between the two.

    `first` is the result of `term` itself, if the caller has it already.
    """
    first = first or pubmed.search(term, SEARCH_CAP, ranked=False)
    listing = _Listing(pubmed, term, first, on_progress)
    listing.split_days(FIRST_ENTRY.toordinal(), date.today().toordinal() + 366, first)
    listing.split_pmids(f"({term})", 1, HIGHEST_PMID, first)  # for any record whose date is out of range
    return listing.found, first.count


class _Listing:
    """Halves a range of entry dates until each part fits; a single day that does not is split by PMID.

    Publication dates would not do: partial ones pile up on 1 January.
    """

    def __init__(self, pubmed: PubMed, term: str, first: SearchResult, on_progress: Callable[[int], None]) -> None:
        self._pubmed, self._term, self._total, self._on_progress = pubmed, term, first.count, on_progress
        self.found = set(map(int, first.pmids))

    def split_days(self, low: int, high: int, whole: SearchResult) -> None:
        if self._has_all_of(whole):
            return
        if low == high:
            self.split_pmids(self._entered(low, high), 1, HIGHEST_PMID, whole)
            return
        middle = (low + high) // 2
        earlier = self._search(self._entered(low, middle))
        self.split_days(low, middle, earlier)
        if earlier.count < whole.count and len(self.found) < self._total:
            later = self._search(self._entered(middle + 1, high)) if earlier.count else whole
            self.split_days(middle + 1, high, later)

    def split_pmids(self, term: str, low: int, high: int, whole: SearchResult) -> None:
        inside = sorted(pmid for pmid in map(int, whole.pmids) if low <= pmid <= high)
        # Too few to split, or PubMed ignored the range.
        if self._has_all_of(whole) or len(inside) < max(2, len(whole.pmids)):
            return
        middle = inside[len(inside) // 2]
        for start, end in ((low, middle - 1), (middle, high)):
            if len(self.found) < self._total:
                self.split_pmids(term, start, end, self._search(f"{term} AND {start}:{end}[uid]"))

    def _has_all_of(self, result: SearchResult) -> bool:
        return len(result.pmids) >= result.count or len(self.found) >= self._total

    def _entered(self, low: int, high: int) -> str:
        return f"({self._term}) AND {date.fromordinal(low):%Y/%m/%d}:{date.fromordinal(high):%Y/%m/%d}[edat]"

    def _search(self, term: str) -> SearchResult:
        result = self._pubmed.search(term, SEARCH_CAP, ranked=False)
        self.found.update(map(int, result.pmids))
        self._on_progress(len(self.found))
        return result
