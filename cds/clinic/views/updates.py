from collections import defaultdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from cds.clinic.living.updates import changes_in, mark_read, updates_for

MOST_SHOWN = 200


@never_cache
@require_safe
def updates(request: HttpRequest) -> HttpResponse:
    mine = updates_for(request.user).select_related("question").defer("question__provisional", "question__final")
    unread = list(mine.filter(read=False).order_by("-id"))
    by_question = defaultdict(list)
    for update in (*unread, *mine.filter(read=True).order_by("-id")[:MOST_SHOWN]):
        by_question[update.question].append(update)
    entries = [(asked, not listed[0].read, changes_in(listed)) for asked, listed in by_question.items()]
    return render(request, "clinic/updates.html", {"entries": entries, "newest": unread[0].id if unread else None})


@require_POST
def read(request: HttpRequest, up_to: int) -> HttpResponse:
    mark_read(user=request.user, up_to=up_to)
    return redirect("clinic:updates")
