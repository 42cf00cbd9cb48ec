"""The notices that tell a person what has changed."""

from collections.abc import Iterable
from datetime import datetime

import msgspec
from django.db.models import F, QuerySet
from msgspec.structs import replace

from cds.answers.access import Asker, questions_of
from cds.answers.models import AskedQuestion
from cds.clinic.living.changes import Change
from cds.clinic.living.standing import cards_as_they_stand
from cds.clinic.models import Update

GRAVEST_FIRST = ("lapse", "warning", "bottom_line", "grade", "study")


def post_updates(*, asked: AskedQuestion, changes: Iterable[Change]) -> None:
    Update.objects.bulk_create(
        Update(question=asked, revision=asked.revision, change=msgspec.to_builtins(change)) for change in changes
    )


def mark_read(*, user: Asker, up_to: int) -> None:
    """Not those that arrived after the page was drawn."""
    updates_for(user).filter(id__lte=up_to).update(read=True)


def current_updates() -> QuerySet[Update]:
    """Once a question has been answered afresh, what changed before that is no longer news."""
    return Update.objects.filter(revision=F("question__revision"))


def updates_for(user: Asker) -> QuerySet[Update]:
    return current_updates().filter(question__in=questions_of(user))


def changes_in(updates: Iterable[Update]) -> list[tuple[datetime, Change]]:
    """A study that was announced as new can itself be retracted, so each is shown as it stands."""
    dated = [(update.made_at, msgspec.convert(update.change, Change)) for update in updates]
    cards = {change.card.pmid: change.card for _, change in dated if change.card}
    cards = cards_as_they_stand(cards, deleted_if_absent=cards) if cards else {}
    dated.sort(key=lambda pair: (GRAVEST_FIRST.index(pair[1].kind), -pair[0].timestamp()))
    return [(at, replace(change, card=cards[change.card.pmid]) if change.card else change) for at, change in dated]
