from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from cds.answers.actions import store_question
from cds.answers.asking import Ask, answer_from_library
from cds.answers.forms import QuestionForm
from medtext.errors import CurbsideError


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    form = QuestionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        ask = Ask(form.cleaned_data["text"])
        try:
            answer = answer_from_library(ask)
        except CurbsideError as error:
            form.add_error("text", _(str(error)))
        else:
            asked = store_question(user=request.user, ask=ask, analysis=answer.analysis, first_answer=answer)
            return redirect("answers:answer", asked.id)
    context = {"form": form, "is_demo": settings.CURBSIDE_DEMO}
    return render(request, "answers/home.html", context, status=400 if form.errors else 200)
