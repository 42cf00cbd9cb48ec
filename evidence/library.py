"""What the pipeline needs from the site's store and index."""

from collections.abc import Collection, Sequence
from typing import Protocol

from evidence.reading import Study
from retrieval.citation import Citation
from retrieval.index import Hits
from retrieval.query import Query


class Library(Protocol):
    def search(self, query: Query, limit: int) -> Hits:
        """Candidates from the index."""

    def studies(self, pmids: Collection[str]) -> dict[str, Study]:
        """Those of the records that are stored and read by the current reader."""

    def citations(self, pmids: Collection[str]) -> dict[str, Citation]:
        """Those of the records that are stored, read or not."""

    def fresh(self, pmids: Collection[str]) -> set[str]:
        """Those that came from PubMed so lately that they need not be fetched again."""

    def add(self, citations: Sequence[Citation]) -> None:
        """Store fetched records. They are indexed and read later; this never waits for the index."""

    def keep(self, studies: Sequence[Study]) -> None:
        """Store readings made while answering."""
