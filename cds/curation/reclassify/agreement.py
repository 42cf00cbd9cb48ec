"""How well people agree when neither sees the other's label."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, groupby
from statistics import fmean

from django.db.models import Count
from msgspec import Struct

from cds.curation.models import Change, Label, Sample
from cds.curation.reclassify.standing import labeller, labeller_name, labels_in_force, standing

Pair = tuple[str, str]


class Agreement(Struct, frozen=True):
    people: Pair
    count: int
    observed: float
    kappa: float | None  # None while both have only ever given one and the same type


def agreements() -> list[Agreement]:
    twice = Sample.objects.annotate(count=Count("labels")).filter(count__gt=1).values("id")
    labels = labels_in_force().filter(sample__in=twice).order_by("sample_id", "id")
    pairs: dict[Pair, list[Pair]] = defaultdict(list)
    for _, of_one in groupby(labels, lambda label: label.sample_id):
        for people, codes in _independent_pairs(list(of_one)).items():
            pairs[people].append(codes)
    return [
        Agreement(people, len(codes), fmean(one == other for one, other in codes), kappa(codes))
        for people, codes in sorted(pairs.items())
    ]


def kappa(pairs: Sequence[Pair]) -> float | None:
    from sklearn.metrics import cohen_kappa_score

    if len({code for pair in pairs for code in pair}) < 2:
        return None
    return float(cohen_kappa_score(*zip(*pairs, strict=True)))


def _independent_pairs(labels: list[Label]) -> dict[Pair, Pair]:
    """Each opinion with the labels that stood when it was given. Settling does not erase that they disagreed."""
    found: dict[Pair, Pair] = {}
    for place, label in enumerate(labels, start=1):
        if label.change.kind == Change.Kind.OPINION:
            for one, other in combinations(sorted(standing(labels[:place]).values(), key=labeller_name), 2):
                if labeller(label) in (labeller(one), labeller(other)):
                    found.setdefault((labeller_name(one), labeller_name(other)), (one.code, other.code))
    return found
