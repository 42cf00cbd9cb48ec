from cds.jobs import BULK, Progress, job, periodic
from cds.library import actions, upload_loading, uploads

# Short turns, so that harvests and uploads get the bulk worker too.
TURN_SECONDS = 20


@periodic(5)
def index_new_records() -> None:
    actions.index_pending(wait=0, seconds=TURN_SECONDS)


@periodic(2)
def read_new_records() -> None:
    actions.read_pending(seconds=TURN_SECONDS)


@job(uploads.JOB, BULK)
def load_upload(subject_id: str, progress: Progress) -> None:
    upload_loading.load_upload(upload_id=int(subject_id), progress=progress)
