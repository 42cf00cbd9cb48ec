import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from django.test import Client

from medtext.errors import CurbsideError
from tests.cds.clinic.people import PASSWORD, account

ROOT = Path(__file__).parents[3]


@pytest.fixture
def settings_from(monkeypatch):
    def read(**environment):
        for name, value in environment.items():
            monkeypatch.setenv(f"CURBSIDE_{name}", value)
        return runpy.run_path(ROOT / "cds/settings/clinic.py")

    return read


@pytest.mark.parametrize(("public", "is_clean"), [("https://ask.example", True), ("", False)])
def test_django_s_deployment_check_is_clean_behind_an_https_proxy(tmp_path, public, is_clean):
    given = {"CURBSIDE_HOME": str(tmp_path), "CURBSIDE_PUBLIC_URL": public, "DJANGO_SETTINGS_MODULE": "cds.settings"}
    command = [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
    checked = subprocess.run(command, env=inherited | given, capture_output=True, text=True)
    assert ("no issues (0 silenced)" in checked.stdout) == is_clean, checked.stderr


def test_signing_in_works_through_a_proxy(db, settings, settings_from):
    account("one")
    for name, value in settings_from(PUBLIC_URL="https://Ask.example:443/").items():
        if name.isupper() and not name.startswith("_"):
            setattr(settings, name, value)
    settings.ALLOWED_HOSTS = settings.PUBLIC_HOSTS
    assert Client().get("/history", HTTP_HOST="ask.example").url == "https://ask.example/history"
    assert Client().get("/healthz", HTTP_HOST="ask.example").status_code in (200, 503)
    proxied = {"Host": "ask.example", "X-Forwarded-Proto": "https", "Origin": "https://ask.example"}
    browser = Client(enforce_csrf_checks=True, headers=proxied)
    form = browser.get("/accounts/sign-in")
    fields = {"username": "one", "password": PASSWORD, "csrfmiddlewaretoken": form.context["csrf_token"]}
    response = browser.post("/accounts/sign-in", fields)
    assert response.cookies["sessionid"]["secure"] and "max-age=31536000" in response["Strict-Transport-Security"]


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Europe/Rome"])
def test_the_site_keeps_the_machine_s_time_zone(settings_from, monkeypatch, zone):
    monkeypatch.setenv("TZ", zone)
    monkeypatch.setattr("tzlocal.unix._cache_tz_name", None)
    assert settings_from()["TIME_ZONE"] == zone


def test_a_mail_address_gives_django_s_settings(settings_from):
    read = settings_from(SMTP_URL="smtp+tls://site:p%40ss@mail.example", MAIL_FROM="curbside@ask.example")
    names = ("EMAIL_HOST", "EMAIL_PORT", "EMAIL_HOST_PASSWORD", "EMAIL_USE_TLS", "EMAIL_USE_SSL")
    assert [read[name] for name in names] == ["mail.example", 587, "p@ss", True, False]


@pytest.mark.parametrize(
    "environment",
    [
        {"PUBLIC_URL": "http://ask.example"},
        {"PUBLIC_URL": "https://ask.example/curbside"},
        {"PUBLIC_URL": "https://ask.example:port"},
        {"SMTP_URL": "smtp://mail.example"},
        {"SMTP_URL": "smtp://site:hidden@mail.example", "MAIL_FROM": "curbside@ask.example"},
        {"KEEP_QUESTIONS_DAYS": "-1"},
        {"KEEP_QUESTIONS_DAYS": "9999999"},
        {"FOLLOW_DAYS": "1e9"},
    ],
)
def test_a_bad_setting_is_named(settings_from, environment):
    with pytest.raises(CurbsideError, match=next(iter(environment))) as raised:
        settings_from(**environment)
    assert "hidden" not in str(raised.value)
