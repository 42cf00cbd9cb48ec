"""Who is calling the API."""

from django.http import HttpRequest
from ninja.errors import HttpError

from cds.answers.access import Asker


def caller(request: HttpRequest) -> Asker:
    """The API has no CSRF token, so it refuses whatever a page on another site could make a browser send."""
    own_origin = f"{request.scheme}://{request.get_host()}"
    is_own = request.headers.get("Origin", own_origin) == own_origin
    if not is_own or request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        raise HttpError(403, "Pages on other sites may not call this API.")
    if request.method == "POST" and request.content_type != "application/json":
        raise HttpError(415, "Send JSON, with the header Content-Type: application/json.")
    return request.user
