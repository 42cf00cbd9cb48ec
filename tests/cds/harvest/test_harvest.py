from datetime import date, timedelta

import pytest
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.utils import timezone

from cds import jobs
from cds.failures import DISK_FULL
from cds.harvest import actions, fetching
from cds.harvest.models import Topic
from cds.harvest.queries import harmful_to_drop, tidy_query
from cds.jobs.models import Job
from cds.library.actions import store_citations
from cds.library.reading import unread
from cds.library.store import StoredLibrary
from medtext.errors import CurbsideError
from retrieval.pubmed import FETCH_SIZE
from retrieval.query import Words
from tests.records import citation

HARVEST = ("harvest", "asthma", "--defer")


@pytest.fixture
def pubmed(fake_pubmed):
    fake_pubmed.add(*(citation(pmid, f"Asthma {pmid}.") for pmid in range(1, 31)), citation(99, "Gout."))
    return fake_pubmed


def status():
    return jobs.job_status(kind="harvest", subject_id=Topic.objects.get().pk)


def test_a_harvest_stores_indexes_and_reads_what_matches(pubmed, curbside, stored):
    assert curbside("harvest", "gout") == "1 records match: 1 added, 0 updated.\n"
    assert (stored(), unread().count()) == ({99}, 0)
    assert StoredLibrary().search(Words("gout"), 5).pmids == ("99",)


def test_ten_thousand_records_are_all_stored(fake_pubmed, curbside, stored, monkeypatch):
    monkeypatch.setattr(fetching, "FETCH_SIZE", FETCH_SIZE)
    fake_pubmed.matches = lambda term, citation: True
    for pmid in range(1, 10_001):
        fake_pubmed.add(citation(pmid, "Asthma."), entered=f"{1990 + pmid % 30}/01/01")
    curbside(*HARVEST)
    assert len(stored()) == len(fake_pubmed.fetched) == 10_000
    assert any("[edat]" in term for term in fake_pubmed.searches)


def test_a_second_run_fetches_only_what_is_new_or_revised(pubmed, curbside, stored):
    curbside(*HARVEST)
    pubmed.requests.clear()
    pubmed.add(citation(31, "Asthma, indexed late."), entered="1999/01/01")
    pubmed.add(citation(5, "Asthma 5.", revised=date.today().isoformat(), links=[("RetractionIn", "50")]))
    assert curbside(*HARVEST) == "31 records match: 1 added, 1 updated.\n"
    assert (sorted(pubmed.fetched), stored(standing="retracted")) == (["31", "5"], {5})


@pytest.mark.parametrize("query", ["asthma", "asthma OR wheeze"])
def test_a_retraction_is_noticed_whatever_the_dates_say(pubmed, curbside, query):
    curbside(*HARVEST)
    pubmed.requests.clear()
    pubmed.add(citation(5, "Asthma 5.", links=[("RetractionIn", "50")]))
    curbside("harvest", query, "--defer")
    assert pubmed.fetched == ["5"]
    assert "5" not in StoredLibrary().search(Words("asthma"), 50).pmids


def test_a_copy_loaded_from_a_file_is_replaced_by_pubmeds(pubmed, curbside):
    store_citations(citations=[citation(99, "An old title.")])
    curbside("harvest", "gout", "--defer")
    assert StoredLibrary().citations(["99"])["99"].title == "Gout."


def test_every_fault_is_ridden_out(pubmed, curbside, stored):
    pubmed.faults.extend(["error", "500", "ok", "cut", "html", "ok", "stall", "ok", "429", "cut-unannounced"])
    curbside(*HARVEST)
    assert stored() == set(range(1, 31))
    assert not pubmed.faults


def test_an_outage_keeps_what_came_leaves_the_mark_and_is_resumed(pubmed, curbside, stored):
    pubmed.faults.extend(["ok", "ok"])
    pubmed.always = "cut"
    with pytest.raises(CommandError, match="PubMed is unavailable"):
        curbside(*HARVEST)
    assert (len(stored()), Topic.objects.get().caught_up_to) == (10, None)
    assert "Failed · Fetching records · 10 / 30 · PubMed is unavailable" in curbside("harvest", "--list")
    pubmed.always = None
    curbside(*HARVEST)
    assert len(stored()) == len(pubmed.fetched) == 30
    assert Topic.objects.get().caught_up_to


def test_a_shortfall_is_reported_and_made_up_later(pubmed, curbside, stored):
    pubmed.unfetchable = {"7"}
    with pytest.raises(CommandError, match=r"did not give 1 of them \(PMID 7\)"):
        curbside(*HARVEST)
    assert "PMID 7" in Topic.objects.get().report
    pubmed.unfetchable = set()
    curbside(*HARVEST)
    assert len(stored()) == 30


def test_a_fetch_that_is_silently_clamped_is_completed(pubmed, curbside, stored):
    fetch = pubmed.efetch
    pubmed.efetch = lambda form: fetch({"id": ",".join(form["id"].split(",")[:6])})
    curbside(*HARVEST)
    assert len(stored()) == 30


def test_a_pause_from_elsewhere_stops_it_and_it_resumes(pubmed, curbside, stored, monkeypatch):
    def store_then_pause(**arguments):
        curbside("harvest", "asthma", "--pause")
        return store_citations(**arguments)

    with monkeypatch.context() as patch, pytest.raises(CommandError, match="paused"):
        patch.setattr("cds.jobs.runner.WRITE_EVERY_SECONDS", 0)
        patch.setattr(fetching, "store_citations", store_then_pause)
        curbside(*HARVEST)
    assert (status().state, len(stored())) == ("paused", 10)
    curbside(*HARVEST)
    assert len(stored()) == len(pubmed.fetched) == 30


@pytest.mark.django_db(transaction=True)
def test_a_full_disk_is_named_and_loses_nothing(pubmed, curbside, stored):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite can be given a quota")
    pubmed.add(*(citation(pmid, "Asthma.", "Wheeze was common. " * 2000) for pmid in range(1, 11)))
    cursor = connection.cursor()
    cursor.execute("VACUUM")
    cursor.execute(f"PRAGMA max_page_count = {cursor.execute('PRAGMA page_count').fetchone()[0] + 8}")
    try:
        with pytest.raises(OperationalError):
            curbside(*HARVEST)
    finally:
        cursor.execute("PRAGMA max_page_count = 1000000000")
    assert (status().error, len(stored())) == (DISK_FULL, 20)
    curbside(*HARVEST)
    assert len(stored()) == 30


def test_a_query_from_which_pubmed_drops_a_term_harvests_nothing(pubmed, curbside, stored):
    pubmed.unknown_terms = ["zorbafenib"]
    with pytest.raises(CommandError, match="does not know “zorbafenib”"):
        curbside("harvest", "asthma AND zorbafenib")
    assert stored() == set()


@pytest.mark.parametrize("query", ["zorbafenib", "gout OR zorbafenib"])
def test_a_term_that_found_nothing_is_named_in_the_result_that_staff_see(pubmed, curbside, query):
    pubmed.unknown_terms = ["zorbafenib"]
    curbside("harvest", query, "--defer")
    assert Topic.objects.get().report.endswith("PubMed does not know these as written: zorbafenib.")


@pytest.mark.parametrize(
    ("query", "harmless"),
    [
        ("asthma OR zzz", True),
        ('("ZZZ"[tiab] OR asthma) AND child', True),
        ("a AND (b OR zzz[mh] OR c)", True),
        ("asthma zzz", False),
        ("asthma AND zzz OR gout", False),
        ("gout OR zzz asthma", False),
        ("(a OR zzz) AND zzz", False),
    ],
)
def test_a_dropped_term_is_harmless_only_as_an_alternative(query, harmless):
    assert harmful_to_drop(query, ["zzz"]) == ([] if harmless else ["zzz"])


@pytest.mark.parametrize("query", ["", " () ", "a) OR (b", '"asthma', "asthma[mh", "a\x00b", "a " * 2000])
def test_a_malformed_query_is_refused(query):
    with pytest.raises(CurbsideError):
        tidy_query(query)


def test_a_query_pasted_from_a_document_is_tidied():
    assert tidy_query(" “a (b”[tiab]\r\n AND\u00a0c ") == '"a (b"[tiab] AND c'


def test_a_mesh_heading_is_searched_with_its_words(pubmed, curbside):
    curbside("harvest", "--mesh", "asthma", "--defer")
    assert pubmed.searches == ['"Asthma"[mh] OR "Asthma"[tiab]']
    with pytest.raises(CommandError, match="not a MeSH heading"):
        curbside("harvest", "--mesh", "zorbafenib")


@pytest.mark.parametrize(
    ("every", "days_ago", "state", "expected"),
    [
        ("week", 8, "done", "queued"),
        ("week", 6, "done", "done"),
        ("never", 99, "done", "done"),
        ("week", 8, "paused", "paused"),
        ("week", 1, "failed", "queued"),
    ],
)
def test_the_schedule_starts_what_is_due_and_not_paused(pubmed, curbside, every, days_ago, state, expected):
    curbside("harvest", "asthma", "--every", every, "--background")
    then = timezone.now() - timedelta(days=days_ago)
    Topic.objects.update(finished_at=then)
    Job.objects.update(state=state, finished_at=then)
    actions.enqueue_due()
    assert status().state == expected
