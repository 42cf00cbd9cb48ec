"""What a stored question holds, as the records that the rest of the code uses."""

import msgspec
from django.utils.translation import gettext as _

from cds.answers.asking import Ask
from cds.answers.labels import say
from cds.answers.models import AskedQuestion
from cds.jobs import job_status
from evidence.answer import Answer

JOB = "answer"

_ANSWER = msgspec.json.Decoder(Answer)


def ask_of(asked: AskedQuestion) -> Ask:
    fields = {"text": asked.text, "corrections": asked.corrections, "options": asked.options}
    return msgspec.convert(fields, Ask, str_keys=True)


def provisional_of(asked: AskedQuestion) -> Answer | None:
    return _ANSWER.decode(asked.provisional) if asked.provisional else None


def answer_of(asked: AskedQuestion) -> Answer | None:
    """The final answer if there is one, else the library's. An API call has neither while it waits."""
    return _ANSWER.decode(asked.final) if asked.final else provisional_of(asked)


def state_of(asked: AskedQuestion) -> tuple[str, str]:
    """The state, with what the worker is doing or why it gave up. A killed worker leaves its mark only on the job."""
    if asked.state == AskedQuestion.State.DONE:
        return asked.state, ""
    job = job_status(kind=JOB, subject_id=asked.id)
    if job and job.active:
        return AskedQuestion.State.SEARCHING, say(job.note) if job.note else _("Searching PubMed")
    # The job may have ended since the question was loaded.
    if AskedQuestion.objects.filter(id=asked.id, state=AskedQuestion.State.DONE).exists():
        return AskedQuestion.State.SEARCHING, _("Searching PubMed")
    return AskedQuestion.State.FAILED, job.error if job else ""
