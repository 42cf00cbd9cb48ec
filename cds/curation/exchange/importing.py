"""What an import would do, and doing all of it or none."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from msgspec import Struct

from cds import jobs
from cds.curation.exchange.rows import Row
from cds.curation.history import counted, record_change
from cds.curation.models import Change, Label, PendingImport, Sample
from cds.curation.reclassify import intake
from cds.curation.reclassify.samples import fingerprint, in_batches, new_sample, samples
from cds.curation.reclassify.standing import labels_in_force, refresh_standing
from medtext.errors import CurbsideError

NEW, RECODED, UNCHANGED, BAD = "new", "recoded", "unchanged", "bad"
UPLOADS_KEPT = timedelta(days=1)


class Step(Struct, frozen=True):
    row: Row
    outcome: str
    problem: str = ""
    sample_id: int | None = None  # of the same question, already here
    previous: str = ""

    @property
    def where(self) -> str:
        return f"Line {self.row.line}" + (f" ({self.row.source_id})" if self.row.source_id else "")


def plan_import(rows: Sequence[Row], *, keep_unknown: bool = False) -> list[Step]:
    """With `keep_unknown`, a row whose code is none of the 64 comes in without a label."""
    held: dict[str, dict[str, Sample]] = defaultdict(dict)
    for one in samples().filter(Q(imported=True) | Q(cleared=True)).only("fingerprint", "source_id", "code"):
        held[one.fingerprint].setdefault(one.source_id, one)
    # What staff have recoded since must not be put back by importing the same file again.
    imported = set(labels_in_force().filter(change__kind=Change.Kind.IMPORT).values_list("sample_id", "code"))
    seen: dict[tuple[str, str], Row] = {}
    steps = []
    for row in rows:
        key = fingerprint(row.text)
        if row.problem or (row.has_unknown_code and not keep_unknown):
            steps.append(Step(row, BAD, row.problem or f"“{row.written_code}” is not one of Ely's 64 codes."))
        elif (first := seen.setdefault((key, row.source_id), row)) is not row:
            clash = f"Line {first.line} has the same question with another code." if first.code != row.code else ""
            steps.append(Step(row, BAD if clash else UNCHANGED, clash))
        elif same := _same(row, held[key]):
            is_news = row.code not in ("", same.code) and (same.id, row.code) not in imported
            steps.append(Step(row, RECODED if is_news else UNCHANGED, sample_id=same.id, previous=same.code))
        else:
            steps.append(Step(row, NEW))
    return steps


def summary_of(steps: Sequence[Step]) -> str:
    counts = Counter(step.outcome for step in steps)
    outcomes = ", ".join(f"{counts[name]:,} {name}" for name in (NEW, RECODED, UNCHANGED, BAD) if counts[name])
    return f"{counted(len(steps), 'row')} ({sum(bool(step.row.code) for step in steps):,} with a type): {outcomes}"


@transaction.atomic
def import_questions(
    *, user: User | None, name: str, rows: Sequence[Row], keep_unknown: bool, for_training: bool
) -> list[Step]:
    steps = plan_import(rows, keep_unknown=keep_unknown)
    if bad := sum(step.outcome == BAD for step in steps):
        raise CurbsideError(f"Nothing was imported, because of {counted(bad, 'bad row')}.")
    new = [step.row for step in steps if step.outcome == NEW]
    made = Sample.objects.bulk_create(
        (new_sample(row.text, imported=True, source_id=row.source_id, cleared=for_training) for row in new), 500
    )
    change = record_change(user=user, kind=Change.Kind.IMPORT, summary=f"{name}, {summary_of(steps)}")
    labels = [Label(change=change, sample=one, code=row.code) for one, row in zip(made, new, strict=True) if row.code]
    labels += [
        Label(change=change, sample_id=step.sample_id, code=step.row.code, previous=step.previous)
        for step in steps
        if step.outcome == RECODED and step.sample_id
    ]
    Label.objects.bulk_create(labels, 500)
    refresh_standing(ids={label.sample_id for label in labels})
    if for_training:
        for batch in in_batches({step.sample_id for step in steps if step.sample_id}):
            Sample.objects.filter(id__in=batch).update(cleared=True)
    jobs.enqueue(kind=intake.JOB)
    return steps


@transaction.atomic
def hold_upload(*, user: User, name: str, content: bytes) -> PendingImport:
    return PendingImport.objects.create(user=user, name=name[:255], content=content)


def drop_upload(*, upload_id: int) -> bool:
    return PendingImport.objects.filter(id=upload_id).delete()[0] > 0


def drop_stale_uploads() -> None:
    if (stale := PendingImport.objects.filter(uploaded_at__lt=timezone.now() - UPLOADS_KEPT)).exists():
        stale.delete()


def _same(row: Row, twins: dict[str, Sample]) -> Sample | None:
    """Two ids make two questions of one text, as NLM's collection has it. A missing id matches any."""
    return twins.get(row.source_id) or (twins.get("") if row.source_id else next(iter(twins.values()), None))
