from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_safe

from cds.curation.judge.actions import LONGEST_REASON, judge_record, text_of
from cds.curation.models import Judgment, PooledRecord, QuestionSet
from cds.curation.screens import show, staff


class JudgmentForm(forms.Form):
    grade = forms.TypedChoiceField(coerce=int, choices=Judgment.Grade.choices)
    reason = forms.CharField(max_length=LONGEST_REASON, error_messages={"required": "Give a reason."})


@require_safe
def next_record(request: HttpRequest, set_id: int) -> HttpResponse:
    """The first that nobody has judged; after those, the first that this judge has not."""
    records = PooledRecord.objects.filter(topic__question_set=get_object_or_404(QuestionSet, id=set_id))
    waiting = records.exclude(judgments__judge=staff(request)).annotate(count=Count("judgments"))
    if record := waiting.order_by("count", "topic_id", "id").first():
        return redirect("curation:judge", record.id)
    messages.success(request, "You have judged every pooled citation.")
    return redirect("curation:set", set_id)


@require_http_methods(["GET", "HEAD", "POST"])
def judge(request: HttpRequest, record_id: int) -> HttpResponse:
    """The page is given only the title and the abstract, so nothing on it can tell of the source or the ranker."""
    user, record = staff(request), get_object_or_404(PooledRecord, id=record_id)
    topic, own = record.topic, Judgment.objects.filter(judge=user)
    earlier = own.filter(record=record).values("grade", "reason").first()
    form = JudgmentForm(request.POST or None, initial=dict(earlier or {}))
    if form.is_valid():
        judge_record(user=user, record=record, **form.cleaned_data)
        return redirect("curation:next_record", topic.question_set_id)
    grades = dict(own.filter(record__topic=topic).values_list("record_id", "grade"))
    pool = [(one, grades.get(one)) for one in topic.records.order_by("id").values_list("id", flat=True)]
    return show(
        request,
        "judge",
        title=topic.question_set.name,
        within="sets",
        set_id=topic.question_set_id,
        question=text_of(topic),
        record={"id": record.id, "title": record.title, "abstract": record.abstract},
        pool=[(one, "" if grade is None else Judgment.Grade(grade).name) for one, grade in pool],
        done=len(grades),
        grades=[(grade, str(grade.value) == str(form["grade"].value())) for grade in Judgment.Grade],
        form=form,
        last=own.filter(record__topic__question_set=topic.question_set_id).exclude(record=record).order_by("id").last(),
    )
