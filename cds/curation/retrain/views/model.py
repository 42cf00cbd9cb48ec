import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from cds import jobs
from cds.curation.edits import live_model_id
from cds.curation.retrain.actions import accept_model, discard_model, model_name, roll_back_model, trained_models
from cds.curation.retrain.training import JOB
from cds.curation.screens import show, staff


@require_safe
def model(request: HttpRequest, model_id: int) -> HttpResponse:
    from cds.curation.retrain.comparison import matrices, mistakes, verdict
    from classifier.ely.retraining import Comparison

    # The job is read first: were it read second, it could have ended with the model still seeming unfinished.
    status = jobs.job_status(kind=JOB, subject_id=model_id)
    found, live = get_object_or_404(trained_models(), id=model_id), live_model_id()
    context: dict[str, object] = {"model": found, "live": live, "status": status}
    if found.comparison:
        comparison = msgspec.convert(found.comparison, Comparison)
        names = model_name(found.compared_with), model_name(model_id)
        context |= {
            "comparison": comparison,
            "names": names,
            "live_name": model_name(live),
            "earlier": model_name(found.replaced_id),
            "verdict": verdict(comparison),
            "matrices": list(zip(names, matrices(comparison), strict=True)),
            "mistakes": mistakes(comparison),
        }
    return show(request, "model", title=f"Model {model_id}", within="models", **context)


@require_POST
def accept(request: HttpRequest, model_id: int) -> HttpResponse:
    accept_model(user=staff(request), model_id=model_id)
    messages.success(request, f"Model {model_id} is live.")
    return redirect("curation:model", model_id)


@require_POST
def roll_back(request: HttpRequest, model_id: int) -> HttpResponse:
    earlier = roll_back_model(user=staff(request), model_id=model_id, to_shipped="shipped" in request.POST)
    messages.success(request, f"Rolled back: {model_name(earlier)} is live.")
    return redirect("curation:models")


@require_POST
def discard(request: HttpRequest, model_id: int) -> HttpResponse:
    discard_model(user=staff(request), model_id=model_id)
    messages.success(request, f"Discarded model {model_id}.")
    return redirect("curation:models")
