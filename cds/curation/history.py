"""Who changed what."""

from django.contrib.auth.models import User
from django.db.models import QuerySet

from cds.curation.models import Change

COMMAND_LINE = "command line"


def name_of(user: User | None) -> str:
    return user.get_username() if user else COMMAND_LINE


def record_change(*, user: User | None, kind: Change.Kind, summary: str) -> Change:
    return Change.objects.create(user=user, author=name_of(user), kind=kind, summary=summary)


def recent_changes(kind: Change.Kind) -> QuerySet[Change]:
    return Change.objects.filter(kind=kind).order_by("-id")[:10]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
