"""Middleware that logs each request by its route: a path or a query string may hold a token or a patient's details."""

import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

from cds.logs import route_of

log = logging.getLogger(__name__)
View = Callable[[HttpRequest], HttpResponseBase]


def request_log(get_response: View) -> View:
    def logged(request: HttpRequest) -> HttpResponseBase:
        began = time.monotonic()
        response = get_response(request)
        about = {
            "method": request.method,
            "route": route_of(request),
            "status": response.status_code,
            "seconds": round(time.monotonic() - began, 3),
        }
        routine = request.method in ("GET", "HEAD") and (response.status_code < 400 or request.path == "/healthz")
        log.log(logging.DEBUG if routine else logging.INFO, "Request", extra=about)
        return response

    return logged
