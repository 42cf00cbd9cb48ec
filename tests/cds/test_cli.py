import io
import json
import logging
import re
import runpy
import shlex
import ssl
import stat
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command, get_commands, load_command_class
from django.db import connection
from django.urls import ResolverMatch

from cds import logs, setup
from cds import settings as product_settings
from cds.jobs.holders import report_presence
from cds.services import checks
from cds.settings import home, servers
from medtext.errors import CurbsideError
from tests.records import citation


def load(module, monkeypatch, **environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, str(value))
    return runpy.run_path(module.__file__)


def test_each_data_folder_has_its_own_private_lasting_secret(monkeypatch, tmp_path):
    keys = [load(home, monkeypatch, CURBSIDE_HOME=tmp_path / name)["SECRET_KEY"] for name in "aab"]
    assert keys[0] == keys[1] != keys[2]
    assert len(keys[0]) >= 50
    assert stat.S_IMODE((tmp_path / "a" / "secret_key").stat().st_mode) == 0o600


def test_an_empty_secret_is_replaced(monkeypatch, tmp_path):
    (tmp_path / "secret_key").touch()
    assert len(load(home, monkeypatch, CURBSIDE_HOME=tmp_path)["SECRET_KEY"]) >= 50


def test_a_python_without_the_dependencies_is_told_what_to_do():
    manage = Path(setup.__file__).parents[1] / "manage.py"
    result = subprocess.run([sys.executable, "-S", manage, "status"], capture_output=True, text=True)
    assert result.returncode == 1 and result.stderr.count("\n") == 1 and "bootstrap.py" in result.stderr


def test_doctor_fails_a_data_folder_that_cannot_be_written_to(settings, tmp_path):
    settings.CURBSIDE_HOME = tmp_path / "unmounted"
    with pytest.raises(CurbsideError, match="cannot be written to"):
        checks.data_folder()


def test_the_demo_has_its_own_folder_and_no_pubmed(monkeypatch, tmp_path):
    demo = load(home, monkeypatch, CURBSIDE_HOME=tmp_path, CURBSIDE_DEMO=1, CURBSIDE_MODELS=tmp_path / "shared")
    assert (demo["CURBSIDE_MODELS"], demo["CURBSIDE_EUTILS_URL"]) == (tmp_path / "demo" / "models", "")


def test_a_key_raises_the_rate(monkeypatch):
    assert [load(home, monkeypatch, NCBI_API_KEY=key)["CURBSIDE_EUTILS_RATE"] for key in ("", "k")] == [3, 10]


def test_each_address_switches_one_part(monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    on_redis = load(servers, monkeypatch, CELERY_BROKER_URL="redis://localhost/0")
    assert (on_redis["DATABASES"]["default"]["ENGINE"], on_redis["ELASTICSEARCH_URL"]) == (
        "django.db.backends.sqlite3",
        "",
    )
    database = load(servers, monkeypatch, DATABASE_URL="postgres://u:p%40@localhost/c?sslmode=require")["DATABASES"]
    assert (database["default"]["PASSWORD"], database["default"]["OPTIONS"]["sslmode"]) == ("p@", "require")


def test_a_broker_behind_tls_must_show_a_trusted_certificate(settings):
    settings.CELERY_BROKER_URL = "rediss://localhost/0"
    app = runpy.run_path(find_spec("cds.celery").origin)["app"]
    assert app.connection_for_read().ssl == {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        (home, "CURBSIDE_EUTILS_RATE", "fast"),
        (home, "CURBSIDE_EUTILS_RATE", "0"),
        (home, "CURBSIDE_EUTILS_URL", "localhost"),
        (home, "CURBSIDE_HOME", __file__),
        (servers, "DATABASE_URL", "mysql://u:hunter2@localhost/c"),
        (servers, "DATABASE_URL", "postgres://u:hunter2/#@localhost/c"),
        (servers, "ELASTICSEARCH_SHARDS", "0"),
        (servers, "ELASTICSEARCH_INDEX", "*,curbside"),
        (servers, "ELASTICSEARCH_INDEX", "Curbside"),
    ],
)
def test_a_bad_setting_is_named_and_no_password_is_repeated(monkeypatch, module, name, value):
    with pytest.raises(CurbsideError, match=name) as raised:
        load(module, monkeypatch, **{name: value})
    assert "hunter2" not in str(raised.value)


def test_every_setting_is_documented():
    folder = Path(product_settings.__file__).parent
    source = " ".join(path.read_text() for path in folder.glob("*.py"))
    names = set(re.findall(r'(?:environ\.get|environment\.\w+|_server)\(\s*"([A-Z_]+)"', source))
    pages = " ".join(path.read_text() for path in (folder.parents[1] / "docs").glob("*.md"))
    assert "CURBSIDE_HOME" in names
    assert sorted(name for name in names if name not in pages) == []


def test_every_command_in_the_manual_exists_with_its_options():
    root = Path(product_settings.__file__).parents[2]
    pages = "\n".join(path.read_text() for path in (root / "README.md", *(root / "docs").glob("*.md")))
    blocks = "".join(re.findall(r"```(?:sh|console)\n(.*?)```", pages, re.DOTALL))
    lines = re.findall(r"(?:^|\s)curbside ([^\n<>]+)", blocks.replace(" [--json]", " --json"))
    assert len(lines) > 20
    for name, *arguments in (shlex.split(line, comments=True) for line in lines):
        load_command_class(get_commands()[name], name).create_parser("curbside", name).parse_args(arguments)


@pytest.mark.parametrize(
    ("arguments", "environment", "message"),
    [
        (["hravest"], {}, "no command 'hravest'"),
        (["restore", __file__], {}, "not a whole Curbside backup"),
        (["ask", "gout", "--source", "web"], {}, "`curbside ask --help` lists the options"),
        (["harvest", "(asthma"], {}, "do not pair up"),
        (["status"], {"CURBSIDE_EUTILS_RATE": "fast"}, "CURBSIDE_EUTILS_RATE"),
        (["status"], {"DATABASE_URL": "postgres://u:hunter2@127.0.0.1:9/c"}, "database cannot be used"),
        (["start", "--port", "0"], {"CURBSIDE_MODELS": "empty", "CURBSIDE_MESH": "http://127.0.0.1:9/"}, "--demo"),
    ],
)
def test_a_failure_is_one_message_on_standard_error(own_site, arguments, environment, message):
    own_site.environment |= environment
    result = own_site.run(*arguments, check=False)
    assert result.returncode == (2 if "--help" in message else 1)
    assert (result.stdout, len(result.stderr.strip().splitlines())) == ("", 1), result.stderr
    assert message in result.stderr
    assert "hunter2" not in result.stderr


def test_two_commands_on_a_new_folder_set_it_up_once_between_them(own_site, tmp_path):
    own_site.environment["CURBSIDE_HOME"] = str(tmp_path / "new")
    commands = [own_site.spawn("status", "--json") for _ in range(2)]
    assert [json.loads(command.communicate()[0])["citations"] for command in commands] == [0, 0]
    assert stat.S_IMODE((tmp_path / "new" / "curbside.sqlite3").stat().st_mode) == 0o600


def test_a_migration_that_is_not_applied_is_noticed(db):
    assert setup.database_is_current()
    connection.cursor().execute("DELETE FROM django_migrations WHERE app = 'harvest'")
    assert not setup.database_is_current()


def test_a_log_line_holds_no_credential_query_string_or_exception_text(monkeypatch):
    monkeypatch.setenv("NCBI_API_KEY", "TESTKEY1")
    error = ValueError("Mrs Rose has gout")
    message = "Lost redis://:hunter2@broker/0 with TESTKEY1 at /infobutton?age=71&dx=gout: %s"
    record = logging.LogRecord("celery", logging.ERROR, "", 0, message, (error,), (ValueError, error, None))
    entry = json.loads(logs.JsonFormatter("site").format(record))
    assert (entry["message"], entry["error"]) == (
        "Lost redis://broker/0 with … at /infobutton ValueError",
        "ValueError",
    )
    in_a_terminal = logs.TerminalFormatter("site").format(record)
    assert in_a_terminal.endswith(f'site       ERROR: {entry["message"]} error="ValueError" stack=[]')


def test_django_logs_a_failed_request_by_its_route_not_its_path(rf):
    request = rf.get("/shared/SECRET")
    request.resolver_match = ResolverMatch(print, (), {}, route="shared/<token>")
    record = logging.makeLogRecord(
        {"msg": "%s: %s", "args": ("Internal Server Error", request.path), "request": request}
    )
    assert logs.PlainFormatter().format(record) == "Internal Server Error: /shared/<token>"


def test_doctor_passes_a_sound_site_and_fails_one_that_cannot_reach_pubmed(db, toolkit, fake_pubmed):
    fake_pubmed.add(citation(7, "Asthma."))
    report = io.StringIO()
    call_command("doctor", stdout=report)
    assert "A search and a fetch took" in report.getvalue()
    assert "Not running: questions, bulk, scheduler" in report.getvalue()
    fake_pubmed.always = "403"
    with pytest.raises(CommandError, match=r"Failed: PubMed\."):
        call_command("doctor", stdout=report)


def test_the_site_is_unhealthy_without_a_question_worker(db, client):
    assert client.get("/healthz").status_code == 503
    report_presence(part="questions")
    assert client.get("/healthz").json()["status"] == "degraded"
