from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from cds.harvest.actions import forget_source, save_topic
from cds.harvest.models import LONGEST_QUERY, Mirror, Source, Topic
from cds.harvest.queries import heading_query, tidy_query
from cds.jobs.admin import WithProgress
from medtext.errors import CurbsideError

if TYPE_CHECKING:
    BaseForm = forms.ModelForm[Topic]
else:
    BaseForm = forms.ModelForm


class TopicForm(BaseForm):
    query = forms.CharField(
        label=_("PubMed query"),
        required=False,
        max_length=LONGEST_QUERY,
        widget=forms.Textarea({"rows": 3, "class": "vLargeTextField"}),
        help_text=_("In PubMed’s syntax, such as: asthma[mh] AND randomized controlled trial[pt]"),
    )
    heading = forms.CharField(
        label=_("Or a MeSH heading"), required=False, max_length=200, help_text=_("Narrower headings are included.")
    )

    def clean(self) -> dict[str, Any]:
        query, heading = self.cleaned_data.get("query", ""), self.cleaned_data.get("heading", "")
        if bool(query) == bool(heading):
            raise forms.ValidationError(_("Give either a query or a MeSH heading."))
        try:
            query = tidy_query(query) if query else heading_query(heading)
        except CurbsideError as error:
            raise forms.ValidationError(str(error)) from None
        if Topic.objects.filter(query=query).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(_("Another topic already has this query."))
        return self.cleaned_data | {"query": query, "name": self.cleaned_data.get("name") or heading}


class SourceAdmin(WithProgress):
    list_display = ["__str__", "every_days", "progress", "finished_at", "report"]
    ordering = ["id"]

    def job_of(self, row: Source) -> dict[str, Any]:
        return {"kind": row.JOB, "subject_id": row.pk}

    def delete_model(self, request: HttpRequest, obj: Source) -> None:
        forget_source(source=obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Source]) -> None:
        for source in queryset:
            forget_source(source=source)


@admin.register(Topic)
class TopicAdmin(SourceAdmin):
    form = TopicForm
    search_fields = ["name", "query"]
    fields = ["name", "query", "heading", "every_days"]
    readonly_fields = ["progress", "caught_up_to", "report"]

    def get_fields(self, request: HttpRequest, obj: Topic | None = None) -> list[Any]:
        return [*self.fields, *(self.readonly_fields if obj else ())]

    def save_model(self, request: HttpRequest, obj: Topic, form: TopicForm, change: bool) -> None:
        save_topic(topic=obj)


@admin.register(Mirror)
class MirrorAdmin(SourceAdmin):
    """A mirror reads the server's folders or fetches from an address, so only `curbside mirror` can add one."""

    fields = ["location", "every_days", "progress", "report"]
    readonly_fields = ["location", "progress", "report"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
