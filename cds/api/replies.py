"""The API's replies. Every failure is `{"error": "one message"}`."""

from dataclasses import dataclass
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from medtext.errors import CurbsideError
from retrieval.index import IndexUnavailable


@dataclass
class Failure:
    error: str


FAILURES = frozenset({400, 401, 403, 404, 415, 422, 429, 503})


def replies(success: type) -> dict[Any, type]:
    return {200: success, FAILURES: Failure}


def reply(content: object, status: int = 200) -> HttpResponse:
    """Encoded directly: the content is built from its declared type, and validating it again would only cost time."""
    headers = {"Cache-Control": "no-store"}
    return HttpResponse(msgspec.json.encode(content), content_type="application/json", status=status, headers=headers)


def explain_failures(api: NinjaAPI) -> None:
    @api.exception_handler(HttpError)
    def refused(request: HttpRequest, error: HttpError) -> HttpResponse:
        return reply(Failure(str(error)), error.status_code)

    @api.exception_handler(ValidationError)
    def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
        problems = (f"{_field(problem['loc'])}: {problem['msg']}" for problem in error.errors[:5])
        return reply(Failure("; ".join(problems).encode(errors="replace").decode()), 422)

    @api.exception_handler(CurbsideError)
    def unanswerable(request: HttpRequest, error: CurbsideError) -> HttpResponse:
        return reply(Failure(str(error)), 503 if isinstance(error, IndexUnavailable) else 422)


def _field(location: tuple[str | int, ...]) -> str:
    """Ninja puts the part of the request and the view's argument before the field's own name."""
    return ".".join(map(str, location[2:] or location[-1:]))[:80]
