"""A set's judgments and runs, in the shapes that evaluation takes."""

from collections import Counter, defaultdict
from statistics import median_low

from django.db.models import Count, Min, Q, QuerySet

from cds.curation.models import Judgment, QuestionSet, Topic


def topics_with_counts(question_set: QuestionSet) -> QuerySet[Topic]:
    """Each with `pooled` and `judged`, the numbers of its citations, and `opening`, the first one's id."""
    return _with_counts(question_set.topics.all())


def judged_topics(question_set: QuestionSet) -> list[Topic]:
    return _wholly_judged(question_set.topics.all())


def judged_by_set() -> Counter[int]:
    return Counter(topic.question_set_id for topic in _wholly_judged(Topic.objects.only("question_set")))


def _with_counts(topics: QuerySet[Topic]) -> QuerySet[Topic]:
    judged = Count("records", Q(records__judgments__isnull=False), distinct=True)
    pooled = Count("records", distinct=True)
    return topics.annotate(pooled=pooled, judged=judged, opening=Min("records")).order_by("id")


def _wholly_judged(topics: QuerySet[Topic]) -> list[Topic]:
    """Only whole pools: an unjudged citation counts as irrelevant, which would wrong the ranker that found it."""
    return [one for one in _with_counts(topics) if 0 < vars(one)["pooled"] == vars(one)["judged"]]


def qrels_of(question_set: QuestionSet) -> dict[str, dict[str, int]]:
    """A is 2, B is 1 and C is 0. Between judges the median holds, and of two the lower."""
    grades: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    judgments = Judgment.objects.filter(record__topic__in=judged_topics(question_set))
    for topic_id, pmid, grade in judgments.order_by("record_id").values_list("record__topic", "record__pmid", "grade"):
        grades[str(topic_id)][pmid].append(grade)
    return {topic: {pmid: median_low(given) for pmid, given in pool.items()} for topic, pool in grades.items()}


def runs_of(question_set: QuestionSet) -> dict[str, dict[str, list[str]]]:
    """Each ranker's run, over the judged questions only: any other would tell a judge who found what."""
    runs: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for topic in judged_topics(question_set):
        for ranker, pmids in (topic.runs or {}).items():
            runs[ranker][str(topic.id)] = pmids
    return dict(runs)
