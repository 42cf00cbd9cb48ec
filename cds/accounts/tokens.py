"""Making, checking and revoking tokens."""

import hashlib
import secrets

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils import timezone

from cds.accounts.models import Token

PREFIX = "curbside_"  # tells a token from a JWT, and lets a secret scanner spot one


def create_token(*, owner: User, name: str, purpose: str = Token.Purpose.API) -> str:
    """Returns the secret, which cannot be had again."""
    secret = PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(owner=owner, name=name, purpose=purpose, digest=_digest(secret))
    return secret


def revoke_token(*, token: Token) -> None:
    token.delete()


def use_token(*, secret: str, purpose: str = Token.Purpose.API) -> User | None:
    """Its owner, if it is good for this purpose and the account is active."""
    usable = Token.objects.filter(digest=_digest(secret), purpose=purpose, owner__is_active=True)
    token = usable.select_related("owner").first()
    if token is None:
        return None
    if token.used_on != (today := timezone.localdate()):
        Token.objects.filter(id=token.id).update(used_on=today)
    return token.owner


def bearer_of(request: HttpRequest) -> str:
    scheme, _, credential = request.headers.get("Authorization", "").partition(" ")
    return credential.strip() if scheme.lower() == "bearer" else ""


def _digest(secret: str) -> str:
    # The secret is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
