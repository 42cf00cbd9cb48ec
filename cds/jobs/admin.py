from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from cds.jobs import JobStatus, enqueue, job_status, job_statuses, pause
from cds.jobs.models import Job
from cds.jobs.registry import BULK, kinds

if TYPE_CHECKING:
    Base = admin.ModelAdmin[Any]
else:
    Base = admin.ModelAdmin


class WithJobs(Base):
    """For a list whose rows each have a job."""

    def job_of(self, row: Any) -> dict[str, Any]:
        """The job's `kind` and `subject_id`."""
        raise NotImplementedError

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        page = super().get_changelist_instance(request)
        statuses = job_statuses((job["kind"], job["subject_id"]) for job in map(self.job_of, page.result_list))
        for row, status in zip(page.result_list, statuses, strict=True):
            row.listed_status = status
        return page

    def status_of(self, row: Any) -> JobStatus | None:
        return row.listed_status if hasattr(row, "listed_status") else job_status(**self.job_of(row))


class WithProgress(WithJobs):
    """Shows live progress, and has actions to run and to pause."""

    actions = ["run", "pause"]

    class Media:
        js = ["jobs/progress.js"]

    @admin.display(description=_("progress"))
    def progress(self, row: Any) -> str:
        status = self.status_of(row) if row.pk else None
        if status is None:
            return self.get_empty_value_display()
        if not status.active:
            return format_html('<span data-job="{}">{}</span>', row.pk, status.summary)
        bar = format_html('<progress max="{}" value="{}"></progress>', status.total or 1, status.done)
        return format_html('<label data-job="{}" data-job-active>{}<br>{}</label>', row.pk, status.summary, bar)

    @admin.action(description=_("Run or resume"), permissions=["run"])
    def run(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        for row in rows:
            enqueue(**self.job_of(row))

    @admin.action(description=_("Pause"), permissions=["run"])
    def pause(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        for row in rows:
            pause(**self.job_of(row))

    def has_run_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)


@admin.register(Job)
class JobAdmin(WithProgress):
    """Bulk work only: a question's job would give away the address of its answer."""

    list_display = ["__str__", "progress", "attempts", "started_at", "finished_at"]
    list_display_links = None
    list_filter = ["state", "kind"]
    fields = ["kind", "state", "error"]
    ordering = ["kind", "-id"]

    def job_of(self, row: Job) -> dict[str, Any]:
        return {"kind": row.kind, "subject_id": row.subject_id}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Job]:
        return Job.objects.filter(kind__in=[name for name, kind in kinds().items() if kind.queue == BULK])

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        return False
