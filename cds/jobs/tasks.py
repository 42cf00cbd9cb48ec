from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from cds.jobs import periodic
from cds.jobs.models import Job, Presence
from cds.jobs.registry import kinds

KEEP_FINISHED = timedelta(days=7)


@periodic(3600)
@transaction.atomic
def delete_old_jobs() -> None:
    """Failures stay until someone retries or deletes them; a periodic job's row is its memory."""
    before = timezone.now() - KEEP_FINISHED
    chores = [name for name, kind in kinds().items() if kind.every]
    Job.objects.filter(state=Job.State.DONE, finished_at__lt=before).exclude(kind__in=chores).delete()
    Presence.objects.filter(renewed_at__lt=timezone.now() - timedelta(hours=1)).delete()
