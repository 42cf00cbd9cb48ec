"""The model-labelled sentences, joined to the public questions and records that they point at."""

import html
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from zlib import crc32

from benchmarks.data import DATA, rows
from classifier.analyser import Analyser
from classifier.ely import ElyClassifier
from evidence.compose.judge.model import FOLDER
from evidence.compose.judge.pairs import Inputs, Pairs, case_of
from evidence.read.train.corpora import citations
from medtext.concept import Span
from medtext.datafiles import table
from medtext.toolkit import Toolkit
from retrieval.citation import Citation

HELD_OUT = 6  # one question in this many, in all its wordings, is kept from the network


class Labelled(NamedTuple):
    question: str
    collection: str
    labels: dict[tuple[str, Span], int]  # by PMID and sentence
    is_held_out: bool


def labelled() -> Iterator[Labelled]:
    for source, key, field, collection, sentences in table(FOLDER / "labels.tsv"):
        text = key if source == "written" else " ".join(html.unescape(_questions(source)[key][field]).split())
        parts = (sentence.split(":") for sentence in sentences.split())
        labels = {(pmid, Span(int(start), int(end))): int(label) for pmid, start, end, label in parts}
        yield Labelled(text, collection, labels, crc32(key.encode()) % HELD_OUT == 0)


def examples(toolkit: Toolkit) -> Iterator[tuple[Labelled, list[Inputs]]]:
    """The model's inputs for each question that is still read as one, in the order of its labels."""
    analyser, concepts = Analyser(toolkit, ElyClassifier(toolkit)), cache(toolkit.find_concepts)
    for one in labelled():
        question = analyser.analyse(one.question)
        if len(question.questions) == 1:
            pairs, records = Pairs(case_of(question, question.questions[0]), toolkit), _records(one.collection)
            quoted = ((records[pmid], span) for pmid, span in one.labels)
            yield one, [pairs.inputs(record, concepts(record.text), span) for record, span in quoted]


@cache
def _questions(source: str) -> dict[str, dict[str, str]]:
    found = rows("inquiries/topics.jsonl" if source == "topics" else f"questions/{source}.jsonl")
    return {row.get("id", str(line)): row for line, row in enumerate(found)}


@cache
def _records(collection: str) -> dict[str, Citation]:
    return {record.pmid: record for record in citations(DATA / f"inquiries/{collection}.xml.gz")}
