"""Django's settings, all taken from the environment. See docs/settings.md."""

from cds.settings.clinic import *  # noqa: F403
from cds.settings.home import *  # noqa: F403
from cds.settings.servers import *  # noqa: F403
from cds.settings.web import *  # noqa: F403

INSTALLED_APPS = [
    "cds",
    "cds.library",
    "cds.jobs",
    "cds.harvest",
    "cds.answers",
    "cds.api",
    "cds.accounts",
    "cds.clinic",
    "cds.curation",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
