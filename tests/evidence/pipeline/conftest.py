import pytest

from classifier.analyser import Analyser
from classifier.ely import ElyClassifier
from classifier.question import Corrections
from evidence.document import document_of
from evidence.pipeline import Options, Pipeline
from evidence.policy import Policy
from evidence.read import Reader
from retrieval.embedded_index import EmbeddedIndex
from retrieval.pubmed import PubMedUnavailable, SearchResult
from retrieval.templates import TEMPLATES


class MemoryLibrary:
    """The real index and reader over dictionaries."""

    def __init__(self, folder, reader):
        self.reader, self.records, self.read, self.old = reader, {}, {}, set()
        self.index = EmbeddedIndex(folder)
        self.index.create("a")
        self.index.publish("a")

    def load(self, *citations, read=True):
        self.add(citations)
        studies = [self.reader.read(one) for one in citations] if read else []
        self.keep(studies)
        readings = {study.citation.pmid: study.reading for study in studies}
        documents = [document_of(one, readings.get(one.pmid), str) for one in citations]
        self.index.write("a", [one.pmid for one in documents], documents)

    def search(self, query, limit):
        return self.index.search(query, limit)

    def studies(self, pmids):
        return {pmid: self.read[pmid] for pmid in pmids if pmid in self.read}

    def citations(self, pmids):
        return {pmid: self.records[pmid] for pmid in pmids if pmid in self.records}

    def fresh(self, pmids):
        return (self.records.keys() & pmids) - self.old

    def add(self, citations):
        for one in citations:
            if self.records.get(one.pmid) != one:
                self.read.pop(one.pmid, None)
            self.records[one.pmid] = one

    def keep(self, studies):
        self.read |= {study.citation.pmid: study for study in studies}


class ScriptedPubMed:
    """Every search finds every record, with the count that `count_of` gives."""

    def __init__(self):
        self.records, self.terms, self.fetches = [], [], []
        self.count_of = lambda term: len(self.records)
        self.unknown, self.down = (), False

    def search(self, term, limit):
        self.terms.append(term)
        if self.down:
            raise PubMedUnavailable("PubMed could not be reached.")
        skipped = 0 if len(self.records) <= limit else len(self.terms) * limit % len(self.records)
        pmids = tuple(one.pmid for one in self.records[skipped : skipped + limit])
        return SearchResult(self.count_of(term), pmids, tuple(word for word in self.unknown if word in term))

    def fetch(self, pmids):
        self.fetches.append(list(pmids))
        return [one for one in self.records if one.pmid in pmids]


@pytest.fixture(scope="session")
def analyser(toolkit):
    return Analyser(toolkit, ElyClassifier(toolkit))


@pytest.fixture
def new_library(toolkit, tmp_path):
    return lambda name: MemoryLibrary(tmp_path / name, Reader(toolkit))


@pytest.fixture
def library(new_library):
    return new_library("index")


@pytest.fixture
def pubmed():
    return ScriptedPubMed()


@pytest.fixture
def find(toolkit, analyser, library, pubmed):
    """The findings for a text's first question, taken as one on treatment unless `code` says otherwise."""

    def find(text, *, code="2.2.1.1", library=library, journals=(), confirmed=(), **options):
        question = analyser.analyse(text, Corrections(types={0: code}, confirmed=confirmed))
        pipeline = Pipeline(toolkit, library.reader, library, pubmed, Policy(trusted_journals=journals), TEMPLATES)
        return pipeline.find(question, Options(**{"source": "library"} | options))[0]

    return find
