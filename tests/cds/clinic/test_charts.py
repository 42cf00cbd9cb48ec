"""Charts as health records really send them, and as nobody should."""

import copy
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec import DecodeError

from cds.answers.asking import analyse
from cds.clinic.ehr.chart import gaps_in
from cds.clinic.ehr.fhir import Call, Prefetch, read_json
from cds.clinic.ehr.infobutton import read_request
from cds.clinic.ehr.services import ORDERS, PROBLEMS, DataMissing, questions_in
from tests.cds.clinic.test_hooks import PATIENT, allergies, bundle, coded, conditions, pregnancy

pytestmark = pytest.mark.usefixtures("db", "toolkit")
ORDER = {"id": "1", "medicationCodeableConcept": coded("Warfarin 5 MG Oral Tablet")}
FAILURE = {"resourceType": "OperationOutcome", "issue": [{"severity": "error", "code": "timeout"}]}
any_input = settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])


def call(drafts=None, selection="MedicationRequest/1", **prefetch):
    context = {"selections": [selection], "draftOrders": drafts or bundle("MedicationRequest", ORDER)}
    usual = {"patient": PATIENT, "conditions": None, "allergies": None, "pregnancy": None}
    return {"hook": "order-select", "hookInstance": "1", "context": context, "prefetch": usual | prefetch}


def read(sent, encoding="utf-8"):
    called = read_json(json.dumps(sent).encode(encoding), Call)
    return " ".join(ask.text for ask in questions_in(ORDERS, called).values()), gaps_in(called.prefetch)


@pytest.mark.parametrize(
    "prefetch",
    [
        {"allergies": bundle("AllergyIntolerance", {"code": coded("Drug allergy") | {"text": "Penicillin"}})},
        {"allergies": bundle("AllergyIntolerance", {"reaction": [{"substance": coded("Penicillin")}]})},
        {"allergies": allergies("No known allergies except penicillin")},
        {"allergies": allergies("Substance with penicillin structure and antibacterial mechanism of action")},
        {"conditions": conditions("Allergy status to penicillin", "No known drug allergy")},
    ],
)
def test_an_allergy_counts_wherever_the_chart_keeps_it(prefetch):
    text, gaps = read(call(**prefetch))
    assert "patient. Allergic to penicillin. What" in text and not gaps


@pytest.mark.parametrize(
    ("prefetch", "gap"),
    [
        ({"allergies": allergies("Asthma")}, "allergy list"),
        ({"allergies": {"resourceType": "Bundle", "entry": [{"resource": FAILURE}]}}, "allergy list"),
        ({"allergies": allergies("Ibuprofen") | {"total": 2}}, "allergy list"),
        ({"allergies": allergies(*["Ibuprofen"] * 100, "Penicillin")}, "allergy list"),
        ({"conditions": conditions("")}, "problem list"),
        ({"pregnancy": FAILURE}, "pregnancy"),
        ({"patient": PATIENT | {"birthDate": "9999-01-01"}}, "age"),
    ],
)
def test_what_could_not_be_read_is_never_passed_over_in_silence(prefetch, gap):
    [said] = read(call(**prefetch))[1]
    assert gap in said


def test_the_latest_pregnancy_status_counts_however_it_is_coded_and_dated():
    earlier = {"valueCodeableConcept": coded(code="60001007"), "effectiveDateTime": "2001-01-01"}
    latest = {"valueCodeableConcept": coded(code="LA15173-0"), "effectivePeriod": {"start": "2999-01-01"}}
    assert "is pregnant" in read(call(pregnancy=bundle("Observation", earlier, latest)))[0]


def test_valid_and_nearly_valid_calls_give_the_same_question():
    role = {"resourceType": "PractitionerRole", "code": [coded("Doctor")]}
    by_reference = bundle("MedicationRequest", {"id": "1", "medicationReference": {"reference": "Medication/m"}})
    medication = {"resourceType": "Medication", "id": "m", "code": coded("warfarin (COUMADIN) tablet 5 mg")}
    by_reference["entry"].append({"resource": medication})
    by_address = {"entry": [{"fullUrl": "urn:uuid:1", "resource": {"resourceType": "MedicationRequest"} | ORDER}]}
    pack = {"id": "1", "medicationCodeableConcept": coded("{21 (warfarin 5 MG Tablet) / 7 (inert ingredients) } Pack")}
    for sent in (
        call(bundle("MedicationRequest", ORDER | {"contained": [role], "status": None})),
        call(by_reference),
        call(by_address, "urn:uuid:1"),
        call(selection="https://ehr.example.org/fhir/MedicationRequest/1"),
        call(bundle("MedicationRequest", pack)),
    ):
        assert read(sent) == read(call()) == read(call(), "utf-8-sig")
    assert read(call())[0].endswith("adverse effects of warfarin?")


WORDS = ["allergy to", "penicillin", "asthma", "(", ")", "{", " / ", ", ", "5 MG", "no known", "except", "?", ".", "\0"]
WORDS += ["D008881", "77386006", "İ", "ß", "\ud800", "x" * 400, "nan", "-1", "1e400", "0001", "2020-02-30", "\n", " "]
words = st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join) | st.sampled_from(WORDS) | st.text(max_size=8)
WHOLE = call(conditions=conditions("Asthma"), allergies=allergies("Ibuprofen"), pregnancy=pregnancy(3))


def places(value, path=()):
    yield path
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, inner in inside:
        yield from places(inner, (*path, key))


@any_input
@given(st.sampled_from(list(places(WHOLE))[1:]), words | st.sampled_from([None, 1, True, [], {}, [{}], FAILURE]))
def test_a_call_with_any_value_anywhere_gives_questions_or_a_clear_refusal(place, value):
    sent = holder = copy.deepcopy(WHOLE)
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    try:
        called = read_json(json.dumps(sent).encode(), Call)
        asks = [ask for service in (ORDERS, PROBLEMS) for ask in questions_in(service, called).values()]
    except (DecodeError, DataMissing):
        return
    assert len(gaps_in(called.prefetch or Prefetch())) <= 3
    assert all(ask.text.isprintable() and ask.text.count("?") == 1 and analyse(ask).questions for ask in asks)


PARAMETERS = [f"mainSearchCriteria.v.{field}" for field in ("c", "cs", "dn", "ot", "dn1")]
PARAMETERS += ["subTopic.v.dn", "age.v.v", "age.v.u", "ageGroup.v.c", "observation.c.dn", "observation.v.dn"]


@any_input
@given(st.dictionaries(st.sampled_from(PARAMETERS), words.filter(lambda text: "\ud800" not in text), min_size=3))
def test_any_infobutton_request_gives_one_question_or_none(parameters):
    if ask := read_request(parameters):
        assert ask.text.isprintable() and ask.text.count("?") == 1 and analyse(ask).questions
