"""Middleware that limits each account's questions. The one person on a site without accounts is never limited."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from cds.accounts.refusals import too_many, when_to_retry
from cds.accounts.throttle import Limit, Throttled, spend

QUESTION_BOX = "answers:home"


class QuestionPace(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *arguments: Any) -> HttpResponse | None:
        name = request.resolver_match.view_name if request.resolver_match else ""
        asks = request.method == "POST" and (name in (QUESTION_BOX, "answers:correct") or name.startswith("api:"))
        if asks:
            try:
                count_question(request)
            except Throttled as throttled:
                return _keep_text(request, throttled) if name == QUESTION_BOX else too_many(request, throttled)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return too_many(request, error) if isinstance(error, Throttled) else None


def count_question(request: HttpRequest) -> None:
    if request.user.is_authenticated:
        spend(limits=[Limit(f"questions of {request.user.pk}", settings.CURBSIDE_QUESTIONS_PER_MINUTE, 60)])


def _keep_text(request: HttpRequest, throttled: Throttled) -> HttpResponse:
    context = {"text": request.POST.get("text", ""), "advice": when_to_retry(throttled)}
    response = render(request, "accounts/too_fast.html", context, status=429)
    response["Retry-After"] = throttled.seconds
    add_never_cache_headers(response)
    return response
