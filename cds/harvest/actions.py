"""Every write to topics and mirrors."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from cds.harvest.models import AppliedFile, Mirror, Source, Topic
from cds.jobs import enqueue
from cds.jobs.models import Job

AFTER_A_FAILURE = timedelta(hours=6)


@transaction.atomic
def follow_topic(*, query: str, every_days: int | None = None) -> Topic:
    return Topic.objects.update_or_create(query=query, **_scheduled(every_days))[0]


@transaction.atomic
def follow_mirror(*, location: str, every_days: int | None = None) -> Mirror:
    return Mirror.objects.update_or_create(location=location, **_scheduled(every_days))[0]


@transaction.atomic
def save_topic(*, topic: Topic) -> None:
    """A new or changed query is harvested from the beginning."""
    if topic.pk and Topic.objects.filter(pk=topic.pk, query=topic.query).exists():
        topic.save(update_fields=["name", "every_days"])
        return
    topic.began_at = topic.caught_up_to = None
    topic.save()
    enqueue(kind=Topic.JOB, subject_id=topic.pk)


@transaction.atomic
def forget_source(*, source: Source) -> None:
    """Its records stay. Without its row, a running job stops when it next reports progress."""
    Job.objects.filter(kind=source.JOB, subject_id=str(source.pk)).delete()
    source.delete()


@transaction.atomic
def begin_harvest(*, topic: Topic) -> datetime:
    """When the run began: now, unless an unfinished one is being resumed."""
    began_at = topic.began_at or timezone.now()
    Topic.objects.filter(pk=topic.pk, query=topic.query).update(began_at=began_at)
    return began_at


@transaction.atomic
def finish_harvest(*, topic: Topic, report: str, caught_up_to: datetime | None) -> None:
    same = Topic.objects.filter(pk=topic.pk, query=topic.query)
    same.update(began_at=None, finished_at=timezone.now(), report=report, caught_up_to=caught_up_to)


@transaction.atomic
def finish_mirroring(*, mirror: Mirror, report: str) -> None:
    Mirror.objects.filter(pk=mirror.pk).update(finished_at=timezone.now(), report=report)


@transaction.atomic
def begin_file(*, year: int, number: int) -> None:
    """Later files are due again, or this one would bring back what they deleted."""
    AppliedFile.objects.filter(Q(year__gt=year) | Q(year=year, number__gte=number)).delete()


@transaction.atomic
def finish_file(*, year: int, number: int, md5: str) -> None:
    AppliedFile.objects.update_or_create(year=year, number=number, defaults={"md5": md5})


def enqueue_due() -> None:
    now = timezone.now()
    jobs = {(job.kind, job.subject_id): job for job in Job.objects.filter(kind__in=[Topic.JOB, Mirror.JOB])}
    sources: list[Source] = [*Topic.objects.exclude(every_days=0), *Mirror.objects.exclude(every_days=0)]
    for source in sources:
        job = jobs.get((source.JOB, str(source.pk)))
        if job is None or job.state == Job.State.DONE:
            due = source.finished_at is None or now - source.finished_at >= timedelta(days=source.every_days)
        else:
            due = job.state == Job.State.FAILED and now - (job.finished_at or now) >= AFTER_A_FAILURE
        if due:
            enqueue(kind=source.JOB, subject_id=source.pk)


def _scheduled(every_days: int | None) -> dict[str, dict[str, int]]:
    """With none given, a new source has no schedule and a known one keeps its own."""
    given = {} if every_days is None else {"every_days": every_days}
    return {"defaults": given, "create_defaults": {"every_days": 0} | given}
