from __future__ import annotations

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cds import jobs
from cds.jobs.admin import WithJobs
from cds.library import uploads
from cds.library.models import Upload

if TYPE_CHECKING:
    BaseForm = forms.ModelForm[Upload]
else:
    BaseForm = forms.ModelForm

REFRESH_SECONDS = "3"


class UploadForm(BaseForm):
    file = forms.FileField(
        label=_("File"), help_text=_("PubMed XML, a PubMed export (.nbib or .txt) or RIS, plain or gzipped.")
    )

    def clean_file(self) -> UploadedFile[bytes]:
        file: UploadedFile[bytes] = self.cleaned_data["file"]
        if (file.size or 0) > uploads.MAX_UPLOAD_MEGABYTES * 2**20:
            message = gettext("The limit is %(limit)d MB. Gzip the file, or use “curbside load” on the server.")
            raise forms.ValidationError(message % {"limit": uploads.MAX_UPLOAD_MEGABYTES})
        return file


@admin.register(Upload)
class UploadAdmin(WithJobs):
    form = UploadForm
    list_display = ["name", "created_at", "state"]
    ordering = ["-created_at"]

    def job_of(self, row: Upload) -> dict[str, Any]:
        return {"kind": uploads.JOB, "subject_id": row.pk}

    @admin.display(description=_("state"))
    def state(self, upload: Upload) -> str:
        if upload.finished_at:
            outcome = gettext("Failed: %(why)s") if upload.failed else gettext("Loaded: %(why)s")
            return outcome % {"why": upload.report.partition("\n")[0]}
        status = self.status_of(upload)
        if status and status.error and not status.active:
            return gettext("Failed: %(why)s") % {"why": status.error}
        if status and status.total:
            return gettext("Loading: %(percent)d%%") % {"percent": 100 * status.done // status.total}
        return gettext("Waiting for a worker")

    def get_fields(self, request: HttpRequest, obj: Upload | None = None) -> list[Any]:
        return ["name", "size", "created_at", "state", "report"] if obj else ["file"]

    def has_change_permission(self, request: HttpRequest, obj: Upload | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Upload, form: UploadForm, change: bool) -> None:
        uploads.accept_upload(upload=obj, file=form.cleaned_data["file"])

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        response = super().changelist_view(request, extra_context)
        waiting = Upload.objects.filter(finished_at=None).values_list("pk", flat=True)
        statuses = jobs.job_statuses((uploads.JOB, pk) for pk in waiting)
        if request.method == "GET" and any(status and status.active for status in statuses):
            response["Refresh"] = REFRESH_SECONDS
        return response
