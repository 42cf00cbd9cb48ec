"""Taking patient details out of a question before it becomes training data."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from rapidfuzz.distance import Indel

from cds import engine, jobs
from cds.curation.history import counted, record_change
from cds.curation.models import Change, Sample
from cds.curation.reclassify import intake
from cds.curation.reclassify.samples import fingerprint, samples, tidied
from classifier.enquiry import Enquiry
from classifier.question import Corrections
from classifier.text import MAX_LENGTH
from medtext.errors import CurbsideError


def proposed_redaction(text: str) -> str:
    """The text with a placeholder for each name, place, date and number that the site would keep from PubMed."""
    try:
        enquiry = Enquiry(text, engine.local_toolkit(), Corrections())
    except CurbsideError:
        return text
    pieces, place = [], 0
    for found in sorted(map(enquiry.in_source, enquiry.parse.identifiers), key=lambda found: found.start):
        if found.end > place and text[found.start - 1 : found.end + 1] != f"[{found.reason}]":
            pieces += [text[place : found.start], f"[{found.reason}]"]
            place = found.end
    return "".join([*pieces, text[place:]])


@transaction.atomic
def clear_samples(*, user: User, texts: Mapping[int, str]) -> int:
    """Replace each text for good, and accept it as training data. It then outlasts the asker's own question."""
    found = list(samples().select_for_update().filter(id__in=texts).order_by("id"))
    for sample in found:
        text = tidied(texts[sample.id])
        if not 0 < len(text) <= MAX_LENGTH:
            raise CurbsideError(f"Question {sample.id} must have from 1 to {MAX_LENGTH:,} characters.")
        redacted = _forgetting(sample, text) if text != sample.text else {}
        Sample.objects.filter(id=sample.id).update(cleared=True, **redacted)
    if found:
        numbers = ", ".join(str(sample.id) for sample in found)
        summary = f"Accepted {counted(len(found), 'question')} as training data: {numbers}"
        record_change(user=user, kind=Change.Kind.QUESTION, summary=summary)
        jobs.enqueue(kind=intake.JOB)
    return len(found)


def _forgetting(sample: Sample, text: str) -> dict[str, Any]:
    """The new text, with nothing left that was worked out from the old."""
    return {
        "text": text,
        "fingerprint": fingerprint(text),
        "spans": sample.spans and moved_spans(sample.spans, sample.text, text),
        "assessed_with": "",
        "concepts": [],
        "subject_vector": None,
        "wording_vector": None,
    }


def moved_spans(spans: list[dict[str, Any]], old: str, new: str) -> list[dict[str, Any]]:
    """Each span over what is left of its words. One that has lost most of them is dropped."""
    blocks = Indel.opcodes(old, new).as_matching_blocks()
    places = {block.a + step: block.b + step for block in blocks for step in range(block.size)}
    moved = []
    for span in spans:
        kept = [places[at] for at in range(span["start"], span["end"]) if at in places]
        if len(kept) * 2 > span["end"] - span["start"]:
            moved.append(span | {"start": kept[0], "end": kept[-1] + 1})
    return moved
