from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from cds.curation.exchange.exporting import LABEL_FORMATS, exportable
from cds.curation.exchange.importing import hold_upload
from cds.curation.exchange.reading import LARGEST_MEGABYTES, read_questions
from cds.curation.reclassify.samples import samples
from cds.curation.screens import download, show, staff
from medtext.errors import CurbsideError


class UploadForm(forms.Form):
    file = forms.FileField(help_text=f"Up to {LARGEST_MEGABYTES} MB. Nothing is stored until you have seen a preview.")

    def clean_file(self) -> tuple[str, bytes]:
        file = self.cleaned_data["file"]
        if file.size > LARGEST_MEGABYTES * 2**20:
            raise forms.ValidationError(f"The file is larger than the limit of {LARGEST_MEGABYTES} MB.")
        content = file.read()
        try:
            read_questions(content)
        except CurbsideError as error:
            raise forms.ValidationError(str(error)) from error
        return file.name, content


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST or None, request.FILES or None, label_suffix="")
    if form.is_valid():
        name, content = form.cleaned_data["file"]
        return redirect("curation:preview_import", hold_upload(user=staff(request), name=name, content=content).id)
    count = exportable().count()
    context = {"form": form, "exportable": count, "withheld": samples().count() - count}
    return show(request, "import", title="Import and export", within="import", **context)


@require_safe
def export(request: HttpRequest, extension: str) -> HttpResponse:
    if extension not in LABEL_FORMATS:
        raise Http404
    return download(f"labels.{extension}", LABEL_FORMATS[extension]())
