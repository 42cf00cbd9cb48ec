from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from cds.answers.access import questions_of
from cds.answers.actions import rate_answer


@require_POST
def feedback(request: HttpRequest, id: UUID) -> HttpResponse:
    asked = get_object_or_404(questions_of(request.user), id=id)
    if request.POST.get("helpful") not in ("yes", "no"):
        raise BadRequest
    rate_answer(asked=asked, helpful=request.POST["helpful"] == "yes")
    return redirect(reverse("answers:answer", args=[id], fragment="feedback"))
