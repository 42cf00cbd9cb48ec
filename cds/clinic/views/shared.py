from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cds.answers.page import page_context
from cds.clinic.sharing import readable_answer


@never_cache
@require_safe
def shared(request: HttpRequest, id: UUID) -> HttpResponse:
    asked, answer = readable_answer(request.user, id, shared=True)
    return render(request, "answers/answer.html", page_context(asked, answer) | {"shared": id})
