"""Who may reach the site at all. An address is closed unless it is listed here."""

import re
from collections.abc import Callable
from ipaddress import ip_address

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.utils.translation import gettext as _

from cds.accounts.first_account import accounts_exist
from cds.accounts.refusals import unknown_caller
from cds.accounts.tokens import bearer_of, use_token

PROXY_HEADERS = ("forwarded", "x-forwarded-", "via", "x-real-ip")
ALWAYS_OPEN = re.compile(r"/healthz|/accounts/first/[^/]+")
# The health record's addresses have their own ways of knowing a caller.
OPEN_BEFORE_SIGN_IN = re.compile(r"/accounts/sign-in|/language|/infobutton(/.*)?|/cds-services(/.*)?")
API_PAGE = "/api/v1/docs"


def is_local(request: HttpRequest) -> bool:
    """A reverse proxy connects from loopback too, so neither the settings nor the request may show a sign of one."""
    try:
        from_loopback = ip_address(request.META.get("REMOTE_ADDR", "")).is_loopback
    except ValueError:
        return False
    host = split_domain_port(request.get_host())[0]
    by_public_name = host not in settings.LOOPBACK_HOSTS and validate_host(host, settings.CURBSIDE_ALLOWED_HOSTS)
    forwarded = any(name.lower().startswith(PROXY_HEADERS) for name in request.headers)
    return from_loopback and not (by_public_name or forwarded or settings.CURBSIDE_PUBLIC_URL)


def gate(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        return _refusal(request) or get_response(request)

    return middleware


def _refusal(request: HttpRequest) -> HttpResponse | None:
    if ALWAYS_OPEN.fullmatch(request.path):
        return None
    if not accounts_exist():
        if is_local(request):
            return None
        if settings.CURBSIDE_PUBLIC_URL:
            raise PermissionDenied(_("This site has no account yet. Its operator makes one with curbside first_admin."))
        raise PermissionDenied(_("Until it has an account, this site answers only on the machine that runs it."))
    is_api = request.path.startswith("/api/") and request.path != API_PAGE
    if is_api and (secret := bearer_of(request)):
        if (owner := use_token(secret=secret)) is None:
            return unknown_caller(request, _("The token is wrong, revoked or meant for something else."))
        request.user = owner
    if request.user.is_authenticated or OPEN_BEFORE_SIGN_IN.fullmatch(request.path):
        return None
    if is_api:
        return unknown_caller(request, _("Make a token on your account page, and send it as Authorization: Bearer."))
    # Never the query string; and a form's address cannot be returned to with GET.
    return redirect_to_login(request.path if request.method in ("GET", "HEAD") else "/")
