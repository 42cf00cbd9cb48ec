"""What the operator tells clinicians, who may sign in, and how the site joins the clinic's systems."""

from urllib.parse import SplitResult, unquote, urlsplit
from zoneinfo import ZoneInfo

from tzlocal import get_localzone_name

from cds.settings import environment
from cds.settings.environment import LONGEST_PERIOD
from medtext.errors import CurbsideError


def _address(name: str, *schemes: str) -> SplitResult:
    given = environment.address(name, *schemes)
    try:
        parts = urlsplit(given)
        is_server = parts.hostname and parts.port != 0 and not (parts.path.strip("/") or parts.query or parts.fragment)
    except ValueError:
        is_server = False
    if given and not is_server:
        raise CurbsideError(f"{name} must name a host, perhaps with a port, and nothing after it.")
    return parts


def _time_zone() -> str:
    """The machine's, or the one in TZ: a chart note must bear the date on which it was made at the clinic."""
    try:
        return ZoneInfo(get_localzone_name() or "UTC").key
    except (LookupError, ValueError):
        return "UTC"


TIME_ZONE = _time_zone()

CURBSIDE_EMERGENCY_CONTACT = environment.text("CURBSIDE_EMERGENCY_CONTACT")
CURBSIDE_POISON_CONTACT = environment.text("CURBSIDE_POISON_CONTACT")
CURBSIDE_TRUSTED_JOURNALS = tuple(
    name.strip() for name in environment.text("CURBSIDE_TRUSTED_JOURNALS").split(";") if name.strip()
)
CURBSIDE_LINK_RESOLVER = environment.address("CURBSIDE_LINK_RESOLVER", "https", "http")

CURBSIDE_KEEP_QUESTIONS_DAYS = environment.whole_number("CURBSIDE_KEEP_QUESTIONS_DAYS", 0, least=0, most=LONGEST_PERIOD)
CURBSIDE_FOLLOW_DAYS = environment.positive_number("CURBSIDE_FOLLOW_DAYS", 7, most=LONGEST_PERIOD)
CURBSIDE_QUESTIONS_PER_MINUTE = environment.whole_number("CURBSIDE_QUESTIONS_PER_MINUTE", 60, least=1)

LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "answers:home"
LOGOUT_REDIRECT_URL = LOGIN_URL
SESSION_COOKIE_AGE = round(3600 * environment.positive_number("CURBSIDE_SESSION_HOURS", 12, most=LONGEST_PERIOD))
_VALIDATORS = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_VALIDATORS}.MinimumLengthValidator", "OPTIONS": {"min_length": 12}},
    {"NAME": f"{_VALIDATORS}.UserAttributeSimilarityValidator"},
    {"NAME": f"{_VALIDATORS}.CommonPasswordValidator"},
    {"NAME": f"{_VALIDATORS}.NumericPasswordValidator"},
]

# A public address says that a proxy holds the certificate and reports each request's scheme and sender.
_public = _address("CURBSIDE_PUBLIC_URL", "https")
_public_host = _public.netloc.rpartition("@")[2].lower().removesuffix(":443")
CURBSIDE_PUBLIC_URL = f"https://{_public_host}" if _public_host else ""
PUBLIC_HOSTS = [_public_host.removesuffix(f":{_public.port}")] if _public_host else []
if CURBSIDE_PUBLIC_URL:
    CSRF_TRUSTED_ORIGINS = [CURBSIDE_PUBLIC_URL]
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _public_host
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
_smtp = _address("CURBSIDE_SMTP_URL", *_SMTP_PORTS)
EMAIL_HOST = _smtp.hostname or ""
if EMAIL_HOST:
    EMAIL_PORT = _smtp.port or _SMTP_PORTS[_smtp.scheme]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = unquote(_smtp.username or ""), unquote(_smtp.password or "")
    EMAIL_USE_TLS, EMAIL_USE_SSL = _smtp.scheme == "smtp+tls", _smtp.scheme == "smtps"
    EMAIL_TIMEOUT = 20
    DEFAULT_FROM_EMAIL = environment.text("CURBSIDE_MAIL_FROM")
    if "@" not in DEFAULT_FROM_EMAIL:
        raise CurbsideError("With CURBSIDE_SMTP_URL, set CURBSIDE_MAIL_FROM to the address that mail comes from.")
    if EMAIL_HOST_PASSWORD and _smtp.scheme == "smtp":
        raise CurbsideError("CURBSIDE_SMTP_URL holds a password, so it must begin with smtp+tls:// or smtps://")
