"""The step from one person on one machine to a site with accounts."""

import secrets
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.core import signing
from django.db import transaction

from cds.answers.models import AskedQuestion

LINK_LIFE = timedelta(hours=1)


def accounts_exist() -> bool:
    return User.objects.exists()


@transaction.atomic
def create_first_administrator(*, username: str, password: str, email: str = "", keep_questions: bool) -> User | None:
    """None if someone else got there first."""
    if accounts_exist():
        return None
    if not keep_questions:
        AskedQuestion.objects.filter(owner=None).delete()
    return User.objects.create_superuser(username, email, password)


def inherit_questions(*, instance: User, created: bool, raw: bool, **signal: Any) -> None:
    """However the first account is made, it gets the questions asked until then, which nobody could otherwise reach."""
    if created and not raw and not User.objects.exclude(id=instance.id).exists():
        AskedQuestion.objects.filter(owner=None).exclude(status="").update(owner=instance)


def link_secret() -> str:
    """Good once, since it is good only while there is no account."""
    return signing.TimestampSigner(salt=__name__).sign(secrets.token_urlsafe(8))


def link_is_good(secret: str) -> bool:
    try:
        signing.TimestampSigner(salt=__name__).unsign(secret, max_age=LINK_LIFE)
    except signing.BadSignature:
        return False
    return not accounts_exist()
