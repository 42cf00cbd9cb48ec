"""The replies to a caller who is unknown or too eager."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cds.accounts.throttle import Throttled
from cds.answers.views.errors import failure


def unknown_caller(request: HttpRequest, advice: str) -> HttpResponse:
    response = failure(request, 401, _("The caller is not known"), advice)
    response["WWW-Authenticate"] = "Bearer"
    return response


def too_many(request: HttpRequest, throttled: Throttled) -> HttpResponse:
    response = failure(request, 429, _("Too many requests"), when_to_retry(throttled))
    response["Retry-After"] = throttled.seconds
    return response


def when_to_retry(throttled: Throttled) -> str:
    minutes = -(-throttled.seconds // 60)
    return ngettext("Try again in %(count)s minute.", "Try again in %(count)s minutes.", minutes) % {"count": minutes}
