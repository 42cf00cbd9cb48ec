from django.conf import settings
from django.http import HttpRequest


def site_address(request: HttpRequest) -> str:
    """How others reach the site, with no closing slash."""
    return settings.CURBSIDE_PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
