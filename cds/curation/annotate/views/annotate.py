import msgspec
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods

from cds.curation.annotate.annotations import LABELS, Annotation, Mark, annotate_sample, annotation_of
from cds.curation.reclassify.samples import samples
from cds.curation.screens import show, staff
from classifier.question import AnswerType, MedicalType

KEYS = "fbqcepniko"  # one for each of LABELS


class AnnotationForm(forms.Form):
    spans = forms.CharField(widget=forms.HiddenInput)
    fingerprint = forms.CharField(widget=forms.HiddenInput)
    answer_type = forms.ChoiceField(required=False, choices=[("", "Not set"), *((v.value, v) for v in AnswerType)])
    medical_type = forms.ChoiceField(required=False, choices=[("", "Not set"), *((v.value, v) for v in MedicalType)])

    def clean_spans(self) -> tuple[Mark, ...]:
        try:
            return msgspec.json.decode(self.cleaned_data["spans"], type=tuple[Mark, ...])
        except (msgspec.DecodeError, RecursionError) as error:
            raise forms.ValidationError("The spans could not be read.") from error


@require_http_methods(["GET", "HEAD", "POST"])
def annotate(request: HttpRequest, sample_id: int) -> HttpResponse:
    sample = get_object_or_404(samples(), id=sample_id)
    if request.method == "POST":
        form = AnnotationForm(request.POST, label_suffix="")
        if form.is_valid():
            fingerprint = form.cleaned_data.pop("fingerprint")
            annotation = Annotation(**form.cleaned_data)
            annotate_sample(user=staff(request), sample_id=sample_id, fingerprint=fingerprint, annotation=annotation)
            messages.success(request, f"Saved the annotation of question {sample_id}.")
            following = samples().filter(spans__isnull=True, id__lt=sample_id).order_by("-id").first()
            return redirect("curation:annotate", following.id if following and "next" in request.POST else sample_id)
        messages.error(request, "The annotation could not be read, and was not saved.")
    annotation = annotation_of(sample)
    initial = {"spans": msgspec.json.encode(annotation.spans).decode(), "fingerprint": sample.fingerprint}
    return show(
        request,
        "annotate",
        title=f"Annotate question {sample_id}",
        within="questions",
        sample=sample,
        form=AnnotationForm(initial=msgspec.structs.asdict(annotation) | initial, label_suffix=""),
        labels=list(zip(LABELS, KEYS, strict=True)),
    )
