"""The site. Everything is loaded before it listens, so that the first question is as quick as the rest."""

import os

from django.core.wsgi import get_wsgi_application
from django.template.loader import get_template
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cds.settings")
application = get_wsgi_application()


def _prepare() -> None:
    from cds import engine
    from cds.jobs import dispatch

    dispatch.connect()
    engine.warm()
    reverse("answers:home")
    get_template("answers/answer.html")


_prepare()
