from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cds.answers.access import questions_of
from cds.answers.actions import revise_question
from cds.answers.asking import answer_from_library
from cds.answers.forms import CORRECTIONS
from cds.answers.stored import answer_of, ask_of
from medtext.errors import CurbsideError


@require_POST
def correct(request: HttpRequest, id: UUID, what: str) -> HttpResponse:
    asked = get_object_or_404(questions_of(request.user), id=id)
    if what not in CORRECTIONS or (shown := answer_of(asked)) is None:
        raise Http404
    form = CORRECTIONS[what](request.POST, ask=ask_of(asked), analysis=shown.analysis)
    if form.is_valid():
        ask = form.corrected()
        try:
            revise_question(asked=asked, ask=ask, first_answer=answer_from_library(ask))
        except CurbsideError as error:
            form.add_error(None, _(str(error)))
    for problems in form.errors.values():
        messages.error(request, _("Nothing was changed. %(problem)s") % {"problem": problems[0]})
    return redirect("answers:answer", id)
