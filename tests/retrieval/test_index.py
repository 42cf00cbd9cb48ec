"""One contract, on both back ends."""

import os
from contextlib import contextmanager
from secrets import token_hex

import pytest

from retrieval.elastic_index import Cluster, ElasticIndex
from retrieval.embedded_index import EmbeddedIndex
from retrieval.index import Document, Hits, IndexMissing, IndexUnavailable
from retrieval.query import AllOf, AnyOf, Filter, Preferring, Topic, Without, Words, Years

BACK_ENDS = ["embedded", pytest.param("server", marks=pytest.mark.servers)]
EVERYTHING = AllOf(())
DOCUMENTS = [
    Document("1", "Inhaled steroids for asthma", "Wheezing fell.", 2001, ("D1", "D2"), ("D1",), ("design:trial",)),
    Document("2", "A survey of children", "Some had asthma.", 2010, ("D1", "D3"), (), ("design:cohort study",)),
    Document("3", "Crohn's disease and Sjögren syndrome", "Steroids were not inhaled. β₂-agonists.", None, ("D4",)),
    Document("4", "Vitamin A in measles", "Fever AND (rash) title:x", 2020, ("D5", "D11"), (), ("design:trial",)),
]


@contextmanager
def opened(kind, folder):
    if kind == "embedded":
        yield EmbeddedIndex(folder / "index")
        return
    url = os.environ.get("TEST_ELASTICSEARCH_URL") or pytest.skip("TEST_ELASTICSEARCH_URL is not set")
    alias = f"test-{token_hex(4)}"
    index = ElasticIndex(Cluster(url, shards=2), alias)
    yield index
    for name in index._call("GET", f"/{alias}-*/_alias"):
        index._call("DELETE", f"/{name}")


def build(index, documents, generation="a"):
    index.create(generation)
    index.write(generation, [one.pmid for one in documents], documents)
    index.publish(generation)
    return index


@pytest.fixture(params=BACK_ENDS)
def index(request, tmp_path):
    with opened(request.param, tmp_path) as index:
        yield index


@pytest.fixture(params=BACK_ENDS, scope="module")
def filled(request, tmp_path_factory):
    with opened(request.param, tmp_path_factory.mktemp("filled")) as index:
        yield build(index, DOCUMENTS)


@pytest.mark.parametrize(
    ("query", "pmids"),
    [
        (Words("WHEEZES"), "1"),
        (Words("inhaling steroid"), "1"),
        (Words("asthma wheezing"), ""),
        (Words("asthma", title_only=True), "1"),
        (Words("Crohn disease"), "3"),
        (Words("sjogren’s syndrome"), "3"),
        (Words("β2 agonist"), "3"),
        (Words("vitamin a"), "4"),
        (Words("vitamin d"), ""),
        (Words('AND (rash) "title:x'), "4"),
        (Words("asthma OR measles"), ""),
        (Words("*"), ""),
        (Topic("D1", "Asthma"), "12"),
        (Topic("D9", "", narrower=("D4", "D5", *(f"C{n}" for n in range(2000)))), "34"),
        (Filter("trials", ("design:trial",)), "14"),
        (Filter("studies", ("design:trial", "design:cohort study")), "124"),
        (Filter("no tags"), "1234"),
        (Years(2010), "234"),
        (Years(last=2010), "123"),
        (Years(2002, 2009), "3"),
        (AllOf((Words("asthma"), Years(2005))), "2"),
        (AnyOf((Words("measles"), Topic("D3", ""))), "24"),
        (AnyOf(()), ""),
        (EVERYTHING, "1234"),
        (Without(Words("steroids"), Topic("D1", "")), "3"),
        (Preferring(Words("asthma"), (Words("measles"),)), "12"),
        (Preferring(Words("asthma"), ()), "12"),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_what_matches(filled, query, pmids):
    hits = filled.search(query, 10)
    assert (sorted(hits.pmids), hits.count) == (list(pmids), len(pmids))


@pytest.mark.parametrize(
    ("query", "pmids"),
    [
        (Words("asthma"), "12"),
        (Topic("D1", ""), "12"),
        (Preferring(Words("asthma"), (Words("children"),)), "21"),
        (Preferring(EVERYTHING, (Filter("trials", ("design:trial",)),)), "4132"),
    ],
)
def test_titles_and_preferences_rank_higher(filled, query, pmids):
    assert filled.search(query, 10).pmids == tuple(pmids)


def test_the_count_goes_past_the_limit(filled):
    assert filled.search(EVERYTHING, 1) == Hits(4, ("4",))
    assert filled.search(EVERYTHING, 0) == Hits(4, ())


def test_ties_at_the_cut_go_to_the_higher_pmid_whatever_the_order_of_writing(index):
    build(index, [Document(str(n), "Gout", "", 2000) for n in [*range(1, 200), 1000, *range(200, 400)]])
    assert index.search(Words("gout"), 3) == Hits(400, ("1000", "399", "398"))


def test_writing_replaces_and_removes(index):
    build(index, DOCUMENTS)
    index.write("a", ["1", "2", "77"], [Document("1", "Gout", "", 2000)])
    assert index.search(Words("asthma"), 10).pmids == ()
    assert index.search(EVERYTHING, 10).pmids == ("4", "3", "1")


def test_the_old_generation_answers_until_the_new_one_is_published(index):
    build(index, DOCUMENTS)
    index.create("b")
    index.write("b", ["9"], [Document("9", "Asthma", "", 2000)])
    assert (index.published(), index.search(Words("asthma"), 10).count) == ("a", 2)
    index.publish("b")
    assert (index.published(), index.search(Words("asthma"), 10).pmids) == ("b", ("9",))


def test_generations_that_were_replaced_or_abandoned_are_deleted(index):
    build(index, DOCUMENTS)
    index.create("abandoned")
    index.create("b")
    with pytest.raises(IndexUnavailable):
        index.write("abandoned", ["1"], DOCUMENTS[:1])
    index.publish("b")
    with pytest.raises(IndexUnavailable):
        index.write("a", ["1"], DOCUMENTS[:1])


def test_no_index_is_an_error_and_an_empty_one_is_not(index):
    assert index.published() is None
    with pytest.raises(IndexMissing):
        index.search(EVERYTHING, 10)
    assert build(index, []).search(EVERYTHING, 10) == Hits(0, ())
