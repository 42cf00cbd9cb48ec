"""What harvests, rechecks and mirrors share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cds.library.actions import store_citations
from cds.library.loading import Tally
from medtext.batches import batched
from retrieval.pubmed import FETCH_SIZE, PubMed


@dataclass
class Outcome:
    tally: Tally = field(default_factory=Tally)
    report: str = ""
    shortfall: str = ""
    pmids: Sequence[int] | None = None  # those that a command should go on to read; None for all


def batches(pmids: Sequence[int]) -> Iterator[Sequence[int]]:
    return batched(pmids, FETCH_SIZE)


def fetch_and_store(pubmed: PubMed, pmids: Sequence[int], tally: Tally) -> list[int]:
    """Returns those that PubMed left out even when asked again: it sometimes cuts a reply short without saying so."""
    absent, is_second_try = list(pmids), False
    while absent:
        citations = pubmed.fetch(map(str, absent))
        if not citations and is_second_try:
            break
        stored = store_citations(citations=citations, checked=True)
        tally.added += stored.added
        tally.updated += stored.updated
        tally.unchanged += stored.unchanged
        given = {int(citation.pmid) for citation in citations}
        absent, is_second_try = [pmid for pmid in absent if pmid not in given], True
    return absent
