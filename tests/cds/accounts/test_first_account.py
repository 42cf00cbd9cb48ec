import time
from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import AnonymousUser, User
from django.core.management import CommandError, call_command

from cds.answers.access import questions_of
from cds.answers.models import AskedQuestion
from tests.cds.answers.samples import ANSWERS
from tests.cds.clinic.people import PASSWORD, account, save

pytestmark = pytest.mark.usefixtures("db")
ELSEWHERE = {"REMOTE_ADDR": "192.0.2.7", "HTTP_X_FORWARDED_FOR": "198.51.100.4"}
FORM = {"username": "chief", "password1": PASSWORD, "password2": PASSWORD}


def first_admin(*arguments):
    printed = StringIO()
    call_command("first_admin", *arguments, stdout=printed, stderr=StringIO())
    return printed.getvalue()


@pytest.fixture
def credentials(monkeypatch):
    monkeypatch.setenv("CURBSIDE_ADMIN_USERNAME", "chief")
    monkeypatch.setenv("CURBSIDE_ADMIN_PASSWORD", PASSWORD)


def test_the_first_account_closes_the_running_site_and_opens_it_to_other_machines(client, credentials):
    assert client.get("/").status_code == 200
    assert client.get("/accounts/sign-in", **ELSEWHERE).status_code == 403
    first_admin()
    assert client.get("/").url == "/accounts/sign-in?next=/"
    assert client.get("/api/v1/status").status_code == 401
    client.post("/accounts/sign-in", {"username": "chief", "password": PASSWORD}, **ELSEWHERE)
    assert client.get("/admin/", **ELSEWHERE).status_code == 200


def test_the_command_changes_nothing_the_second_time(credentials, monkeypatch):
    first_admin()
    monkeypatch.setenv("CURBSIDE_ADMIN_PASSWORD", "another long phrase")
    assert "nothing was changed" in first_admin("other")
    assert User.objects.get().check_password(PASSWORD)


@pytest.mark.parametrize(("password", "problem"), [("short", "too short"), ("", "--link")])
def test_a_weak_or_missing_password_makes_no_account(credentials, monkeypatch, password, problem):
    monkeypatch.setenv("CURBSIDE_ADMIN_PASSWORD", password)
    with pytest.raises(CommandError, match=problem):
        first_admin()
    assert not User.objects.exists()


def test_in_a_terminal_it_asks_until_it_has_a_name(monkeypatch):
    monkeypatch.setattr("sys.stdin", terminal := StringIO("\n chief \n"))
    monkeypatch.setattr(terminal, "isatty", lambda: True)
    monkeypatch.setattr("cds.accounts.management.commands.first_admin.getpass", lambda prompt: PASSWORD)
    first_admin()
    assert User.objects.get(username="chief").check_password(PASSWORD)


def test_earlier_questions_go_to_the_first_account_however_it_is_made():
    asked = save(AnonymousUser(), ANSWERS["options"])
    first, second = account("one"), account("two")
    assert list(questions_of(first)) == [asked] and not questions_of(second)


def test_earlier_questions_can_be_deleted_instead(credentials):
    save(AnonymousUser(), ANSWERS["options"])
    first_admin("--delete-questions")
    assert not AskedQuestion.objects.exists()


def test_the_link_works_once_and_from_another_machine(client):
    asked = save(AnonymousUser(), ANSWERS["options"])
    path = urlsplit(first_admin("--link").strip()).path
    assert client.get(path, **ELSEWHERE).status_code == 200
    assert client.post(path, FORM | {"keep_questions": "on"}, **ELSEWHERE).url == "/"
    assert User.objects.get().is_superuser and list(questions_of(User.objects.get())) == [asked]
    assert client.post(path, FORM | {"username": "second"}).status_code == 403
    assert User.objects.count() == 1


def test_a_mistyped_or_old_link_makes_no_account(client, monkeypatch):
    path = urlsplit(first_admin("--link").strip()).path
    assert client.post(path[:-2], FORM).status_code == 403
    later = time.time() + 3700
    monkeypatch.setattr("django.core.signing.time.time", lambda: later)
    assert client.post(path, FORM).status_code == 403
    assert not User.objects.exists()


def test_with_a_public_address_even_loopback_waits_for_an_account(client, settings):
    settings.CURBSIDE_PUBLIC_URL = "https://ask.example"
    response = client.get("/")
    assert response.status_code == 403 and "first_admin" in response.text
