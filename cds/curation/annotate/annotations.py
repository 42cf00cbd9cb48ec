"""Roberts's decomposition of a question, its PICO frame, and Cruchet's two types, as staff mark them."""

import re
from collections.abc import Iterable
from typing import Literal, get_args

import msgspec
from django.contrib.auth.models import User
from django.db import transaction

from cds import engine
from cds.curation.history import counted, record_change
from cds.curation.models import Change, Sample
from cds.curation.reclassify.samples import samples
from classifier.question import Question
from medtext.errors import CurbsideError
from medtext.sentences import split_sentences

SpanLabel = Literal[
    "focus",
    "background",
    "question",
    "coordination",
    "exemplification",
    "problem",
    "population",
    "intervention",
    "comparison",
    "outcome",
]
LABELS: tuple[SpanLabel, ...] = get_args(SpanLabel)
PICO = LABELS[5:]
MOST_SPANS = 300


class Mark(msgspec.Struct, frozen=True, order=True):
    start: int
    end: int
    label: SpanLabel


class Annotation(msgspec.Struct, frozen=True):
    spans: tuple[Mark, ...] = ()
    answer_type: str = ""
    medical_type: str = ""


def annotation_of(sample: Sample) -> Annotation:
    """What staff saved or, to start from, what the site understands."""
    if sample.spans is not None:
        return Annotation(msgspec.convert(sample.spans, tuple[Mark, ...]), sample.answer_type, sample.medical_type)
    try:
        analysis = engine.analyser().analyse(sample.text)
    except CurbsideError:
        return Annotation()
    main = analysis.questions[0]
    return Annotation(tuple(sorted(set(_marks(analysis)))), main.answer_type, main.medical_type)


@transaction.atomic
def annotate_sample(*, user: User, sample_id: int, fingerprint: str, annotation: Annotation) -> None:
    """`fingerprint` is that of the text which the spans were marked on."""
    sample = samples().select_for_update().filter(id=sample_id, fingerprint=fingerprint).first()
    if sample is None:
        raise CurbsideError("The question was redacted or deleted while you were annotating it.")
    spans = sorted(set(annotation.spans))
    if len(spans) > MOST_SPANS or not all(0 <= span.start < span.end <= len(sample.text) for span in spans):
        raise CurbsideError(f"A question may have {MOST_SPANS} spans at most, each within its text.")
    samples().filter(id=sample_id).update(
        spans=msgspec.to_builtins(spans), answer_type=annotation.answer_type, medical_type=annotation.medical_type
    )
    summary = f"Annotated question {sample_id} with {counted(len(spans), 'span')}"
    record_change(user=user, kind=Change.Kind.QUESTION, summary=summary)


def _marks(analysis: Question) -> Iterable[Mark]:
    if analysis.focus:
        yield Mark(analysis.focus.start, analysis.focus.end, "focus")
    yield from (Mark(span.start, span.end, "background") for span in analysis.background)
    for sentence in split_sentences(analysis.text):
        if not any(sentence.overlaps(span) for span in analysis.background):
            yield Mark(sentence.start, sentence.end, "question")
    for question in analysis.questions:
        for slot in PICO:
            for term in getattr(question.pico, slot):
                found = re.search(rf"\b{re.escape(term.text)}\b", analysis.text, re.IGNORECASE)
                if place := found and found.span():
                    yield Mark(*place, slot)
