"""Groups of similar questions (after Cruchet and colleagues): by subject, or by wording whatever the subject."""

from collections import Counter, defaultdict

import numpy as np
from django.db.models import F
from msgspec import Struct

from cds.curation.models import Sample
from evidence.answer import Status

NEWEST = 2000  # time and memory grow with the square of this
# The greatest mean cosine distance at which two groups join.
REACH = {"subject": 0.45, "wording": 0.3}
UNANSWERED = (Status.NO_EVIDENCE, Status.NEEDS_DETAIL, Status.NOT_FOR_LITERATURE)


class Cluster(Struct, frozen=True):
    name: str
    members: list[Sample]  # the most typical first
    likely_code: str
    asked: int
    unanswered: int
    unhelpful: int
    failed: int  # either


def find_clusters(by: str, *, asked_only: bool = False) -> list[Cluster]:
    """The largest first."""
    from sklearn.cluster import AgglomerativeClustering

    field = f"{by}_vector"
    rows = Sample.objects.exclude(**{field: None}).annotate(status=F("asked__status"), helpful=F("asked__helpful"))
    found = list((rows.filter(imported=False, position=0) if asked_only else rows).order_by("-id")[:NEWEST])
    vectors = np.array([np.frombuffer(getattr(sample, field), np.float16) for sample in found], np.float32)
    grouping = AgglomerativeClustering(None, metric="precomputed", linkage="average", distance_threshold=REACH[by])
    groups = defaultdict(list)
    for row, group in enumerate(grouping.fit_predict(1 - vectors @ vectors.T) if len(found) > 1 else [0] * len(found)):
        groups[group].append(row)
    clusters = []
    for members in groups.values():
        typical = np.argsort(-vectors[members] @ vectors[members].mean(axis=0), kind="stable")
        clusters.append(_cluster([found[members[place]] for place in typical], by))
    return sorted(clusters, key=lambda cluster: (-len(cluster.members), cluster.name))


def _cluster(members: list[Sample], by: str) -> Cluster:
    concepts = Counter(name for sample in members for name in sample.concepts)
    common = [name for name, count in concepts.most_common(3) if count * 2 >= len(members)]
    outcomes = [(vars(one)["status"] in UNANSWERED, vars(one)["helpful"] is False) for one in members if one.asked_id]
    return Cluster(
        name=" · ".join(common) if common and by == "subject" else f"Like “{members[0].text}”",
        members=members,
        likely_code=Counter(sample.code or sample.guess for sample in members).most_common(1)[0][0],
        asked=len(outcomes),
        unanswered=sum(unanswered for unanswered, _ in outcomes),
        unhelpful=sum(unhelpful for _, unhelpful in outcomes),
        failed=sum(map(any, outcomes)),
    )
