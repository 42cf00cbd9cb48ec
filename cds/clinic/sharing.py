"""The one way in which anyone but its owner sees an answer."""

from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404

from cds.answers.access import Asker, questions_of
from cds.answers.models import AskedQuestion
from cds.answers.stored import answer_of
from cds.clinic.models import Share
from evidence.answer import Answer


def share_answer(*, asked: AskedQuestion) -> None:
    Share.objects.get_or_create(question=asked)


def unshare_answer(*, asked: AskedQuestion) -> None:
    Share.objects.filter(question=asked).delete()


def readable_answer(user: Asker, id: UUID, shared: bool) -> tuple[AskedQuestion, Answer]:
    """`id` is a share's if `shared`, and otherwise that of one of the user's own questions."""
    if shared and not user.is_authenticated:
        raise Http404
    asked = get_object_or_404(AskedQuestion, share=id) if shared else get_object_or_404(questions_of(user), id=id)
    if (answer := answer_of(asked)) is None:
        raise Http404
    return asked, answer
