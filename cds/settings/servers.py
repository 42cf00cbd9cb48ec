"""The database, the broker and the search server: embedded unless an address is given."""

import os

from cds.settings.home import CURBSIDE_HOME

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": CURBSIDE_HOME / "curbside.sqlite3",
        "OPTIONS": {"timeout": 30, "transaction_mode": "IMMEDIATE", "init_command": "PRAGMA journal_mode=WAL"},
    }
}
ELASTICSEARCH_URL = os.environ.get("ELASTICSEARCH_URL", "")
