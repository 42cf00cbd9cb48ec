from django.conf import settings

from cds.harvest import actions
from cds.harvest.fetching import Outcome
from cds.harvest.harvesting import harvest_topic
from cds.harvest.models import Mirror, Topic
from cds.harvest.rechecking import recheck_library
from cds.jobs import BULK, Progress, enqueue, job, periodic
from medtext.errors import CurbsideError
from retrieval.pubmed import PubMedUnavailable

RECHECK, EVERYTHING = "recheck", "everything"
ATTEMPTS = 6  # spread over ten minutes


@job(Topic.JOB, BULK, attempts=ATTEMPTS, retry_on=(PubMedUnavailable,))
def harvest(subject_id: str, progress: Progress) -> Outcome:
    topic = Topic.objects.filter(pk=subject_id).first()
    return harvest_topic(topic, progress) if topic else Outcome()


@job(Mirror.JOB, BULK, attempts=ATTEMPTS, retry_on=(CurbsideError,))
def mirror(subject_id: str, progress: Progress) -> Outcome:
    from cds.harvest.mirroring import mirror_files  # every command that runs a job loads this module; few need httpx

    source = Mirror.objects.filter(pk=subject_id).first()
    return mirror_files(source, progress) if source else Outcome()


@job(RECHECK, BULK, attempts=ATTEMPTS, retry_on=(PubMedUnavailable,))
def recheck(subject_id: str, progress: Progress) -> Outcome:
    return recheck_library(progress, everything=subject_id == EVERYTHING)


@periodic(60)
def start_due_harvests() -> None:
    actions.enqueue_due()


@periodic(24 * 3600, at_once=False)
def start_recheck() -> None:
    if not settings.CURBSIDE_PUBMED_OFF:
        enqueue(kind=RECHECK)
