"""Who may reach the site at all."""

from collections.abc import Callable
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.utils.translation import gettext as _

PROXY_HEADERS = ("forwarded", "x-forwarded-", "via", "x-real-ip")


def is_local(request: HttpRequest) -> bool:
    """A reverse proxy connects from loopback too, so the request must also show no sign of one."""
    try:
        from_loopback = ip_address(request.META.get("REMOTE_ADDR", "")).is_loopback
    except ValueError:
        return False
    host = split_domain_port(request.get_host())[0]
    by_public_name = host not in settings.LOOPBACK_HOSTS and validate_host(host, settings.CURBSIDE_ALLOWED_HOSTS)
    forwarded = any(name.lower().startswith(PROXY_HEADERS) for name in request.headers)
    return from_loopback and not by_public_name and not forwarded


def gate(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz" and not is_local(request):
            raise PermissionDenied(_("Until it has an account, this site answers only on the machine that runs it."))
        return get_response(request)

    return middleware
