from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods

from cds.curation.history import counted
from cds.curation.reclassify.redaction import clear_samples, proposed_redaction
from cds.curation.reclassify.samples import samples
from cds.curation.screens import page_of, posted_ids, show, staff
from medtext.errors import CurbsideError


@require_http_methods(["GET", "HEAD", "POST"])
def redact(request: HttpRequest, sample_id: int | None = None) -> HttpResponse:
    """One question, or the labelled ones that are not yet training data."""
    ticked = posted_ids(request)
    if request.method == "POST":
        try:
            if not ticked:
                raise CurbsideError("Tick each question that you have read and found free of patient details.")
            count = clear_samples(user=staff(request), texts={i: request.POST.get(f"text-{i}", "") for i in ticked})
        except CurbsideError as error:
            messages.error(request, str(error))
        else:
            messages.success(request, f"Accepted {counted(count, 'question')} as training data.")
            return redirect("curation:review", sample_id) if sample_id else redirect("curation:redact")
    waiting = samples().filter(cleared=False).exclude(code="").order_by("id")
    page = page_of(request, [get_object_or_404(samples(), id=sample_id)] if sample_id else waiting, 20)
    rows = [(one, request.POST.get(f"text-{one.id}") or proposed_redaction(one.text)) for one in page]
    return show(request, "redact", title="Redact", within="redact", page=page, rows=rows, ticked=ticked or [sample_id])
