"""Failures, as a page for people and as JSON for programs."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.defaultfilters import filesizeformat
from django.template.loader import render_to_string
from django.utils.translation import gettext as _


def failure(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    if request.path.startswith(("/api/", "/cds-services")):
        return JsonResponse({"error": f"{heading}. {advice}"}, status=status)
    page = render_to_string("error.html", {"status": status, "heading": heading, "advice": advice})
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        limit = filesizeformat(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        return failure(request, 400, _("This request is too large"), _("The limit is %(size)s.") % {"size": limit})
    advice = _("It was malformed, or named a host that is not in CURBSIDE_ALLOWED_HOSTS.")
    return failure(request, 400, _("This request was not understood"), advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure(
        request, 403, _("This is not open to you"), str(exception) or _("Ask the site’s operator for access.")
    )


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Go back, reload the page and try again. The site needs cookies.")
    return failure(request, 403, _("This form has expired"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("The address may be mistyped, or the question was deleted or is someone else’s.")
    return failure(request, 404, _("Nothing is here"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = _("Try again. If it keeps happening, tell the site’s operator.")
    return failure(request, 500, _("Something went wrong on our side"), advice)


def explain_wrong_method(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Django has no handler for status 405, so this is middleware."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != 405:
            return response
        advice = _("It takes only: %(methods)s.") % {"methods": response["Allow"]}
        explained = failure(request, 405, _("This address cannot be used that way"), advice)
        explained["Allow"] = response["Allow"]
        return explained

    return middleware
