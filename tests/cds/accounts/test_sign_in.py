from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.utils import timezone

from cds.accounts.models import Tally
from cds.accounts.throttle import Limit, Throttled, spend
from tests.cds.answers.samples import ANSWERS, TEXT
from tests.cds.clinic.people import PASSWORD, account, found, save, signed_in

pytestmark = pytest.mark.usefixtures("db")
NEW_PASSWORD = "quite another phrase"


def attempt(password, name="one", **request):
    return Client().post("/accounts/sign-in", {"username": name, "password": password}, **request)


def test_five_failures_lock_that_name_on_that_machine_for_a_while():
    account("one")
    assert [attempt("wrong").status_code for _ in range(6)] == [200] * 5 + [429]
    refused = attempt(PASSWORD, "ONE")
    assert refused.status_code == 429 and 0 < int(refused["Retry-After"]) <= 900 and "15 minutes" in refused.text
    assert attempt(PASSWORD, REMOTE_ADDR="192.0.2.7").status_code == 302
    Tally.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
    assert attempt(PASSWORD).status_code == 302


def test_good_sign_ins_are_never_limited():
    account("one")
    assert {attempt(PASSWORD).status_code for _ in range(30)} == {302}


def test_failures_from_many_machines_add_up():
    account("one")
    statuses = [attempt("wrong", REMOTE_ADDR=f"192.0.2.{number}").status_code for number in range(26)]
    assert statuses == [200] * 25 + [429]


def test_only_the_address_that_our_own_proxy_adds_is_believed(settings):
    account("one")
    for public, header in (("", "198.51.100.{}"), ("https://ask.example", "198.51.100.{}, 192.0.2.7")):
        settings.CURBSIDE_PUBLIC_URL = public
        assert [attempt("wrong", HTTP_X_FORWARDED_FOR=header.format(n)).status_code for n in range(6)][4:] == [200, 429]
    assert attempt(PASSWORD, HTTP_X_FORWARDED_FOR="192.0.2.8").status_code == 302


def test_counts_hold_when_many_connections_spend_at_once(transactional_db):
    def is_allowed(_):
        try:
            spend(limits=[Limit("shared", 5, 60)])
        except Throttled:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(is_allowed, range(16))) == 5


def test_the_admin_has_no_sign_in_of_its_own(client):
    plain = signed_in(account("plain"))
    account("chief", is_staff=True)
    for visitor in (client, plain):
        visitor.post("/admin/login/", {"username": "chief", "password": PASSWORD})
        assert visitor.get("/admin/").status_code == 302
    assert plain.get("/admin/", follow=True).status_code == 403


def test_sign_in_returns_only_to_this_site_and_keeps_no_query(client):
    account("one")
    assert client.get("/history?words=private").url == "/accounts/sign-in?next=/history"
    response = client.post("/accounts/sign-in", {"username": "one", "password": PASSWORD, "next": "//other.example"})
    assert response.url == "/"
    client.post("/accounts/sign-out")
    assert client.get("/").status_code == 302


def test_changing_the_password_signs_out_other_browsers():
    user = account("one")
    here, there = signed_in(user), signed_in(user)
    fields = {"old_password": PASSWORD, "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    assert here.post("/accounts/password", fields | {"old_password": "wrong"}).status_code == 200
    assert here.post("/accounts/password", fields).status_code == 302
    assert (here.get("/").status_code, there.get("/").status_code) == (200, 302)
    assert attempt(NEW_PASSWORD).status_code == 302


def test_too_many_questions_are_refused_without_losing_the_text(toolkit, settings):
    settings.CURBSIDE_QUESTIONS_PER_MINUTE = 2
    one, two = signed_in(account("one")), signed_in(account("two"))
    assert [one.post("/", {"text": TEXT}).status_code for _ in range(2)] == [302, 302]
    refused = one.post("/", {"text": TEXT})
    assert refused.status_code == 429 and found(refused, "//textarea") == [TEXT]
    by_api = one.post("/api/v1/classify", {"text": TEXT}, "application/json")
    assert by_api.status_code == 429 and "Try again" in by_api.json()["error"] and by_api["Retry-After"]
    assert one.get("/history").status_code == 200 and two.post("/", {"text": TEXT}).status_code == 302


def test_with_no_account_nothing_is_limited(client, toolkit, settings):
    settings.CURBSIDE_QUESTIONS_PER_MINUTE = 1
    assert {client.post("/api/v1/classify", {"text": TEXT}, "application/json").status_code for _ in range(3)} == {200}


def test_staff_add_users_but_cannot_raise_powers_or_take_over_other_staff():
    chief = account("chief", is_staff=True, is_superuser=True)
    clerk = signed_in(account("clerk", "add_user", "change_user", "delete_user", is_staff=True))
    passwords = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD, "usable_password": "true"}
    clerk.post("/admin/auth/user/add/", {"username": "new", "email": "new@ask.example"} | passwords)
    assert attempt(NEW_PASSWORD, "new").status_code == 302
    new = User.objects.get(username="new")
    raised = {"username": "new", "first_name": "N", "is_active": "on", "is_superuser": "on", "is_staff": "on"}
    clerk.post(f"/admin/auth/user/{new.id}/change/", raised)
    new.refresh_from_db()
    assert (new.first_name, new.is_superuser, new.is_staff) == ("N", False, False)
    assert clerk.post(f"/admin/auth/user/{chief.id}/password/", passwords).status_code == 403
    clerk.post("/admin/auth/user/", {"action": "delete_selected", "_selected_action": [chief.id], "post": "yes"})
    assert User.objects.filter(id=chief.id).exists()


def test_an_account_is_deleted_with_its_questions_but_never_by_itself():
    chief, leaver = account("chief", is_staff=True, is_superuser=True), account("leaver")
    asked, client = save(leaver, ANSWERS["options"]), signed_in(chief)
    assert str(asked.id) not in client.get(f"/admin/auth/user/{leaver.id}/delete/").text
    client.post(f"/admin/auth/user/{leaver.id}/delete/", {"post": "yes"})
    assert not type(asked).objects.exists()
    assert client.post(f"/admin/auth/user/{chief.id}/delete/", {"post": "yes"}).status_code == 403
