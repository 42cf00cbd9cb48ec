"""Every write of a label."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from cds.curation.history import counted, name_of, record_change
from cds.curation.models import Change, Label, Sample
from cds.curation.reclassify.samples import in_batches, samples
from cds.curation.reclassify.standing import is_disagreed, refresh_standing, standing_of
from classifier.taxonomy import TAXONOMY
from medtext.errors import CurbsideError

Kind = Change.Kind
BY_HAND = (Kind.OPINION, Kind.RECODING, Kind.SETTLEMENT)
UNDOABLE = (*BY_HAND, Kind.IMPORT)
NEEDS_A_THIRD = "You gave one of the labels that disagree, so a third person must settle it. Or undo your label."


@transaction.atomic
def label_sample(*, user: User, sample_id: int, code: str, blind: bool) -> Change:
    """A `blind` label was chosen without sight of any other, so it stands beside them and counts towards kappa."""
    found = _locked([sample_id])
    if not found:
        raise CurbsideError("That question has been deleted.")
    kind = Kind.OPINION if blind else Kind.SETTLEMENT if is_disagreed(found[0]) else Kind.RECODING
    if kind == Kind.SETTLEMENT and user.pk in standing_of([sample_id])[sample_id]:
        raise CurbsideError(NEEDS_A_THIRD)
    return _label(user, kind, found, code, f"Question {sample_id}")


@transaction.atomic
def recode_samples(*, user: User, ids: Collection[int], code: str) -> Change:
    """Disagreements in which the user took a side are left for a third person."""
    found = _locked(ids)
    sides = standing_of([sample.id for sample in found if is_disagreed(sample)])
    free = [sample for sample in found if user.pk not in sides.get(sample.id, ())]
    if not free:
        raise CurbsideError(NEEDS_A_THIRD if found else "Tick at least one question.")
    left = f" ({len(found) - len(free)} left for a third person to settle)" if len(free) < len(found) else ""
    return _label(user, Kind.RECODING, free, code, counted(len(free), "question") + left)


@transaction.atomic
def undo_change(*, user: User, change_id: int) -> Change:
    change = Change.objects.select_for_update().filter(id=change_id, kind__in=UNDOABLE, undone_at=None).first()
    if change is None:
        raise CurbsideError("That has already been undone.")
    ids = [sample.id for sample in _locked(set(change.labels.values_list("sample_id", flat=True)))]
    change.undone_by, change.undone_at = name_of(user), timezone.now()
    change.save()
    refresh_standing(ids=ids)
    return change


def undoable_by(user: User) -> QuerySet[Change]:
    return Change.objects.filter(user=user, kind__in=BY_HAND, undone_at=None).order_by("-id")


def _locked(ids: Collection[int]) -> list[Sample]:
    rows = samples().select_for_update().order_by("id")
    return [sample for batch in in_batches(ids) for sample in rows.filter(id__in=batch)]


def _label(user: User, kind: Change.Kind, found: list[Sample], code: str, subject: str) -> Change:
    if code not in TAXONOMY:
        raise CurbsideError("Choose one of the 64 types.")
    change = record_change(user=user, kind=kind, summary=f"{subject} as {code}")
    Label.objects.bulk_create(
        Label(change=change, sample=sample, code=code, previous=sample.code, guess=sample.guess) for sample in found
    )
    refresh_standing(ids=[sample.id for sample in found])
    return change
