import logging
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from cds.accounts.tokens import create_token
from cds.answers.asking import analyse
from cds.answers.models import AskedQuestion
from cds.clinic.ehr.infobutton import MESH, read_request
from cds.clinic.models import Launch
from cds.jobs import run_now
from cds.logs import JsonFormatter
from tests.cds.answers.migraine import fill_library
from tests.cds.clinic.people import PASSWORD, account, signed_in

pytestmark = pytest.mark.usefixtures("db", "toolkit")
NAME, CODE, SYSTEM = (f"mainSearchCriteria.v.{field}" for field in ("dn", "c", "cs"))
SEX, SECRET = "patientPerson.administrativeGenderCode.c", "holder.assignedEntity.certificateText"
MIGRAINE = {CODE: "D008881", SYSTEM: MESH, "subTopic.v.c": "Q000628", "age.v.v": "34", "age.v.u": "a", SEX: "F"}
FROM_ANOTHER_SITE = {"Sec-Fetch-Site": "cross-site"}


@pytest.mark.parametrize(
    ("request_has", "question"),
    [
        (MIGRAINE, "34-year-old female patient. What is the best treatment for migraine disorders?"),
        ({CODE: "D001249", SYSTEM: f"urn:oid:{MESH}"}, "What is the best treatment for asthma?"),
        ({CODE: "D003924", "subTopic.v.c": "Q000175"}, "How is type 2 diabetes mellitus diagnosed?"),
        ({NAME: "Asthma, unspecified (disorder)", "subTopic.v.dn": "Prognosis"}, "What is the prognosis of asthma?"),
        ({NAME: "Type 2 diabetes without complications", "subTopic.v.c": "Q000209"}, "What causes type 2 diabetes?"),
        ({NAME: "Warfarin 5 MG Oral Tablet", CODE: "855332"}, "What are the adverse effects of warfarin?"),
        ({NAME: "24 HR metformin 500 MG Oral Tablet", "subTopic.v.c": "Q000008"}, "What is the dose of metformin?"),
        ({NAME: "Diclofenac 0.01 MG/MG Topical Gel"}, "What are the adverse effects of topical diclofenac?"),
        ({NAME: "Newdrug 5 MG / Metformin 500 MG Tablet"}, "What are the adverse effects of Newdrug and metformin?"),
        ({NAME: "Ibuprofen 800 mg tablet, extended release"}, "What are the adverse effects of ibuprofen?"),
        (
            {CODE: "J45", f"{NAME}1": "ASTHMA", "ageGroup.v.c": "D000368"},
            "Elderly patient. What is the best treatment for asthma?",
        ),
        (
            {NAME: "Asthma", "age.v.v": "6", "age.v.u": "mo"},
            "6-month-old patient. What is the best treatment for asthma?",
        ),
        ({NAME: "Asthma", "age.v.v": "nan", SEX: "UN", "subTopic.v.c": "?"}, "What is the best treatment for asthma?"),
        (
            {NAME: "Asthma", "observation.v.c2": "77386006"},
            "The patient is pregnant. What is the best treatment for asthma?",
        ),
        (
            {NAME: "Asthma", "observation.v.c": "169745008", "observation.v.dn12": "Chronic kidney disease, stage 4"},
            "The patient is breastfeeding. The patient has kidney disease. What is the best treatment for asthma?",
        ),
        (
            {NAME: "Migraine", "observation.c.c": "416098002", "observation.v.dn": "Ibuprofen 200 MG Oral Tablet"}
            | {"observation.c.c1": "410942007", "observation.v.dn1": "Warfarin"},
            "Allergic to ibuprofen. What is the best treatment for migraine?",
        ),
        (
            {NAME: "Asthma", " age.v.v": "2,5", "AGE.V.U": "Years"},
            "2-year-old patient. What is the best treatment for asthma?",
        ),
    ],
)
def test_a_request_becomes_the_question_that_a_clinician_would_type(request_has, question):
    assert read_request(request_has).text == question


def test_the_subtopic_sets_the_type_and_the_patient_is_understood():
    analysis = analyse(read_request(MIGRAINE | {"subTopic.v.c": "D011379", "age.v.v": "8"}))
    assert (analysis.types[0].code, analysis.patient.age_years, analysis.patient.sex) == ("4.3.1.1", 8, "female")
    assert [term.concept_id for term in analysis.questions[0].pico.problem] == ["D008881"]


def test_a_name_typed_into_the_record_is_still_kept_from_pubmed():
    analysis = analyse(read_request({"mainSearchCriteria.v.ot": "Asthma per Dr Rose? And gout?"}))
    assert "Rose" in [held.text for held in analysis.held_back]


@pytest.mark.parametrize("method", ["get", "post"])
def test_it_opens_the_answer_and_leaves_nothing_in_an_address(method):
    fill_library()
    response = getattr(Client(enforce_csrf_checks=True), method)("/infobutton", MIGRAINE, follow=True)
    assert "Sumatriptan is an effective treatment" in response.text
    assert all(re.fullmatch(r"/(open|q)/[-0-9a-f]{36}", url) for url, _ in response.redirect_chain)
    assert Launch.objects.get().text == ""


def test_a_token_vouches_for_the_request_but_the_person_still_signs_in(client, caplog):
    caplog.set_level(logging.DEBUG, "cds")
    secret = create_token(owner=account("record system"), name="A", purpose="infobutton")
    doctor = account("doctor")
    response = client.get("/infobutton", MIGRAINE | {SECRET: secret}, headers=FROM_ANOTHER_SITE, follow=True)
    assert "Sign in" in response.text and not AskedQuestion.objects.exists()
    link = response.context["next"]
    client.post("/accounts/sign-in", {"username": "doctor", "password": PASSWORD, "next": link}, follow=True)
    assert client.get(link).url == f"/q/{AskedQuestion.objects.get(owner=doctor).id}"
    assert signed_in(account("other")).get(link).status_code == 404
    logged = " ".join(map(JsonFormatter("site").format, caplog.records))
    assert "/infobutton" in logged and not any(word in logged for word in (secret, "D008881", "migraine", link))


@pytest.mark.parametrize("has_accounts", [False, True])
def test_with_no_credential_a_request_from_another_site_waits_for_a_click(has_accounts):
    client = signed_in(account("doctor")) if has_accounts else Client()
    response = client.get("/infobutton", MIGRAINE, headers=FROM_ANOTHER_SITE, follow=True)
    assert "Ask this question?" in response.text and not AskedQuestion.objects.exists()
    assert client.post(response.redirect_chain[-1][0]).url == f"/q/{AskedQuestion.objects.get().id}"


def test_a_wrong_credential_or_an_api_token_is_refused_at_a_clean_address():
    doctor = account("doctor")
    for secret in ("a password", "curbside_wrong", create_token(owner=doctor, name="A")):
        response = signed_in(doctor).get("/infobutton", MIGRAINE | {SECRET: secret}, follow=True)
        assert (response.status_code, response.redirect_chain) == (403, [("/infobutton/caller", 303)])
    assert not Launch.objects.exists()


def test_strangers_cannot_fill_the_database(client, monkeypatch):
    monkeypatch.setattr("cds.clinic.views.infobutton.UNVOUCHED_A_MINUTE", 2)
    account("doctor")
    assert [client.get("/infobutton", MIGRAINE).url for _ in range(3)][-1] == "/infobutton/pace"
    assert Launch.objects.count() == 2


@pytest.mark.parametrize("request_has", [{}, {CODE: "37796009", SYSTEM: "2.16.840.1.113883.6.96"}, {NAME: "\x00 ?!"}])
def test_a_request_with_no_readable_subject_says_what_is_needed(client, request_has):
    response = client.get("/infobutton", request_has, follow=True)
    assert response.status_code == 400 and "display name" in response.text


def test_a_link_that_nobody_opened_expires_with_its_text(client):
    link = client.get("/infobutton", MIGRAINE).url
    Launch.objects.update(made_at=timezone.now() - timedelta(hours=9))
    assert "expired" in client.get(link).text
    run_now(kind="delete_old_questions")
    assert not Launch.objects.exists()
