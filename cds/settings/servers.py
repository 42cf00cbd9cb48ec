"""The database, the broker and the search server: embedded unless an address is given."""

import re
from typing import Any

from cds.settings import environment
from cds.settings.home import CURBSIDE_DEMO, CURBSIDE_HOME
from medtext.errors import CurbsideError


def _server(name: str, *schemes: str) -> str:
    return "" if CURBSIDE_DEMO else environment.address(name, *schemes)


def _database(url: str) -> dict[str, Any]:
    database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": CURBSIDE_HOME / "curbside.sqlite3"}
    if url:
        import dj_database_url

        try:
            database = dict(dj_database_url.parse(url))
        except ValueError:
            raise CurbsideError(
                "DATABASE_URL cannot be read. Percent-encode any punctuation in its password."
            ) from None
    options: dict[str, Any] = {"connect_timeout": 5}
    if database["ENGINE"].endswith("sqlite3"):
        # Without the last, some builds of SQLite leave a deleted question's words in the file.
        wanted = ("journal_mode=WAL", "synchronous=NORMAL", "journal_size_limit=67108864", "secure_delete=ON")
        pragmas = "; ".join(f"PRAGMA {pragma}" for pragma in wanted)
        pragmas += "; PRAGMA cache_size=-1000"  # in kB, for each of the site's many connections
        options = {"timeout": 30, "transaction_mode": "IMMEDIATE", "init_command": pragmas}
    return database | {
        "OPTIONS": options | database.get("OPTIONS", {}),
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
    }


DATABASES = {"default": _database(_server("DATABASE_URL", "postgres", "postgresql", "sqlite"))}
CELERY_BROKER_URL = _server("CELERY_BROKER_URL", "redis", "rediss")
ELASTICSEARCH_URL = _server("ELASTICSEARCH_URL", "https", "http")
ELASTICSEARCH_API_KEY = environment.text("ELASTICSEARCH_API_KEY")
ELASTICSEARCH_CA_CERTS = environment.text("ELASTICSEARCH_CA_CERTS")
ELASTICSEARCH_INDEX = environment.text("ELASTICSEARCH_INDEX", "curbside")
if not re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,99}", ELASTICSEARCH_INDEX):  # a pattern could match others' indexes
    raise CurbsideError("ELASTICSEARCH_INDEX may hold only small letters, digits, dots, hyphens and underscores.")
ELASTICSEARCH_SHARDS = environment.whole_number("ELASTICSEARCH_SHARDS", 1, least=1)
ELASTICSEARCH_REPLICAS = environment.whole_number("ELASTICSEARCH_REPLICAS", 1, least=0)

LOGGING_CONFIG = "cds.logs.configure"
LOGGING = {"level": environment.text("CURBSIDE_LOG_LEVEL", "INFO").upper()}
