from datetime import datetime

from django import template
from django.http import HttpRequest
from django.urls import reverse

from cds.answers.access import Asker
from cds.answers.models import AskedQuestion
from cds.clinic.addresses import site_address
from cds.clinic.living.changes import Change
from cds.clinic.living.updates import changes_in, current_updates, updates_for
from cds.clinic.models import Share

register = template.Library()


@register.filter
def unread_updates(user: Asker) -> int:
    """How many answers have news."""
    return updates_for(user).filter(read=False).values("question").distinct().count()


@register.filter
def later_changes(asked: AskedQuestion) -> list[tuple[datetime, Change]]:
    """The page has its own, louder notice of a lapsed source."""
    return changes_in(current_updates().filter(question=asked).exclude(change__kind="lapse"))


@register.filter
def share_link(share: Share, request: HttpRequest) -> str:
    return site_address(request) + reverse("clinic:shared", args=[share.id])
