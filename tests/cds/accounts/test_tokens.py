import pytest
from django.test import Client
from lxml import html

from cds.accounts.models import Token
from cds.accounts.tokens import create_token
from tests.cds.answers.migraine import QUESTION, fill_library
from tests.cds.clinic.people import account, signed_in

pytestmark = pytest.mark.usefixtures("db")


def holder_of(secret):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"}, REMOTE_ADDR="192.0.2.7")


def test_a_token_is_shown_once_stored_hashed_and_works_until_revoked(toolkit):
    fill_library()
    browser = signed_in(account("one"))
    made = browser.post("/accounts/", {"name": "A script", "purpose": "api"})
    secret = html.fromstring(made.text).get_element_by_id("secret").value
    assert "no-store" in made["Cache-Control"]
    assert secret not in browser.get("/accounts/").text and secret[-20:] not in str(Token.objects.values())
    answered = holder_of(secret).post("/api/v1/ask", {"text": QUESTION, "source": "library"}, "application/json")
    assert answered.json()["status"] == "answered" and Token.objects.get().used_on
    browser.post(f"/accounts/tokens/{Token.objects.get().id}/revoke")
    refused = holder_of(secret).get("/api/v1/status")
    assert (refused.status_code, refused["WWW-Authenticate"], list(refused.json())) == (401, "Bearer", ["error"])


def test_a_token_opens_no_page():
    assert holder_of(create_token(owner=account("one"), name="A")).get("/history").status_code == 302


def test_the_api_refuses_an_infobutton_token_and_that_of_a_closed_account():
    for_infobutton = create_token(owner=account("one"), name="A", purpose="infobutton")
    closed = create_token(owner=account("two", is_active=False), name="B")
    for secret in (for_infobutton, closed, "curbside_é"):
        assert holder_of(secret).get("/api/v1/status").status_code == 401


def test_only_its_owner_or_staff_can_revoke_a_token():
    create_token(owner=account("one"), name="A")
    id = Token.objects.get().id
    assert signed_in(account("two")).post(f"/accounts/tokens/{id}/revoke").status_code == 404
    staff = signed_in(account("staff", "delete_token", "view_token", is_staff=True))
    staff.post(f"/admin/accounts/token/{id}/delete/", {"post": "yes"})
    assert not Token.objects.exists()


def test_the_schema_says_how_to_send_a_token(client):
    schema = client.get("/api/v1/openapi.json").json()
    [(name, scheme)] = schema["components"]["securitySchemes"].items()
    assert (scheme["type"], scheme["scheme"]) == ("http", "bearer")
    assert schema["paths"]["/api/v1/ask"]["post"]["security"] == [{name: []}]
