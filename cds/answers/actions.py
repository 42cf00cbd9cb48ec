"""Every write to stored questions."""

import msgspec
from django.db import transaction
from django.utils import timezone

from cds.answers.access import Asker
from cds.answers.asking import Ask, needs_pubmed
from cds.answers.models import AskedQuestion, CitedRecord, TypeSuggestion
from cds.answers.stored import JOB
from cds.jobs import enqueue
from classifier.question import Question
from evidence.answer import Answer, Status

State = AskedQuestion.State
NEVER_SEARCHED = (Status.NEEDS_DETAIL, Status.NOT_FOR_LITERATURE)


@transaction.atomic
def store_question(*, user: Asker, ask: Ask, analysis: Question, first_answer: Answer | None) -> AskedQuestion:
    """Keep a new question with the library's answer, and set the worker going if PubMed is wanted."""
    likeliest = analysis.types[0]
    asked = AskedQuestion(owner_id=user.pk, predicted_type=likeliest.code, confidence=likeliest.probability)
    _begin(asked, ask, first_answer)
    return asked


@transaction.atomic
def revise_question(*, asked: AskedQuestion, ask: Ask, first_answer: Answer) -> None:
    """Start again from a corrected question. A corrected type also becomes a suggestion for staff."""
    current = AskedQuestion.objects.select_for_update().filter(id=asked.id).values_list("revision", flat=True).first()
    if current is None:
        return
    asked.revision = current + 1
    asked.helpful = None
    _begin(asked, ask, first_answer)
    asked.type_suggestions.exclude(position__in=ask.corrections.types).delete()
    for position, question in enumerate(first_answer.analysis.questions):
        if position in ask.corrections.types:
            TypeSuggestion.objects.update_or_create(
                question=asked,
                position=position,
                defaults={"text": question.english, "chosen_type": ask.corrections.types[position]},
            )


@transaction.atomic
def finish_question(*, asked: AskedQuestion, answer: Answer) -> None:
    """Keep the final answer, unless the question was corrected or deleted while it was being made."""
    final = msgspec.json.encode(answer)
    unchanged = AskedQuestion.objects.filter(id=asked.id, revision=asked.revision)
    if unchanged.update(state=State.DONE, final=final, status=answer.status, updated_at=timezone.now()):
        _note_cited(asked, answer)


def rate_answer(*, asked: AskedQuestion, helpful: bool) -> None:
    AskedQuestion.objects.filter(id=asked.id).update(helpful=helpful)


def delete_question(*, asked: AskedQuestion) -> None:
    AskedQuestion.objects.filter(id=asked.id).delete()


def _begin(asked: AskedQuestion, ask: Ask, first_answer: Answer | None) -> None:
    is_final = first_answer is not None and (
        not needs_pubmed(ask) or all(part.status in NEVER_SEARCHED for part in first_answer.parts)
    )
    encoded = msgspec.json.encode(first_answer) if first_answer else None
    asked.text = ask.text
    asked.corrections = msgspec.to_builtins(ask.corrections, str_keys=True)
    asked.options = msgspec.to_builtins(ask.options)
    asked.provisional, asked.final = (None, encoded) if is_final else (encoded, None)
    asked.state = State.DONE if is_final else State.SEARCHING
    asked.status = first_answer.status if first_answer else ""
    asked.updated_at = timezone.now()
    asked.save()
    if first_answer:
        _note_cited(asked, first_answer)
    if not is_final:
        enqueue(kind=JOB, subject_id=asked.id)


def _note_cited(asked: AskedQuestion, answer: Answer) -> None:
    asked.cited.all().delete()
    CitedRecord.objects.bulk_create(CitedRecord(question=asked, pmid=pmid) for pmid in answer.cards)
