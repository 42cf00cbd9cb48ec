"""From PMIDs to read studies. Only the leaders are read."""

import os
from collections.abc import Collection, Iterable
from concurrent.futures import ThreadPoolExecutor

from evidence.library import Library
from evidence.read import Reader
from evidence.reading import Study
from retrieval.citation import Citation

# Shared by all answers: more threads than cores would only keep the others from the interpreter.
_readers = ThreadPoolExecutor(min(4, os.cpu_count() or 1), "reading")


class Shelf:
    """The records that one answer has looked at. Use it from one thread, since the library may hold a connection."""

    def __init__(self, library: Library, reader: Reader) -> None:
        self._library, self._reader = library, reader
        self.studies: dict[str, Study] = {}
        self.unread: dict[str, Citation] = {}

    def _lacking(self, pmids: Iterable[str]) -> list[str]:
        return [pmid for pmid in pmids if pmid not in self.studies and pmid not in self.unread]

    def take_from_library(self, pmids: Collection[str]) -> None:
        if wanted := self._lacking(pmids):
            self.studies |= self._library.studies(wanted)
        if wanted := self._lacking(pmids):
            self.unread |= self._library.citations(wanted)

    def add(self, citations: list[Citation]) -> None:
        """The library may know more of a record's standing than the record does, so its copy is the one used."""
        self._library.add(citations)
        for citation in citations:
            self.studies.pop(citation.pmid, None)
            self.unread.pop(citation.pmid, None)

    def citations(self, pmids: Collection[str]) -> list[Citation]:
        read = (self.studies[pmid].citation for pmid in pmids if pmid in self.studies)
        return [*read, *(self.unread[pmid] for pmid in pmids if pmid in self.unread)]

    def read(self, citations: Collection[Citation]) -> None:
        studies = list(_readers.map(self._reader.read, citations))
        self._library.keep(studies)
        for study in studies:
            self.studies[study.citation.pmid] = study
            del self.unread[study.citation.pmid]
