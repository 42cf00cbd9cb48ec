import logging
import time
import traceback

import pytest
from msgspec.structs import replace

from retrieval.eutils import CLINICIAN, EUtilities
from retrieval.pubmed import PubMed, PubMedUnavailable
from retrieval.pubmed_listing import list_pmids
from retrieval.pubmed_replies import Fault, check_status, read_records, read_search
from retrieval.rate_limit import FileLedger, RateLimit
from tests.fixtures.fake_pubmed import FAULTS
from tests.records import citation

KEY = "TESTKEY1"
QUICK = replace(CLINICIAN, back_off=0.001)


@pytest.fixture
def connect(fake_pubmed, tmp_path):
    fake_pubmed.add(citation("1", "Asthma in winter."), citation("2", "Asthma in summer."), citation("3", "Gout."))

    def connect(url=fake_pubmed.url, **patience):
        limit = RateLimit(FileLedger(tmp_path / "rate.json"), 1000)
        return PubMed(EUtilities(url, limit, api_key=KEY, email="it@example.org", patience=replace(QUICK, **patience)))

    return connect


def test_a_search_is_posted_by_relevance_with_the_sites_identity(connect, fake_pubmed):
    result = connect().search("asthma & [x]=é", 1)
    assert (result.count, result.pmids) == (2, ("2",))
    sent = {"path": "/esearch.fcgi", "term": "asthma & [x]=é", "sort": "relevance", "db": "pubmed", "api_key": KEY}
    assert fake_pubmed.requests[0].items() >= (sent | {"tool": "curbside", "email": "it@example.org"}).items()


def test_records_come_in_the_order_asked_over_one_connection(connect, fake_pubmed):
    pubmed = connect()
    pubmed.search("asthma")
    assert [found.pmid for found in pubmed.fetch(["3", "404", "1", "3"])] == ["3", "1"]
    assert pubmed.fetch([]) == pubmed.fetch(["404"]) == []
    assert len({request["port"] for request in fake_pubmed.requests}) == 1


def test_a_term_that_pubmed_dropped_is_reported(connect, fake_pubmed):
    fake_pubmed.unknown_terms = ["zorbafenib"]
    result = connect().search("zorbafenib AND asthma")
    assert (result.count, result.not_found) == (2, ("zorbafenib",))


@pytest.mark.parametrize("fault", [fault for fault in FAULTS if not fault.startswith("429")])
def test_each_fault_is_retried_and_nothing_is_doubled(connect, fake_pubmed, fault):
    fake_pubmed.faults.extend([fault, "ok", fault])
    pubmed = connect(silence=0.3 if fault == "stall" else 10)
    assert [found.pmid for found in pubmed.fetch(pubmed.search("asthma").pmids)] == ["2", "1"]
    assert len(fake_pubmed.requests) >= 4


@pytest.mark.parametrize("fault", ["429", "429-as-200"])
def test_a_refusal_for_rate_is_followed_by_a_wait(connect, fake_pubmed, fault):
    fake_pubmed.faults.append(fault)
    assert connect().search("gout").pmids == ("3",)
    assert fake_pubmed.requests[1]["time"] - fake_pubmed.requests[0]["time"] >= 1


def test_retry_after_is_obeyed():
    with pytest.raises(Fault) as raised:
        check_status(429, b"", "7")
    assert raised.value.wait == 7


@pytest.mark.parametrize("fault", ["500", "error", "html", "cut", "502-as-400"])
def test_a_lasting_fault_is_never_an_empty_result_and_never_shows_the_key(connect, fake_pubmed, caplog, fault):
    caplog.set_level(logging.DEBUG)
    fake_pubmed.always = fault
    with pytest.raises(PubMedUnavailable) as raised:
        connect().search("asthma")
    assert len(fake_pubmed.requests) == CLINICIAN.tries
    logged = caplog.text + repr([vars(record) for record in caplog.records])
    assert KEY not in logged + raised.value.detail + "".join(traceback.format_exception(raised.value))
    assert "asthma" not in logged + str(raised.value)


@pytest.mark.parametrize(("status", "tries"), [("404", 1), ("400", 2)])
def test_a_request_that_is_refused_outright_is_not_pressed(connect, fake_pubmed, status, tries):
    fake_pubmed.always = status
    with pytest.raises(PubMedUnavailable, match=status):
        connect().search("asthma")
    assert len(fake_pubmed.requests) == tries


def test_numbers_that_cannot_be_pmids_have_no_records_and_are_no_outage():
    body = b"<eFetchResult><ERROR>ID list is empty! Possibly it has no correct IDs.</ERROR></eFetchResult>"
    check_status(400, body, "")
    assert read_records(body) == []


def test_a_clinician_waits_no_longer_than_the_deadline(connect, fake_pubmed):
    fake_pubmed.always, began = "stall", time.monotonic()
    with pytest.raises(PubMedUnavailable, match="no reply in time"):
        connect(silence=4, deadline=0.3).search("asthma")
    assert time.monotonic() - began < 3


def test_a_server_that_is_down_or_switched_off_is_unavailable(connect, fake_pubmed):
    fake_pubmed.close()
    with pytest.raises(PubMedUnavailable, match="no connection"):
        connect().search("asthma")
    with pytest.raises(PubMedUnavailable, match="switched off"):
        connect(url="").search("asthma")


def test_an_empty_error_element_is_no_error_and_unknown_tags_count_as_dropped():
    result = read_search(
        b"<eSearchResult><Count>1</Count><IdList><Id>7</Id></IdList><ERROR/>"
        b"<ErrorList><FieldNotFound>xyz</FieldNotFound></ErrorList>"
        b'<WarningList><QuotedPhraseNotFound>"a b"</QuotedPhraseNotFound></WarningList></eSearchResult>'
    )
    assert (result.pmids, result.not_found, result.loosened) == (("7",), ("xyz",), ('"a b"',))


@pytest.mark.parametrize(
    "days", [["1990/05/01", "2001/01/01", "2024/12/31"], ["2020/01/01"], ["2020/01/01", "2900/01/01"]]
)
def test_listing_gets_past_the_cap_however_the_dates_fall(connect, fake_pubmed, days):
    fake_pubmed.cap = 7
    for pmid in range(100, 160):
        fake_pubmed.add(citation(pmid, "Eczema."), entered=days[pmid % len(days)])
    assert list_pmids(connect(), "eczema") == (set(range(100, 160)), 60)


def test_listing_ends_and_owns_up_if_the_server_ignores_ranges(connect, fake_pubmed):
    fake_pubmed.cap = 7
    fake_pubmed.add(*(citation(pmid, "Eczema.") for pmid in range(100, 160)))
    search = fake_pubmed.esearch
    fake_pubmed.esearch = lambda form: search(form | {"term": "eczema"})
    found, count = list_pmids(connect(), "eczema")
    assert (len(found), count) == (7, 60)
    assert len(fake_pubmed.requests) < 30


def test_an_unknown_word_counts_as_dropped_even_in_quotes():
    phrases = ['"zorbafenib"[tiab]', '"zorbumab"[Title/Abstract]', '"apixaban"[nm]', '"a b"[tiab]']
    warnings = "".join(f"<QuotedPhraseNotFound>{phrase}</QuotedPhraseNotFound>" for phrase in phrases)
    result = read_search(
        f"<eSearchResult><Count>0</Count><WarningList>{warnings}</WarningList></eSearchResult>".encode()
    )
    assert (result.not_found, result.loosened) == (("zorbafenib", "zorbumab"), tuple(phrases[2:]))


@pytest.mark.parametrize(
    ("status", "body", "reason"),
    [
        (400, b'{"error":"API key invalid","api-key":"x"}', "NCBI_API_KEY"),
        (400, b'{"error":"API key not wellformed","api-key":"x"}', "NCBI_API_KEY"),
        (302, b"<html>", "blocks this address"),
    ],
)
def test_a_refusal_that_the_operator_must_mend_is_named(status, body, reason):
    with pytest.raises(Fault, match=reason) as raised:
        check_status(status, body, "")
    assert raised.value.tries == 1


@pytest.mark.parametrize(
    ("name", "value"), [("SSL_CERT_FILE", "missing.pem"), ("all_proxy", "ftp://u:hunter2@127.0.0.1:9")]
)
def test_unusable_network_settings_make_pubmed_unavailable_and_no_more(connect, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(PubMedUnavailable, match=name.upper()) as raised:
        connect().search("asthma")
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))
