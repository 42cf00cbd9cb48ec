"""Every write that a judge makes."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from cds import jobs
from cds.curation.history import name_of
from cds.curation.models import Judgment, PooledRecord, QuestionSet, Sample, Topic
from cds.curation.reclassify.samples import fingerprint, samples
from medtext.errors import CurbsideError

JOB = "pool"
MOST_TOPICS = 500
LONGEST_REASON = 1000


def unhelpful_questions() -> QuerySet[Sample]:
    """Those whose answer the asker marked not helpful, and that no set has yet."""
    return samples().filter(asked__helpful=False, position=0, topics=None).order_by("id")


def text_of(topic: Topic) -> str:
    return topic.sample.text if topic.sample else topic.typed


@transaction.atomic
def create_set(
    *, name: str, texts: Iterable[str], searches_pubmed: bool = False, unhelpful: bool = False
) -> QuestionSet:
    question_set = QuestionSet.objects.create(name=name, searches_pubmed=searches_pubmed)
    add_topics(question_set=question_set, texts=texts, unhelpful=unhelpful)
    return question_set


@transaction.atomic
def add_topics(*, question_set: QuestionSet, texts: Iterable[str], unhelpful: bool = False) -> int:
    """Repeats are left out, since they would count twice in a test of significance."""
    held = {fingerprint(text_of(topic)) for topic in question_set.topics.select_related("sample")}
    offered = [Topic(question_set=question_set, typed=text) for text in texts]
    if unhelpful:
        offered += [Topic(question_set=question_set, sample=sample) for sample in unhelpful_questions()]
    new: dict[str, Topic] = {}
    for topic in offered:
        if (key := fingerprint(text_of(topic))) not in held:
            new.setdefault(key, topic)
    if not new:
        raise CurbsideError("There is no new question to add.")
    if len(held) + len(new) > MOST_TOPICS:
        raise CurbsideError(f"A set may have {MOST_TOPICS} questions at most.")
    Topic.objects.bulk_create(new.values())
    start_pooling(question_set=question_set)
    return len(new)


def start_pooling(*, question_set: QuestionSet) -> None:
    jobs.enqueue(kind=JOB, subject_id=question_set.id)


@transaction.atomic
def judge_record(*, user: User, record: PooledRecord, grade: int, reason: str) -> None:
    fields = {"author": name_of(user), "grade": grade, "reason": reason}
    Judgment.objects.update_or_create(record=record, judge=user, defaults=fields)


@transaction.atomic
def delete_set(*, question_set: QuestionSet) -> None:
    question_set.delete()
