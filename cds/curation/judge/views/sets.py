from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST

from cds import jobs
from cds.curation.history import counted
from cds.curation.judge.actions import JOB, add_topics, create_set, delete_set, start_pooling, unhelpful_questions
from cds.curation.judge.results import judged_by_set, judged_topics, topics_with_counts
from cds.curation.models import QuestionSet
from cds.curation.reclassify.intake import WHILE_WAITING, take_in_questions
from cds.curation.roles import REVIEW
from cds.curation.screens import show, staff
from classifier.text import MAX_LENGTH
from medtext.errors import CurbsideError


class TopicsForm(forms.Form):
    texts = forms.CharField(
        required=False,
        label="Questions",
        help_text="One a line, with no patient details.",
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
    )
    unhelpful = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST or None, label_suffix="")
        take_in_questions(limit=WHILE_WAITING)
        # Only someone who may read users' questions may hand them to the judges.
        if count := staff(request).has_perm(REVIEW) and unhelpful_questions().count():
            self.fields["unhelpful"].label = f"Add the {counted(count, 'question')} that users marked not helpful"
        else:
            del self.fields["unhelpful"]

    def clean_texts(self) -> list[str]:
        lines = [line.strip() for line in self.cleaned_data["texts"].splitlines()]
        for number, line in enumerate(lines, start=1):
            if len(line) > MAX_LENGTH:
                raise forms.ValidationError(f"Line {number} has more than {MAX_LENGTH:,} characters.")
        return list(filter(None, lines))


class SetForm(TopicsForm):
    name = forms.CharField(max_length=100)
    searches_pubmed = forms.BooleanField(required=False, initial=True, label="Search PubMed as well as the library")
    field_order = ["name"]

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        if settings.CURBSIDE_PUBMED_OFF:
            del self.fields["searches_pubmed"]


@require_http_methods(["GET", "HEAD", "POST"])
def sets(request: HttpRequest) -> HttpResponse:
    form = SetForm(request)
    if form.is_valid():
        try:
            made = create_set(**form.cleaned_data)
        except CurbsideError as error:
            form.add_error("texts", str(error))
        else:
            return redirect("curation:set", made.id)
    found = QuestionSet.objects.annotate(count=Count("topics")).order_by("-id")
    judged = judged_by_set()
    rows = [(one, judged[one.id]) for one in found]
    return show(request, "sets", title="Judge", within="sets", form=form, rows=rows)


@require_http_methods(["GET", "HEAD", "POST"])
def question_set(request: HttpRequest, set_id: int) -> HttpResponse:
    found, form = get_object_or_404(QuestionSet, id=set_id), TopicsForm(request)
    if form.is_valid():
        try:
            count = add_topics(question_set=found, **form.cleaned_data)
        except CurbsideError as error:
            form.add_error("texts", str(error))
        else:
            messages.success(request, f"Added {counted(count, 'question')}.")
            return redirect("curation:set", set_id)
    status = jobs.job_status(kind=JOB, subject_id=set_id)
    topics = list(topics_with_counts(found).select_related("sample"))
    return show(
        request,
        "set",
        title=found.name,
        within="sets",
        set=found,
        form=form,
        status=status,
        topics=topics,
        unpooled=any(topic.runs is None for topic in topics),
        judged=len(judged_topics(found)),
    )


@require_POST
def resume(request: HttpRequest, set_id: int) -> HttpResponse:
    start_pooling(question_set=get_object_or_404(QuestionSet, id=set_id))
    return redirect("curation:set", set_id)


@require_POST
def delete(request: HttpRequest, set_id: int) -> HttpResponse:
    delete_set(question_set=get_object_or_404(QuestionSet, id=set_id))
    messages.success(request, "Deleted the set and its judgments.")
    return redirect("curation:sets")
