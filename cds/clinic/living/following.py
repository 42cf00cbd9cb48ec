"""Running a followed question again."""

from datetime import timedelta

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from cds.answers import asking
from cds.answers.models import AskedQuestion
from cds.answers.stored import answer_of, ask_of, state_of
from cds.clinic.living.changes import compare, search_failed
from cds.clinic.living.updates import post_updates
from cds.clinic.models import Follow
from cds.jobs import Progress, enqueue
from cds.library.store import StoredLibrary
from cds.pubmed import pubmed_client
from evidence.answer import Answer
from medtext.errors import CurbsideError

JOB = "follow"
RETRY_AFTER = timedelta(hours=1)


def follow_question(*, asked: AskedQuestion) -> None:
    Follow.objects.get_or_create(question=asked, defaults={"due_at": timezone.now() + _period()})


def unfollow_question(*, asked: AskedQuestion) -> None:
    Follow.objects.filter(question=asked).delete()


@transaction.atomic
def queue_due_reruns() -> None:
    """Each stays due, an hour on, until a rerun succeeds."""
    now = timezone.now()
    due = Follow.objects.filter(due_at__lte=now).exclude(question__owner__is_active=False)
    for id in list(due.values_list("id", flat=True)):
        Follow.objects.filter(id=id).update(due_at=now + min(RETRY_AFTER, _period()))
        enqueue(kind=JOB, subject_id=id)


def rerun(follow: Follow, progress: Progress) -> None:
    asked = follow.question
    if state_of(asked)[0] == AskedQuestion.State.SEARCHING:
        return
    ask = ask_of(asked)
    try:
        # A retracted paper drops out of the search, so the search alone would never bring its retraction.
        if asking.needs_pubmed(ask) and (cited := list(asked.cited.values_list("pmid", flat=True))):
            StoredLibrary().add(pubmed_client(urgent=False).fetch(cited))
        answer = asking.answer(ask, progress, urgent=False)
    except CurbsideError:
        answer = None
    if answer is None or search_failed(answer):
        Follow.objects.filter(id=follow.id).update(failed=True)
    else:
        record_rerun(asked=asked, answer=answer)


@transaction.atomic
def record_rerun(*, asked: AskedQuestion, answer: Answer) -> None:
    """Unless the question was corrected, unfollowed or deleted meanwhile."""
    follow = Follow.objects.select_for_update().filter(question=asked, question__revision=asked.revision).first()
    if follow is None or (before := answer_of(asked)) is None:
        return
    known = set(before.cards)
    if follow.latest and follow.revision == asked.revision:
        before, known = msgspec.json.decode(follow.latest, type=Answer), known.union(follow.known)
    post_updates(asked=asked, changes=compare(before, answer, known))
    follow.revision, follow.latest = asked.revision, msgspec.json.encode(answer)
    follow.known = sorted(known.union(pmid for pmid, card in answer.cards.items() if card.relevant))
    follow.checked_at, follow.failed = timezone.now(), False
    follow.due_at = follow.checked_at + _period()
    follow.save()


def _period() -> timedelta:
    return timedelta(days=settings.CURBSIDE_FOLLOW_DAYS)
