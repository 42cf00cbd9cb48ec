"""An answer made by the worker, for a caller who waits."""

from time import monotonic, sleep

from ninja.errors import HttpError

from cds.answers.access import Asker, questions_of
from cds.answers.actions import delete_question, store_question
from cds.answers.asking import Ask, analyse
from cds.answers.stored import JOB, answer_of
from cds.jobs import job_status
from evidence.answer import Answer

LONGEST_WAIT_SECONDS = 180


def wait_for_answer(user: Asker, ask: Ask) -> Answer:
    """The question is stored only so that the worker can find it, and is deleted once the caller has a reply."""
    asked = store_question(user=user, ask=ask, analysis=analyse(ask), first_answer=None)
    began = monotonic()
    try:
        while (job := job_status(kind=JOB, subject_id=asked.id)) and job.active:
            if (waited := monotonic() - began) > LONGEST_WAIT_SECONDS:
                break
            # Never more than a fiftieth late, and cheap when many are waiting.
            sleep(0.01 + waited / 50)
        stored = questions_of(user).filter(id=asked.id).first()
        if stored and (answer := answer_of(stored)):
            return answer
        reason = job.error if job and job.error else "The search did not finish in time."
        raise HttpError(503, f'{reason} With "source": "library" no worker is needed.')
    finally:
        delete_question(asked=asked)
