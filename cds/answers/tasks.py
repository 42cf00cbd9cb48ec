from cds.answers.actions import finish_question
from cds.answers.asking import answer
from cds.answers.models import AskedQuestion
from cds.answers.stored import JOB, ask_of
from cds.jobs import QUESTIONS, Progress, job


@job(JOB, QUESTIONS)
def answer_question(subject_id: str, progress: Progress) -> None:
    asked = AskedQuestion.objects.filter(id=subject_id, state=AskedQuestion.State.SEARCHING).first()
    if asked is not None:
        finish_question(asked=asked, answer=answer(ask_of(asked), progress))
