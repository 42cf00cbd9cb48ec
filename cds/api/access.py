"""Who is calling the API. The gate has checked any token, and refused strangers."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.errors import HttpError
from ninja.security.base import AuthBase

from cds.answers.access import Asker


def is_from_another_site(request: HttpRequest) -> bool:
    own_origin = f"{request.scheme}://{request.get_host()}"
    is_own = request.headers.get("Origin", own_origin) in (own_origin, settings.CURBSIDE_PUBLIC_URL)
    return not is_own or request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")


class Caller(AuthBase):
    openapi_type = "http"
    openapi_scheme = "bearer"
    openapi_description = "A token from your account page. A site with no account needs none, on its own machine."

    def __call__(self, request: HttpRequest) -> Asker:
        """The API has no CSRF token, so it refuses whatever a page on another site could make a browser send."""
        if is_from_another_site(request):
            raise HttpError(403, _("Pages on other sites may not call this API."))
        if request.method == "POST" and request.content_type != "application/json":
            raise HttpError(415, _("Send JSON, with the header Content-Type: application/json."))
        return request.user


caller = Caller()
