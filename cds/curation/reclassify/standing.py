"""What a question's labels come to.

Opinions are given without sight of each other, and stand side by side. Any other label replaces all before it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import QuerySet

from cds.curation.models import Change, Label, Sample
from cds.curation.reclassify.samples import in_batches

FILE = "an imported file"


def labels_in_force() -> QuerySet[Label]:
    return Label.objects.filter(change__undone_at=None).select_related("change").order_by("id")


def labeller(label: Label) -> int | str:
    """Whose label it is. Whoever imports a file has not labelled it."""
    change = label.change
    return FILE if change.kind == Change.Kind.IMPORT else change.user_id or change.author


def labeller_name(label: Label) -> str:
    return FILE if label.change.kind == Change.Kind.IMPORT else label.change.author


def standing(labels: Iterable[Label]) -> dict[int | str, Label]:
    found: dict[int | str, Label] = {}
    for label in labels:
        if label.change.kind != Change.Kind.OPINION:
            found.clear()
        found[labeller(label)] = label
    return found


def standing_of(ids: Collection[int]) -> dict[int, dict[int | str, Label]]:
    labels = defaultdict(list)
    for batch in in_batches(ids):
        for label in labels_in_force().filter(sample_id__in=batch):
            labels[label.sample_id].append(label)
    return {sample_id: standing(labels[sample_id]) for sample_id in ids}


def refresh_standing(*, ids: Collection[int]) -> None:
    """Questions that come to the same are written together, so a large import holds the database only briefly."""
    alike = defaultdict(list)
    for sample_id, by_labeller in standing_of(ids).items():
        codes = {label.code for label in by_labeller.values()}
        last = max(by_labeller.values(), key=lambda label: label.id, default=None)
        fields = {
            "code": codes.pop() if len(codes) == 1 else "",
            "labellers": len(by_labeller),
            "overruled": last.guess if last else "",
            "labelled_at": last.change.made_at if last else None,
        }
        alike[tuple(fields.items())].append(sample_id)
    for values, members in alike.items():
        for batch in in_batches(members):
            Sample.objects.filter(id__in=batch).update(**dict(values))


def is_disagreed(sample: Sample) -> bool:
    return sample.labellers > 1 and not sample.code
