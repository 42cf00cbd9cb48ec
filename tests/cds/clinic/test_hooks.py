import json
import threading
import time
import uuid
from datetime import date, timedelta

import pytest
from django.db import connections
from hypothesis import given, settings, strategies
from lxml import html
from markdown_it import MarkdownIt

from cds.answers.models import AskedQuestion
from cds.clinic.ehr.cards import escaped
from cds.clinic.models import CardOutcome, Launch
from tests.cds.answers.migraine import REVIEW, TRIAL, fill_library

# The library is searched in other threads, which must see its records.
pytestmark = pytest.mark.usefixtures("transactional_db", "toolkit", "patient_site")
PROBLEMS, ORDERS = "/cds-services/curbside-problems", "/cds-services/curbside-orders"
MARKDOWN = MarkdownIt("commonmark", {"html": True}).enable(["table", "strikethrough"])
BORN = date(date.today().year - 34, 1, 1).isoformat()
PATIENT = {"resourceType": "Patient", "gender": "female", "birthDate": BORN, "name": [{"family": "Zanzibar"}]}


@pytest.fixture
def patient_site(monkeypatch):
    """A busy machine must not turn cards into links, nor a thread's connection outlive the test database."""
    monkeypatch.setattr("cds.clinic.ehr.in_time.close_old_connections", connections.close_all)
    monkeypatch.setattr("cds.clinic.views.hooks.SEARCH_SECONDS", 60)


def coded(display="", code="1"):
    return {"coding": [{"system": "http://snomed.info/sct", "code": code, "display": display}]}


def bundle(kind, *resources):
    return {"resourceType": "Bundle", "entry": [{"resource": {"resourceType": kind} | one} for one in resources]}


def conditions(*names):
    return bundle("Condition", *({"code": coded(name)} for name in names))


def allergies(*names):
    return bundle("AllergyIntolerance", *({"code": coded(name)} for name in names))


def pregnancy(days_ago):
    day = (date.today() - timedelta(days=days_ago)).isoformat()
    return bundle("Observation", {"valueCodeableConcept": coded(code="77386006"), "effectiveDateTime": day})


def view(client, **prefetch):
    usual = {"patient": PATIENT, "conditions": conditions("Migraine (disorder)"), "allergies": None, "pregnancy": None}
    given = {name: value for name, value in (usual | prefetch).items() if value is not ...}
    call = {"hook": "patient-view", "hookInstance": "1", "context": {"patientId": "MRN77"}, "prefetch": given}
    return client.post(PROBLEMS, call, "application/json")


def order(client, drug, **prefetch):
    drafts = [{"id": id, "medicationCodeableConcept": coded(name)} for id, name in (("1", drug), ("2", "Metformin"))]
    context = {"selections": ["MedicationRequest/1"], "draftOrders": bundle("MedicationRequest", *drafts)}
    call = {"hook": "order-select", "hookInstance": "1", "context": context, "prefetch": prefetch}
    return client.post(ORDERS, call, "application/json")


def shown(card):
    return html.fromstring(MARKDOWN.render(card["detail"])).text_content()


def test_discovery_lists_both_services_with_their_prefetch(client):
    services = client.get("/cds-services").json()["services"]
    assert {f"/cds-services/{one['id']}": one["hook"] for one in services} == {
        PROBLEMS: "patient-view",
        ORDERS: "order-select",
    }
    assert all(one["description"] and "allergies" in one["prefetch"] for one in services)


def test_a_card_quotes_the_library_exactly_and_links_to_the_answer(client):
    fill_library()
    [card] = view(client).json()["cards"]
    assert len(card["summary"]) < 140 and card["indicator"] == "info" and card["source"]["label"] == "Curbside"
    quotes = [line[1:].partition("”")[0] for line in shown(card).splitlines() if line.startswith("“")]
    assert quotes and all(quote in TRIAL.abstract or quote in REVIEW.abstract for quote in quotes)
    assert "PMID 9002" in shown(card)
    assert not AskedQuestion.objects.exists()
    assert not any(word in json.dumps(card) + Launch.objects.get().text for word in ("Zanzibar", "MRN77", BORN))
    page = client.get(card["links"][0]["url"], follow=True)
    assert "34-year-old female patient. What is the best treatment for migraine?" in page.text


def test_a_card_offers_a_pregnant_patient_no_treatment_that_was_studied_only_in_others(client):
    fill_library()
    [card] = view(client, pregnancy=pregnancy(30)).json()["cards"]
    assert "The patient is pregnant." in shown(card) and "is an effective" not in shown(card)


def test_a_drug_that_the_patient_is_allergic_to_is_not_suggested(client):
    fill_library()
    [card] = view(client, allergies=allergies("Allergy to sumatriptan (finding)")).json()["cards"]
    assert "Excluded for this patient: sumatriptan" in shown(card)
    assert "Ibuprofen is an effective" in shown(card) and "Sumatriptan is an effective" not in shown(card)


@pytest.mark.parametrize(
    ("drug", "prefetch", "warning"),
    [
        ("Amoxicillin 500 MG Oral Capsule", {"allergies": allergies("Antibiotic (penicillin)")}, "allergy to"),
        ("Warfarin 5 MG Oral Tablet", {"conditions": conditions("Pregnancy")}, "Contraindicated in pregnancy"),
    ],
)
def test_only_the_selected_order_gets_a_card_and_it_warns_even_with_an_empty_library(client, drug, prefetch, warning):
    [card] = order(client, drug, **prefetch).json()["cards"]
    assert card["indicator"] == "warning" and warning in shown(card)
    assert "does not mean that there is no evidence" in shown(card)


@pytest.mark.parametrize(
    "listed",
    [
        ...,
        {"resourceType": "OperationOutcome"},
        allergies(""),
        allergies("Zorblax"),
        allergies("Ibuprofen") | {"link": [{"relation": "next"}]},
    ],
)
def test_a_card_says_when_allergies_could_not_be_allowed_for(client, listed):
    assert "allergy list was missing" in shown(view(client, allergies=listed).json()["cards"][0])


def test_what_is_over_or_absent_does_not_reach_the_question(client):
    over = {"code": coded("Asthma"), "clinicalStatus": coded(code="resolved")}
    listed = bundle("Condition", over, {"code": coded("Migraine")}, {"code": coded("Full-time employment")})
    response = view(client, conditions=listed, pregnancy=pregnancy(400), allergies=allergies("No known drug allergy"))
    [card] = response.json()["cards"]
    assert Launch.objects.get().text == "34-year-old female patient. What is the best treatment for migraine?"
    assert "Caution" not in shown(card)


def test_a_slow_library_gives_a_link_by_the_deadline(client, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr("cds.clinic.views.hooks.SEARCH_SECONDS", 0.05)
    monkeypatch.setattr("cds.clinic.ehr.in_time.answer_from_library", lambda ask: released.wait(30) and None)
    began = time.monotonic()
    cards = view(client, conditions=conditions("Migraine", "Asthma", "Hypertension", "Otitis media")).json()["cards"]
    released.set()
    assert time.monotonic() - began < 15 and len(cards) == 3
    assert all(card["summary"].startswith("Look up") and card["links"] for card in cards)


def test_nobody_is_called_back_and_pubmed_is_not_searched(client, fake_pubmed, settings):
    call = {"hook": "patient-view", "hookInstance": "1", "context": {}, "fhirServer": settings.CURBSIDE_EUTILS_URL}
    assert client.post(PROBLEMS, call, "application/json").status_code == 412
    assert view(client).json()["cards"] and not fake_pubmed.requests


def test_bad_calls_get_one_message(client):
    assert view(client, conditions=None).json() == {"cards": []}
    wrong_hook = {"hook": "order-sign", "hookInstance": "1", "context": {}}
    for response, status in (
        (view(client, conditions=...), 412),
        (view(client, conditions=[1]), 400),
        (client.post(PROBLEMS, wrong_hook, "application/json"), 400),
        (client.post(PROBLEMS, b'{"hook": "\xff"}', "application/json"), 400),
        (client.post(PROBLEMS, '{"x":' + "[" * 100_000, "application/json"), 400),
        (client.post(PROBLEMS, {"hook": "patient-view"}), 415),
        (client.post("/cds-services/other", {}, "application/json"), 404),
        (client.get(PROBLEMS), 405),
        (client.get("/cds-services", headers={"Origin": "https://other.example"}), 401),
    ):
        assert (response.status_code, list(response.json())) == (status, ["error"])


def test_feedback_is_kept_once_a_card_and_without_its_comment(client):
    told = {"card": str(uuid.uuid4()), "outcome": "overridden", "overrideReason": {"userComment": "Zanzibar"}}
    for _ in range(2):
        assert client.post(f"{PROBLEMS}/feedback", {"feedback": [told]}, "application/json").status_code == 200
    assert CardOutcome.objects.get().outcome == "overridden" and "Zanzibar" not in str(CardOutcome.objects.values())


PIECES = ["*", "_", "`", "<b>", "![a](b)", "&amp;", "\\", "~~", "|", "# ", "1. ", "P<0.05", "β", " ", "word"]


@given(strategies.lists(strategies.sampled_from(PIECES), max_size=12).map("".join))
@settings(derandomize=True, database=None, deadline=None)
def test_a_record_s_text_is_rendered_exactly_and_never_as_markup(text):
    paragraph = html.fromstring(MARKDOWN.render(f"“{escaped(text)}”"))
    assert (paragraph.text, len(paragraph)) == (f"“{text}”", 0)
