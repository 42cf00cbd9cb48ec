from cds.clinic.ehr.launches import delete_expired_launches
from cds.clinic.history import delete_expired_questions
from cds.clinic.living import following
from cds.clinic.living.lapses import review_lapses
from cds.clinic.living.mail import mail_updates
from cds.clinic.models import Follow
from cds.jobs import BULK, Progress, job, periodic


@job(following.JOB, BULK)
def rerun_followed_question(subject_id: str, progress: Progress) -> None:
    if follow := Follow.objects.filter(id=int(subject_id)).select_related("question").first():
        following.rerun(follow, progress)


@periodic(300)
def queue_followed_questions() -> None:
    following.queue_due_reruns()


@periodic(3600)
def review_saved_sources() -> None:
    review_lapses()


@periodic(600)
def mail_notices() -> None:
    mail_updates()


@periodic(3600)
def delete_old_questions() -> None:
    delete_expired_questions()
    delete_expired_launches()
