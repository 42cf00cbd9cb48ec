from django.contrib import messages
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from cds.curation.models import Change
from cds.curation.reclassify.labelling import UNDOABLE, undo_change
from cds.curation.screens import go_back, page_of, show, staff


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    changes = Change.objects.annotate(count=Count("labels"), previous=Max("labels__previous")).order_by("-id")
    return show(
        request, "history", title="History", within="history", page=page_of(request, changes), undoable=UNDOABLE
    )


@require_safe
def change(request: HttpRequest, change_id: int) -> HttpResponse:
    found = get_object_or_404(Change, id=change_id)
    page = page_of(request, found.labels.select_related("sample").order_by("id"))
    return show(request, "change", title=f"Change {change_id}", within="history", change=found, page=page)


@require_POST
def undo(request: HttpRequest, change_id: int) -> HttpResponse:
    messages.success(request, f"Undone: {undo_change(user=staff(request), change_id=change_id).summary}.")
    return go_back(request)
