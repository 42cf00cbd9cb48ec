"""TREC's pooling: the top ten of every ranker, merged and shuffled."""

import random

from django.db import transaction

from cds import engine
from cds.curation.judge.actions import text_of
from cds.curation.models import PooledRecord, Topic
from cds.jobs import Progress
from cds.library.actions import make_searchable
from classifier.analyser import BadQuestion
from evidence.pipeline import Options
from evidence.rank import RANKERS
from medtext.errors import CurbsideError
from medtext.message import Message

DEPTH = 10


def pool_set(*, set_id: int, progress: Progress) -> None:
    topics = Topic.objects.filter(question_set_id=set_id)
    waiting = topics.filter(runs__isnull=True).select_related("sample", "question_set").order_by("id")
    while topic := waiting.first():
        total = topics.count()
        progress(Message("Pooling"), done=total - waiting.count(), total=total)
        _store_pool(topic, rank_each_way(text_of(topic), topic.question_set.searches_pubmed))


def rank_each_way(text: str, searches_pubmed: bool) -> dict[str, list[str]]:
    """PubMed's records join the library first, so that every ranker orders the same candidates."""
    try:
        question = engine.analyser().analyse(text)
    except BadQuestion:
        return {}
    pipeline = engine.pipeline(urgent=False)
    fetched = pipeline.find(question, Options("pubmed")) if searches_pubmed and pipeline.pubmed else ()
    if any(found.pubmed_failed for found in fetched):
        raise CurbsideError("PubMed could not be searched. Resume the pooling later.")
    make_searchable()
    # This also reads the unread leaders, which would otherwise be left to whichever ranker came first.
    if any(found.library_failed for found in pipeline.find(question, Options("library", DEPTH))):
        raise CurbsideError("The library could not be searched. Resume the pooling later.")
    return {
        ranker: list(pipeline.answer(question, Options("library", DEPTH, ranker=ranker)).ranking[:DEPTH])
        for ranker in RANKERS
    }


def _store_pool(topic: Topic, runs: dict[str, list[str]]) -> None:
    citations = list(engine.pipeline().library.citations({pmid for run in runs.values() for pmid in run}).values())
    random.shuffle(citations)
    with transaction.atomic():
        if Topic.objects.filter(id=topic.id, runs__isnull=True).update(runs=runs):
            PooledRecord.objects.bulk_create(
                PooledRecord(topic=topic, pmid=one.pmid, title=one.title, abstract="\n\n".join(one.paragraphs))
                for one in citations
            )
