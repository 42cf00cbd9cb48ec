import uuid

import pytest
from django.contrib.auth.models import AnonymousUser, User
from django.test import Client

from cds.answers.access import questions_of
from cds.answers.models import AskedQuestion
from tests.cds.answers.samples import ANSWERS, page_of, stored

pytestmark = pytest.mark.usefixtures("db", "toolkit")


@pytest.mark.parametrize(
    "request_has",
    [
        {"REMOTE_ADDR": "192.0.2.7"},
        {"HTTP_X_FORWARDED_FOR": "192.0.2.7"},
        {"HTTP_FORWARDED": "for=192.0.2.7"},
        {"HTTP_X_REAL_IP": "192.0.2.7"},
    ],
)
def test_with_no_account_other_machines_and_forwarded_requests_are_refused(client, request_has):
    assert client.get("/", **request_has).status_code == 403
    refused = client.get("/api/v1/status", **request_has)
    assert refused.status_code == 403 and "machine that runs it" in refused.json()["error"]


def test_a_proxy_that_only_passes_on_the_public_name_is_refused(client, settings):
    settings.ALLOWED_HOSTS = settings.CURBSIDE_ALLOWED_HOSTS = ["ask.example"]
    assert client.get("/", HTTP_HOST="ask.example").status_code == 403


def test_an_unknown_host_name_is_refused(client):
    response = client.get("/", HTTP_HOST="elsewhere.example")
    assert response.status_code == 400 and b"CURBSIDE_ALLOWED_HOSTS" in response.content


def test_a_form_without_its_token_is_refused():
    response = Client(enforce_csrf_checks=True).post("/", {"text": "migraine"})
    assert response.status_code == 403 and b"This form has expired" in response.content
    assert not AskedQuestion.objects.exists()


def test_pages_allow_nothing_inline_or_from_elsewhere(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "http" not in policy


def test_static_files_are_served_without_being_collected(client):
    assert client.get("/static/curbside/site.css").status_code == 200


def test_a_question_is_seen_only_by_its_owner():
    asked = stored(ANSWERS["options"])
    owner, other = User.objects.create(username="one"), User.objects.create(username="two")
    AskedQuestion.objects.update(owner=owner)
    assert list(questions_of(owner)) == [asked]
    assert not questions_of(other) and not questions_of(AnonymousUser())


def test_an_unknown_question_gets_a_helpful_page(client):
    response = client.get(f"/q/{uuid.uuid4()}")
    assert response.status_code == 404 and b"Ask a question" in response.content


def test_a_crash_shows_no_detail(monkeypatch):
    address = page_of(ANSWERS["options"])
    monkeypatch.setattr("cds.answers.views.answer.page_context", lambda *given: {}["a secret"])
    response = Client(raise_request_exception=False).get(address)
    assert response.status_code == 500
    assert b"went wrong on our side" in response.content and b"a secret" not in response.content
