"""The SORT grade of a published claim, from the papers that it cites.

The rules were written on the training half of the topics; the figure to report is the other half's.
"""

import random
from collections import Counter
from collections.abc import Iterator
from typing import Any

from benchmarks.data import rows
from benchmarks.inquiries import enter, library_site, parser
from cds import engine
from classifier.question import Task
from evidence.compose.grading import sort_grade
from evidence.compose.sources import Source
from evidence.findings import Ranked

Topic = dict[str, Any]
TRAINING_TOPICS = 150


def split_topics() -> tuple[list[Topic], list[Topic]]:
    topics = rows("inquiries/topics.jsonl")
    random.Random(7).shuffle(topics)
    return topics[:TRAINING_TOPICS], topics[TRAINING_TOPICS:]


def claims(topics: list[Topic]) -> Iterator[tuple[str, Task, list[Source]]]:
    library, vocabulary = engine.pipeline().library, engine.toolkit().vocabulary
    for topic in topics:
        task = engine.analyser().analyse(topic["text"]).questions[0].task
        for claim in topic["answer"]:
            pmids = {pmid for summary in claim["summaries"] for pmid in summary["pmids"]}
            if claim["grade"] in ("A", "B", "C"):
                studies = library.studies(pmids).values()
                yield claim["grade"], task, [Source(Ranked(study, 0, True, 0), 0, vocabulary) for study in studies]


def report(name: str, topics: list[Topic]) -> None:
    pairs: Counter[tuple[str, str]] = Counter()
    for published, task, sources in claims(topics):
        if sources:
            grade = sort_grade(sources, task, guess=True)
            pairs[published, grade.letter if grade else "C"] += 1
    total = pairs.total()
    majority = max(sum(count for (published, _), count in pairs.items() if published == letter) for letter in "ABC")
    right = sum(pairs[letter, letter] for letter in "ABC")
    print(f"{name}: {total} claims; majority {majority / total:.3f}; Curbside {right / total:.3f}")
    for published in "ABC":
        print(f"  published {published}: " + ", ".join(f"{ours} {pairs[published, ours]}" for ours in "ABC"))


if __name__ == "__main__":
    enter(library_site(parser(__doc__).parse_args().homes, "indexed").environment())
    for name, topics in zip(("training half", "test half"), split_topics(), strict=True):
        report(name, topics)
