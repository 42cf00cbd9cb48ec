from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cds.answers.access import questions_of
from cds.answers.page import page_context
from cds.answers.stored import answer_of


@never_cache
@require_safe
def answer(request: HttpRequest, id: UUID) -> HttpResponse:
    asked = get_object_or_404(questions_of(request.user).select_related("follow", "share"), id=id)
    if (shown := answer_of(asked)) is None:
        raise Http404
    return render(request, "answers/answer.html", page_context(asked, shown))
