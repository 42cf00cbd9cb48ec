"""What clinicians did with the cards."""

from typing import Annotated, Literal
from uuid import UUID

from django.db import transaction
from msgspec import Meta, Struct

from cds.clinic.models import CardOutcome


class Outcome(Struct, frozen=True):
    card: UUID
    outcome: Literal["accepted", "overridden"]


class Feedback(Struct, frozen=True):
    feedback: Annotated[list[Outcome], Meta(max_length=100)]


@transaction.atomic
def record_feedback(*, feedback: Feedback, service: str, caller: str) -> None:
    for told in feedback.feedback:
        fields = {"service": service, "outcome": told.outcome}
        CardOutcome.objects.update_or_create(card=told.card, caller=caller, defaults=fields)
