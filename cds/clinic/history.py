"""A person's saved questions, and how long they last."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from cds.answers.access import Asker, questions_of
from cds.answers.models import AskedQuestion
from cds.clinic.models import Lapse
from medtext.batches import batched
from medtext.words import fold

DELETED_AT_ONCE = 200  # so that the database is never held for long
ABANDONED_AFTER = timedelta(hours=1)  # an API call that a crash cut off is in no history, so nobody else can delete it


def saved_by(user: Asker) -> QuerySet[AskedQuestion]:
    """One with no status is an API call in flight."""
    return questions_of(user).exclude(status="")


def search_history(user: Asker, words: str) -> list[AskedQuestion]:
    """Newest first. Matched here, since SQLite ignores case only in ASCII and neither database ignores accents."""
    wanted = [fold(word) for word in words.split()]
    questions = saved_by(user).only("text").order_by("-asked_at")
    return [asked for asked in questions if _holds(asked.text, wanted)]


def with_marks(questions: list[AskedQuestion]) -> QuerySet[AskedQuestion]:
    return (
        AskedQuestion.objects.filter(id__in=[asked.id for asked in questions])
        .select_related("share", "follow")
        .defer("provisional", "final", "follow__latest")
        .annotate(has_lapsed=Exists(Lapse.objects.filter(cited__question=OuterRef("id"))))
        .order_by("-asked_at")
    )


def delete_history(*, user: Asker) -> None:
    _delete(saved_by(user))


def delete_expired_questions() -> None:
    """Followed and shared ones too: the operator's limit has no exceptions."""
    _delete(AskedQuestion.objects.filter(status="", asked_at__lt=timezone.now() - ABANDONED_AFTER))
    if days := settings.CURBSIDE_KEEP_QUESTIONS_DAYS:
        _delete(AskedQuestion.objects.filter(asked_at__lt=timezone.now() - timedelta(days=days)))


def _holds(text: str, wanted: list[str]) -> bool:
    folded = " ".join(map(fold, text.split())) if wanted else ""
    return all(word in folded for word in wanted)


def _delete(questions: QuerySet[AskedQuestion]) -> None:
    for batch in batched(list(questions.values_list("id", flat=True)), DELETED_AT_ONCE):
        with transaction.atomic():
            AskedQuestion.objects.filter(id__in=batch).delete()
