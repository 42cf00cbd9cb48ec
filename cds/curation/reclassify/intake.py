"""Bringing users' questions in for review, and noting what the live model makes of each.

None of this happens while a user waits: a worker does it, and a screen catches up on a few when it opens.
"""

from collections.abc import Sequence

import numpy as np
from django.db import transaction
from django.db.models import QuerySet

from cds import engine
from cds.answers.models import AskedQuestion
from cds.answers.stored import answer_of
from cds.curation.edits import current_edits
from cds.curation.models import Sample
from cds.curation.reclassify.samples import new_sample, samples
from classifier.languages import detect_language, to_english
from classifier.text import readable
from medtext.concept import Kind, Mention

JOB = "assess_questions"
WHILE_WAITING = 40
SUBJECTS = (Kind.DISEASE, Kind.SYMPTOM, Kind.DRUG, Kind.TEST, Kind.PROCEDURE, Kind.SUBSTANCE)


def catch_up() -> None:
    take_in_questions(limit=WHILE_WAITING)
    for sample in list(unassessed()[:WHILE_WAITING]):
        assess_sample(sample=sample)


def take_in_questions(*, limit: int | None = None) -> None:
    # One with no status is an API call in flight, which is deleted with its reply.
    waiting = AskedQuestion.objects.exclude(status="").filter(samples=None).order_by("-asked_at")
    for asked_id in reversed(list(waiting.values_list("id", flat=True)[:limit])):
        with transaction.atomic():
            asked = AskedQuestion.objects.select_for_update().filter(id=asked_id).first()
            if asked and (answer := answer_of(asked)):
                texts = [answer.analysis.text, *(question.text for question in answer.analysis.questions[1:])]
                copies = [new_sample(text, asked=asked, position=position) for position, text in enumerate(texts)]
                Sample.objects.bulk_create(copies, ignore_conflicts=True)


def unassessed() -> QuerySet[Sample]:
    return samples().exclude(assessed_with=_assessor()).order_by("guess", "-id")


def assess_sample(*, sample: Sample) -> None:
    assessor, toolkit = _assessor(), engine.local_toolkit()
    if sample.assessed_with == assessor:
        return
    text = in_english(sample.text)
    mentions = toolkit.find_concepts(text)
    guesses = engine.ely_classifier().classify(text, mentions).types
    subjects = [mention for mention in mentions if mention.kind in SUBJECTS]
    concepts = list(dict.fromkeys(mention.name for mention in subjects if not mention.negated))
    found = {
        "assessed_with": assessor,
        "guess": guesses[0].code,
        "confidence": float(guesses[0].probability),
        "guesses": [[guess.code, float(guess.probability)] for guess in guesses],
        "concepts": concepts,
        # Headings bring "heart attack" and "MI" together, and keep "the dose of" from being a subject.
        "subject_vector": _packed(", ".join(concepts) or text),
        "wording_vector": _packed(_masked(text, subjects)),
    }
    # What was found in a text must not be stored after that text has been redacted.
    Sample.objects.filter(id=sample.id, fingerprint=sample.fingerprint).update(**found)
    vars(sample).update(found)


def in_english(text: str) -> str:
    text = readable(text)
    return to_english(text, detect_language(text), engine.local_toolkit()).text


def _assessor() -> str:
    return f"model {current_edits().model_id or 'shipped'}"


def _masked(text: str, subjects: Sequence[Mention]) -> str:
    """ "What is the dose of drug?": what is left tells the type, not the subject."""
    for mention in reversed(subjects):
        text = f"{text[: mention.start]}{mention.kind}{text[mention.end :]}"
    return text


def _packed(text: str) -> bytes:
    return engine.toolkit().encoder.encode(text).astype(np.float16).tobytes()
