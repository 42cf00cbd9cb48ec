"""Limits on how often something may be done, shared through the database."""

import math
from collections.abc import Sequence
from datetime import timedelta
from ipaddress import ip_network
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from cds.accounts.models import Tally


class Limit(NamedTuple):
    subject: str
    most: int
    seconds: float


class Throttled(Exception):
    def __init__(self, seconds: int) -> None:
        self.seconds = seconds


@transaction.atomic
def spend(*, limits: Sequence[Limit]) -> None:
    """Count once against every limit, or against none if one is used up."""
    now = timezone.now()
    for limit in limits:
        tally, _ = Tally.objects.select_for_update().get_or_create(key=_key(limit), defaults={"ends_at": now})
        if tally.ends_at <= now or not tally.count:
            tally.count, tally.ends_at = 0, now + timedelta(seconds=limit.seconds)
        if tally.count >= limit.most:
            raise Throttled(math.ceil((tally.ends_at - now).total_seconds()))
        tally.count += 1
        tally.save()


@transaction.atomic
def refund(*, limits: Sequence[Limit]) -> None:
    for limit in limits:
        Tally.objects.filter(key=_key(limit), count__gt=0).update(count=F("count") - 1)


def forget_ended_periods() -> None:
    Tally.objects.filter(ends_at__lt=timezone.now()).delete()


def sender_of(request: HttpRequest) -> str:
    """Only the entry that our own proxy added is believed. One IPv6 machine can have a whole /64."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.CURBSIDE_PUBLIC_URL else ""
    address: str = forwarded.rpartition(",")[2].strip() or request.META.get("REMOTE_ADDR", "")
    try:
        return str(ip_network(f"{address}/{32 if '.' in address else 64}", strict=False))
    except ValueError:
        return address


def _key(limit: Limit) -> str:
    return salted_hmac(__name__, limit.subject.encode(errors="replace"), algorithm="sha256").hexdigest()
