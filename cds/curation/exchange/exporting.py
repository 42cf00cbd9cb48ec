"""Labels and judgments as files. A user's question leaves the site only once staff have redacted it."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Q, QuerySet

from cds.curation.exchange.cells import guarded
from cds.curation.models import Judgment, QuestionSet, Sample, Topic
from cds.curation.reclassify.samples import samples
from classifier.taxonomy import TAXONOMY

COLUMNS = ("id", "question", "code", "wording", "answer_type", "medical_type")


def exportable() -> QuerySet[Sample]:
    return samples().filter(Q(cleared=True) | Q(imported=True)).order_by("id")


def labels_csv() -> str:
    return _csv(COLUMNS, map(_cells, exportable().iterator()))


def labels_jsonl() -> str:
    """With the annotated spans too."""
    rows = (dict(zip(COLUMNS, _cells(one), strict=True)) | {"spans": one.spans} for one in exportable().iterator())
    return "".join(f"{json.dumps(row)}\n" for row in rows)


LABEL_FORMATS = {"csv": labels_csv, "jsonl": labels_jsonl}


def judgments_csv(question_set: QuestionSet) -> str:
    texts = {topic.id: _text(topic) for topic in question_set.topics.select_related("sample")}
    judgments = Judgment.objects.filter(record__topic__in=texts).order_by("record_id", "id")
    rows = judgments.values_list("record__topic", "record__pmid", "grade", "reason", "author")
    return _csv(
        ("question_id", "question", "pmid", "grade", "reason", "judge"),
        ((topic, texts[topic], pmid, Judgment.Grade(grade).name, *rest) for topic, pmid, grade, *rest in rows),
    )


def _cells(sample: Sample) -> tuple[str, ...]:
    wording = TAXONOMY[sample.code].wording if sample.code else ""
    return sample.source_id, sample.text, sample.code, wording, sample.answer_type, sample.medical_type


def _text(topic: Topic) -> str:
    return topic.sample.text if topic.sample and topic.sample.cleared else topic.typed


def _csv(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    output = io.StringIO()
    output.write("\ufeff")  # without it, Excel garbles accents
    writer = csv.writer(output)
    writer.writerow(header)
    writer.writerows(map(guarded, row) for row in rows)
    return output.getvalue()
