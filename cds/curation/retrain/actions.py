"""Starting a training, and choosing which model is live."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from cds import jobs
from cds.curation.edits import live_model_id, publish_edits
from cds.curation.history import name_of, record_change
from cds.curation.models import Change, Edition, TrainedModel
from cds.curation.reclassify import intake
from cds.curation.retrain.training import JOB, check_enough, split_labels
from medtext.errors import CurbsideError


def trained_models() -> QuerySet[TrainedModel]:
    return TrainedModel.objects.defer("head").order_by("-id")


def model_name(model_id: int | None) -> str:
    return f"model {model_id}" if model_id else "the shipped model"


@transaction.atomic
def start_training(*, user: User) -> TrainedModel:
    """If one is already under way, that one."""
    for model in trained_models().filter(comparison__isnull=True):
        if (status := jobs.job_status(kind=JOB, subject_id=model.id)) and status.active:
            return model
    check_enough(*map(len, split_labels()))
    model = TrainedModel.objects.create(started_by=name_of(user))
    jobs.enqueue(kind=JOB, subject_id=model.id)
    return model


@transaction.atomic
def accept_model(*, user: User, model_id: int) -> None:
    live = publish_edits().live_model_id
    if live == model_id:
        return
    finished = TrainedModel.objects.filter(id=model_id, comparison__isnull=False)
    if not finished.update(replaced=live, accepted_at=timezone.now()):
        raise CurbsideError("That model has not finished training.")
    _make_live(user, model_id, f"Accepted model {model_id} in place of {model_name(live)}")


@transaction.atomic
def roll_back_model(*, user: User, model_id: int, to_shipped: bool = False) -> int | None:
    """From the live model to the one that it replaced, which is returned. Naming it makes a second click harmless."""
    if publish_edits().live_model_id != model_id:
        raise CurbsideError(f"Model {model_id} is not the live one.")
    earlier = None if to_shipped else trained_models().get(id=model_id).replaced_id
    _make_live(user, earlier, f"Rolled back from model {model_id} to {model_name(earlier)}")
    return earlier


@transaction.atomic
def discard_model(*, user: User, model_id: int) -> None:
    if live_model_id() == model_id:
        raise CurbsideError("Roll the live model back before you discard it.")
    trained_models().filter(id=model_id).delete()
    record_change(user=user, kind=Change.Kind.MODEL, summary=f"Discarded model {model_id}")


def _make_live(user: User, model_id: int | None, summary: str) -> None:
    Edition.objects.update(live_model=model_id)
    record_change(user=user, kind=Change.Kind.MODEL, summary=summary)
    jobs.enqueue(kind=intake.JOB)
