"""Knowing a health record system by its JWT or its token."""

import time
from contextlib import suppress

import jwt
from django.http import HttpRequest
from django.utils.translation import gettext as _

from cds.accounts import tokens
from cds.accounts.throttle import Limit, Throttled, spend
from cds.clinic.addresses import site_address
from cds.clinic.models import RecordSystem
from medtext.errors import CurbsideError

ALGORITHMS = [f"{family}{bits}" for family in ("RS", "PS", "ES") for bits in (256, 384, 512)]
CLAIMS = ["iss", "aud", "exp", "iat", "jti"]
CLOCK_SKEW = 60
LONGEST_LIFE = 3600
CALLS_A_MINUTE = 1200  # a record system speaks for a whole hospital


class UnknownCaller(CurbsideError):
    pass


def admit(request: HttpRequest, credential: str, purpose: str) -> str:
    """The caller's name. Raises `UnknownCaller` or `Throttled`."""
    if not credential.startswith(tokens.PREFIX):
        caller = _issuer(credential, audience=site_address(request) + request.path)
    elif owner := tokens.use_token(secret=credential, purpose=purpose):
        caller = owner.get_username()
    else:
        raise UnknownCaller(_("The token is wrong, revoked or meant for something else."))
    spend(limits=[Limit(f"calls of {caller}", CALLS_A_MINUTE, 60)])
    return caller


def public_keys(key_set: str) -> list[jwt.PyJWK]:
    """Raises ValueError unless it is a JWK Set of public signing keys and nothing else."""
    try:
        keys = jwt.PyJWKSet.from_json(key_set).keys
    except (jwt.PyJWTError, AttributeError, TypeError, KeyError) as error:
        raise ValueError from error
    if not all(key.key_type in ("RSA", "EC") and hasattr(key.key, "verify") for key in keys):
        raise ValueError
    return keys


def _issuer(token: str, audience: str) -> str:
    """Only the operator's keys are tried: `jku`, `jwk` and `x5u` in the header are the caller's own word."""
    refusal = UnknownCaller(_("The JWT’s signature, iss, aud, exp, iat or jti is missing or wrong."))
    try:
        issuer = jwt.decode(token, options={"verify_signature": False}).get("iss")
    except (jwt.PyJWTError, ValueError):
        raise refusal from None
    system = next((known for known in RecordSystem.objects.filter(active=True) if known.issuer == issuer), None)
    for key in public_keys(system.keys) if system else []:
        # A key of another family than the header's algorithm is a TypeError.
        with suppress(jwt.PyJWTError, TypeError):
            claims = jwt.decode(token, key.key, ALGORITHMS, {"require": CLAIMS}, audience=audience, leeway=CLOCK_SKEW)
            _use_once(f"JWT {claims['jti']} of {issuer}", int(claims["exp"]) - int(time.time()))
            return str(issuer)
    raise refusal


def _use_once(name: str, seconds_left: int) -> None:
    if seconds_left > LONGEST_LIFE + CLOCK_SKEW:
        raise UnknownCaller(_("The JWT must expire within an hour."))
    try:
        spend(limits=[Limit(name, 1, seconds_left + 2 * CLOCK_SKEW)])
    except Throttled:
        raise UnknownCaller(_("This JWT has been used before.")) from None
