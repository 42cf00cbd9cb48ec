"""Requests, pages and their security."""

import os
from importlib.util import find_spec
from pathlib import Path

from cds.settings.clinic import PUBLIC_HOSTS

_PACKAGE = Path(__file__).resolve().parents[1]

ROOT_URLCONF = "cds.urls"
WSGI_APPLICATION = "cds.wsgi.application"
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
CURBSIDE_ALLOWED_HOSTS = os.environ.get("CURBSIDE_ALLOWED_HOSTS", "").replace(",", " ").split()
ALLOWED_HOSTS = [*LOOPBACK_HOSTS, *PUBLIC_HOSTS, *CURBSIDE_ALLOWED_HOSTS]
MIDDLEWARE = [
    "cds.services.request_log.request_log",
    "cds.services.head_requests.without_body",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "cds.accounts.gate.gate",
    "cds.accounts.pace.QuestionPace",
    "cds.answers.views.errors.explain_wrong_method",
]
CSRF_FAILURE_VIEW = "cds.answers.views.errors.stale_form"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'none'"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "connect-src": ["'self'"],
        "form-action": ["'self'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 2**20

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package; a checkout has them beside it.
        "DIRS": [_PACKAGE / "templates", _PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
# Found without importing ninja, which as an installed app would slow every command's start.
_NINJA = find_spec("ninja")
STATICFILES_DIRS = [Path(_NINJA.origin).with_name("static")] if _NINJA and _NINJA.origin else []
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français"), ("it", "Italiano")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
