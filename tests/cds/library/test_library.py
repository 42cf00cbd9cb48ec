import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from cds import engine
from cds.library import indexing, reading
from cds.library.actions import (
    delete_citations,
    index_pending,
    make_searchable,
    read_pending,
    rebuild_index,
    store_citations,
)
from cds.library.backend import search_index
from cds.library.models import IndexState, Record, Unindexed
from cds.library.store import StoredLibrary
from evidence.read import READER_VERSION, Reader
from retrieval.index import Hits, IndexMissing, IndexUnavailable
from retrieval.query import AllOf, AnyOf, Filter, Topic, Words
from tests.records import citation

ASTHMA, ASPIRIN = Topic("D001249", "Asthma"), Topic("D001241", "Aspirin")
TRIAL = citation(1, "Aspirin for asthma", "Wheezing fell. There was no migraine.", types=["D016449"])
on_embedded = pytest.mark.usefixtures("db", "toolkit")


def found(query=AllOf(())):  # noqa: B008
    return sorted(StoredLibrary().search(query, 100).pmids)


def indexed(*citations):
    store_citations(citations=citations)
    index_pending()


def test_an_empty_library_finds_nothing(library):
    assert library.search(Words("asthma"), 5).pmids == ()


def test_an_unread_record_is_found_by_its_words_and_headings(library):
    indexed(TRIAL, citation(2, headings=[("D001249", "Asthma")]), citation(3, headings=[("", "Asthma")]))
    assert (found(Words("asthma")), found(ASTHMA)) == (["1", "2", "3"], ["2", "3"])
    assert found(Filter("", ("design:unknown",))) == ["1", "2", "3"]
    assert library.studies(["1"]) == {} and library.citations(["1", "404"]) == {"1": TRIAL}


def test_reading_adds_the_design_and_the_concepts_that_are_not_denied(library):
    indexed(TRIAL)
    assert (read_pending(), read_pending()) == (1, 0)
    assert found(ASPIRIN) == found(Filter("", ("design:randomized controlled trial",))) == ["1"]
    assert found(Topic("D008881", "Migraine")) == []


def test_what_is_not_evidence_leaves_the_index_and_stays_stored(library):
    indexed(*(citation(pmid) for pmid in range(1, 6)))
    delete_citations(pmids=["5"])
    indexed(
        citation(2, links=[("ExpressionOfConcernIn", None)]),
        citation(3, "WITHDRAWN: A study."),
        citation(9, links=[("RetractionOf", "4")]),
    )
    assert found() == ["1", "2"]
    assert sorted(library.citations(map(str, range(1, 10)))) == ["1", "2", "3", "4", "9"]


def test_once_all_is_read_the_order_of_hits_does_not_depend_on_what_was_replaced(library):
    store_citations(citations=[citation(pmid, "Gout") for pmid in range(1, 9)] + [citation(9, "Acne")])
    index_pending()
    store_citations(citations=[citation(pmid, "Acne") for pmid in range(2, 9)])
    read_pending(pmids=range(2, 9))
    assert library.search(AnyOf((Words("gout"), Words("acne"))), 1).pmids == ("1",)


@on_embedded
def test_only_what_came_from_pubmed_within_a_day_is_fresh():
    store_citations(citations=[citation(1)])
    StoredLibrary().add([citation(2), citation(3)])
    Record.objects.filter(pmid=3).update(checked_at=timezone.now() - timedelta(days=2))
    assert StoredLibrary().fresh(["1", "2", "3", "4", "x"]) == {"2"}


def test_searches_are_answered_throughout_a_rebuild(library, monkeypatch):
    monkeypatch.setattr(indexing, "BATCH", 2)
    indexed(*(citation(pmid) for pmid in (2, 3, 4)))
    during = []

    def meanwhile(count):
        during.append(found())
        store_citations(citations=[citation(1)])

    assert rebuild_index(on_progress=meanwhile) == 3
    assert during == [["2", "3", "4"]] * 2 and found() == ["1", "2", "3", "4"]


def test_an_index_built_from_another_database_is_replaced(library):
    indexed(citation(1))
    search_index().create("v1-other")
    search_index().publish("v1-other")
    make_searchable()
    assert found() == ["1"] and IndexState.objects.get().generation != "v1-other"


@on_embedded
def test_a_deleted_index_folder_is_rebuilt_by_the_next_search(settings):
    indexed(TRIAL)
    shutil.rmtree(settings.CURBSIDE_HOME / "index")
    assert StoredLibrary().search(Words("wheeze"), 5) == Hits(1, ("1",))


@on_embedded
def test_a_large_lost_index_is_an_error_until_the_worker_has_rebuilt_it(settings, monkeypatch):
    monkeypatch.setattr(indexing, "REBUILT_AT_ONCE", 1)
    indexed(citation(1), citation(2))
    shutil.rmtree(settings.CURBSIDE_HOME / "index")
    with pytest.raises(IndexMissing):
        found()
    index_pending()
    assert found() == ["1", "2"]


@on_embedded
def test_records_stored_while_the_index_is_away_are_indexed_on_its_return(monkeypatch, caplog):
    def away(*_, **__):
        raise IndexUnavailable("Away.")

    indexed(citation(1))
    with monkeypatch.context() as patch:
        patch.setattr(search_index(), "write", away)
        StoredLibrary().add([citation(2)])
        make_searchable()
    assert "Away." in caplog.text and found() == ["1"]
    make_searchable()
    assert found() == ["1", "2"] and not Unindexed.objects.exists()


@on_embedded
def test_a_change_made_during_indexing_is_not_lost(monkeypatch):
    indexed(citation(2))
    write = search_index().write

    def write_and_be_overtaken(*arguments, **options):
        write(*arguments, **options)
        store_citations(citations=[citation(1, "Later")])

    monkeypatch.setattr(search_index(), "write", write_and_be_overtaken)
    indexed(citation(1, "Earlier"))
    index_pending()
    assert (found(Words("later")), found(Words("earlier"))) == (["1"], [])


@on_embedded
def test_studies_take_one_query_and_equal_a_fresh_reading(django_assert_num_queries):
    indexed(TRIAL, citation(2))
    read_pending(pmids=[1])
    with django_assert_num_queries(1):
        assert StoredLibrary().studies(["1", "2", "3"]) == {"1": engine.reader().read(TRIAL)}


@on_embedded
def test_a_reading_outlives_a_retraction_but_not_a_change_of_text():
    library = StoredLibrary()
    library.add([TRIAL])
    study = engine.reader().read(TRIAL)
    library.add([citation(9, links=[("RetractionOf", "1")])])
    library.keep([study])
    assert library.studies(["1"])["1"].citation.standing == "retracted"
    library.add([citation(1, "Shorter", "Text.", version=2)])
    library.keep([study])
    assert library.studies(["1"]) == {}


@on_embedded
def test_a_new_reader_reads_everything_again(monkeypatch):
    indexed(TRIAL)
    read_pending()
    monkeypatch.setattr("evidence.read.READER_VERSION", READER_VERSION + 1)
    assert StoredLibrary().studies(["1"]) == {}
    assert read_pending() == 1 and list(StoredLibrary().studies(["1"])) == ["1"]


@on_embedded
def test_a_record_that_breaks_the_reader_holds_up_no_other(monkeypatch, caplog):
    read = Reader.read
    monkeypatch.setattr(Reader, "read", lambda self, record: 1 / 0 if record.pmid == "2" else read(self, record))
    indexed(citation(1), citation(2), citation(3))
    assert (read_pending(), read_pending()) == (3, 0)
    assert sorted(StoredLibrary().studies(["1", "2", "3"])) == ["1", "3"] and found() == ["1", "2", "3"]
    assert "PMID 2 could not be read" in caplog.text


@on_embedded
def test_reading_that_is_stopped_carries_on_from_there(monkeypatch):
    monkeypatch.setattr(reading, "BATCH", 1)
    indexed(citation(1), citation(2), citation(3))
    assert (read_pending(seconds=0), read_pending()) == (1, 2)


@pytest.mark.django_db(transaction=True)
def test_writers_at_the_same_time_lose_nothing_and_never_unretract():
    def write(number):
        try:
            for pmid in range(1, 16):
                notice = citation(100 + pmid, links=[("RetractionOf", str(pmid))])
                store_citations(citations=[citation(pmid, version=number) if number else notice, citation(50 + pmid)])
            index_pending()
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        list(pool.map(write, range(4)))
    papers = StoredLibrary().citations([str(pmid) for pmid in range(1, 16)]).values()
    assert [(paper.version, paper.standing) for paper in papers] == [(3, "retracted")] * 15
    assert found() == [str(pmid) for pmid in range(51, 66)]


@pytest.mark.parametrize("library", [pytest.param("server", marks=pytest.mark.servers)], indirect=True)
def test_a_search_server_goes_away_and_comes_back(library, settings):
    indexed(citation(1))
    address = settings.ELASTICSEARCH_URL
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        settings.ELASTICSEARCH_URL = f"http://127.0.0.1:{refusing.getsockname()[1]}"
        library.add([citation(2), citation(9, links=[("RetractionOf", "1")])])
        make_searchable()
        with pytest.raises(IndexUnavailable):
            found()
    settings.ELASTICSEARCH_URL = address
    index_pending()
    assert found() == ["2"]
