from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from cds.accounts.pace import count_question
from cds.answers.access import questions_of
from cds.answers.asking import answer_from_library
from cds.answers.views.errors import failure
from cds.clinic.ehr.launches import claim_launch, live_launches
from cds.clinic.ehr.wording import ask_with_type
from medtext.errors import CurbsideError


@never_cache
@require_http_methods(["GET", "POST"])
def open_launch(request: HttpRequest, id: UUID) -> HttpResponse:
    launch = live_launches().filter(id=id).first()
    if launch is None:
        return failure(request, 404, _("This link has expired"), _("Open it again from the health record."))
    if launch.question_id is None:
        if not launch.vouched and request.method != "POST":
            return render(request, "clinic/launch.html", {"text": launch.text})
        count_question(request)
        ask = ask_with_type(launch.text, launch.type)
        try:
            claim_launch(launch=launch, user=request.user, ask=ask, answer=answer_from_library(ask))
        except CurbsideError as error:
            return failure(request, 400, _("The health record’s request could not be opened"), _(str(error)))
    return redirect("answers:answer", get_object_or_404(questions_of(request.user).only("id"), launches=id).id)
