"""Middleware that drops the body of a reply to HEAD. Waitress would send it, and spoil the connection's next reply."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def without_body(get_response: View) -> View:
    def answered(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "HEAD" and not response.streaming:  # static files see to themselves
            response.content = b""
        return response

    return answered
