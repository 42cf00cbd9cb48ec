import json

import pytest

from cds.curation.annotate.annotations import annotation_of
from cds.curation.exchange.exporting import labels_jsonl
from cds.curation.models import Sample
from tests.cds.curation.staff import ROOT, sample

TEXT = "My mother has migraine. Does sumatriptan help?"
FOCUS = {"start": 14, "end": 22, "label": "focus"}


def save(desk, one, **fields):
    given = {"spans": json.dumps([FOCUS]), "fingerprint": one.fingerprint, "answer_type": "boolean"} | fields
    return desk.post(f"{ROOT}questions/{one.id}/annotate/", given, follow=True)


def test_annotation_starts_from_what_the_site_understood(librarian):
    found = {(span.label, TEXT[span.start : span.end]) for span in annotation_of(sample(TEXT)).spans}
    assert found >= {
        ("background", "My mother has migraine."),
        ("question", "Does sumatriptan help?"),
        ("intervention", "sumatriptan"),
    }


def test_what_is_saved_is_exported(desk):
    save(desk, sample(TEXT, cleared=True), medical_type="treatment")
    exported = json.loads(labels_jsonl())
    assert (exported["spans"], exported["answer_type"], exported["medical_type"]) == ([FOCUS], "boolean", "treatment")


def test_taking_every_span_away_is_remembered(desk):
    save(desk, sample(TEXT), spans="[]")
    assert annotation_of(Sample.objects.get()).spans == ()


@pytest.mark.parametrize(
    "fields",
    [
        {"spans": json.dumps([FOCUS | {"end": 500}])},
        {"spans": json.dumps([FOCUS | {"label": "verb"}])},
        {"spans": "[{"},
        {"answer_type": "poem"},
        {"fingerprint": "of a text since redacted"},
    ],
)
def test_a_bad_annotation_is_refused(desk, fields):
    assert 'class="error"' in save(desk, sample(TEXT), **fields).text
    assert Sample.objects.get().spans is None
