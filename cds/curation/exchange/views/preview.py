from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods

from cds.curation.exchange.importing import BAD, RECODED, drop_upload, import_questions, plan_import, summary_of
from cds.curation.exchange.reading import read_questions
from cds.curation.models import PendingImport
from cds.curation.screens import page_of, show, staff


@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: HttpRequest, upload_id: int) -> HttpResponse:
    upload = get_object_or_404(PendingImport, id=upload_id, user=staff(request))
    if "cancel" in request.POST:
        drop_upload(upload_id=upload_id)
        return redirect("curation:import")
    rows = read_questions(bytes(upload.content))
    if request.method == "POST":
        choices = {name: name in request.POST for name in ("keep_unknown", "for_training")}
        with transaction.atomic():
            if drop_upload(upload_id=upload_id):  # a second click finds it gone
                steps = import_questions(user=staff(request), name=upload.name, rows=rows, **choices)
                messages.success(request, f"Imported {summary_of(steps)}.")
        return redirect("curation:questions")
    steps = plan_import(rows)
    bad = [step for step in steps if step.outcome == BAD]
    return show(
        request,
        "preview_import",
        title=f"Preview of {upload.name}",
        within="import",
        summary=summary_of(steps),
        page=page_of(request, sorted(steps, key=lambda step: (step.outcome != BAD, step.outcome != RECODED)), 100),
        bad=len(bad),
        only_codes_are_bad=bad and all(step.outcome != BAD for step in plan_import(rows, keep_unknown=True)),
        has_codes=any(row.written_code for row in rows),
    )
