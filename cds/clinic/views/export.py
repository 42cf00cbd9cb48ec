from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.timezone import localdate
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cds.clinic.export.note import chart_note
from cds.clinic.export.ris import ris_of
from cds.clinic.living.standing import as_it_stands
from cds.clinic.sharing import readable_answer


@never_cache
@require_safe
def note(request: HttpRequest, id: UUID, shared: bool = False) -> HttpResponse:
    asked, answer = readable_answer(request.user, id, shared)
    back = reverse("clinic:shared" if shared else "answers:answer", args=[id])
    return render(request, "clinic/note.html", {"note": chart_note(asked, answer), "back": back})


@never_cache
@require_safe
def ris(request: HttpRequest, id: UUID, shared: bool = False) -> HttpResponse:
    asked, answer = readable_answer(request.user, id, shared)
    return HttpResponse(
        ris_of(as_it_stands(asked, answer)),
        content_type="application/x-research-info-systems; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="curbside-{localdate(asked.updated_at)}.ris"'},
    )
