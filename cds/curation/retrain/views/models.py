from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from cds import jobs
from cds.curation.edits import live_model_id
from cds.curation.history import recent_changes
from cds.curation.models import Change
from cds.curation.reclassify.samples import samples
from cds.curation.retrain.actions import start_training, trained_models
from cds.curation.retrain.training import JOB, split_labels
from cds.curation.screens import show, staff


@require_http_methods(["GET", "HEAD", "POST"])
def models(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return redirect("curation:model", start_training(user=staff(request)).id)
    fit, held_back = split_labels()
    trained = trained_models()
    statuses = jobs.job_statuses((JOB, one.id) for one in trained)
    rows = [(one, None if one.comparison else status) for one, status in zip(trained, statuses, strict=True)]
    return show(
        request,
        "models",
        title="Retrain",
        within="models",
        fit=len(fit),
        held_back=len(held_back),
        unredacted=samples().filter(cleared=False).exclude(code="").count(),
        rows=rows,
        live=live_model_id(),
        changes=recent_changes(Change.Kind.MODEL),
    )
