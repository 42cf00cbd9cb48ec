"""Making, finding and dropping the questions under review."""

from collections.abc import Collection, Iterator
from hashlib import sha256
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from cds.curation.history import counted, record_change
from cds.curation.models import Change, Sample
from classifier.text import PLAIN_MARKS
from medtext.batches import batched

VECTORS = ("subject_vector", "wording_vector")
IDS_A_QUERY = 500


def samples() -> QuerySet[Sample]:
    return Sample.objects.exclude(text="").defer(*VECTORS)


def tidied(text: str) -> str:
    return "\n".join(text.splitlines()).strip()


def fingerprint(text: str) -> str:
    return sha256(" ".join(text.casefold().translate(PLAIN_MARKS).split()).encode()).hexdigest()


def new_sample(text: str, **fields: Any) -> Sample:
    return Sample(text=tidied(text), fingerprint=fingerprint(text), **fields)


def in_batches(ids: Collection[int]) -> Iterator[list[int]]:
    """In order, so that two transactions lock rows in the same order."""
    return batched(sorted(ids), IDS_A_QUERY)


@transaction.atomic
def remove_samples(*, user: User, ids: Collection[int]) -> int:
    """Erase these with their labels and judgments. The asker keeps their own question."""
    removed = 0
    for batch in in_batches(ids):
        places = list(samples().select_for_update().filter(id__in=batch).values_list("asked_id", "position"))
        samples().filter(id__in=batch).delete()
        Sample.objects.bulk_create(Sample(asked_id=asked, position=position) for asked, position in places if asked)
        removed += len(places)
    if removed:
        record_change(user=user, kind=Change.Kind.QUESTION, summary=f"Removed {counted(removed, 'question')}")
    return removed
