"""Handing a health record's question to the person who follows its link."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from cds.answers.access import Asker
from cds.answers.actions import store_question
from cds.answers.asking import Ask
from cds.clinic.models import Launch
from evidence.answer import Answer

LIFE = timedelta(hours=8)  # a chart can stay open for a shift


def create_launch(*, ask: Ask, vouched: bool) -> Launch:
    return Launch.objects.create(text=ask.text, type=ask.corrections.types[0], vouched=vouched)


def live_launches() -> QuerySet[Launch]:
    return Launch.objects.filter(made_at__gte=timezone.now() - LIFE)


@transaction.atomic
def claim_launch(*, launch: Launch, user: Asker, ask: Ask, answer: Answer) -> None:
    """The first to open it gets the question, and a double click asks it once."""
    if Launch.objects.select_for_update().filter(id=launch.id, question=None).first():
        asked = store_question(user=user, ask=ask, analysis=answer.analysis, first_answer=answer)
        Launch.objects.filter(id=launch.id).update(question=asked, text="")


def delete_expired_launches() -> None:
    Launch.objects.filter(made_at__lt=timezone.now() - LIFE).delete()
