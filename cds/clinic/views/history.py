from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from cds.answers.actions import delete_question
from cds.clinic.history import delete_history, saved_by, search_history, with_marks

SEARCH = "history_search"  # kept in the session, so that it is in no address and Back still works
LONGEST_SEARCH = 200
PAGE_SIZE = 30


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def history(request: HttpRequest, found: bool = False) -> HttpResponse:
    if request.method == "POST":
        request.session[SEARCH] = request.POST.get("words", "").replace("\x00", "").strip()[:LONGEST_SEARCH]
        return redirect("clinic:found")
    words = request.session.get(SEARCH, "") if found else ""
    page = Paginator(search_history(request.user, words), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"words": words, "page": page, "questions": with_marks(list(page))}
    return render(request, "clinic/history.html", context | {"days": settings.CURBSIDE_KEEP_QUESTIONS_DAYS})


@require_POST
def delete_one(request: HttpRequest, id: UUID) -> HttpResponse:
    delete_question(asked=get_object_or_404(saved_by(request.user), id=id))
    messages.success(request, _("The question has been deleted."))
    return redirect("clinic:history")


@require_POST
def delete_all(request: HttpRequest) -> HttpResponse:
    delete_history(user=request.user)
    request.session.pop(SEARCH, None)
    messages.success(request, _("Your history has been deleted."))
    return redirect("clinic:history")
