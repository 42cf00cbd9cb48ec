from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from cds.curation.history import recent_changes
from cds.curation.knowledge.preview import preview_template
from cds.curation.knowledge.template_form import TemplateForm
from cds.curation.knowledge.templates import edit_template, site_templates
from cds.curation.models import Change
from cds.curation.screens import show, staff
from classifier.taxonomy import TAXONOMY
from medtext.errors import CurbsideError
from retrieval.templates import TEMPLATES, Template

EXAMPLE = "Is sumatriptan better than ibuprofen for migraine in pregnancy?"


@require_safe
def templates(request: HttpRequest) -> HttpResponse:
    rows = [(template, template != TEMPLATES[code]) for code, template in site_templates().items()]
    changes = recent_changes(Change.Kind.TEMPLATE)
    return show(request, "templates", title="Templates", within="templates", rows=rows, changes=changes)


@require_http_methods(["GET", "HEAD", "POST"])
def template(request: HttpRequest, code: str) -> HttpResponse:
    current = _current(code)
    form = TemplateForm(request.POST or None, current)
    if "reset" in request.POST or form.is_valid():
        edit_template(user=staff(request), template=TEMPLATES[code] if "reset" in request.POST else form.template)
        messages.success(request, f"{code} is back to its default." if "reset" in request.POST else f"Saved {code}.")
        return redirect("curation:template", code)
    return show(
        request,
        "template",
        title=f"Template {code}",
        within="templates",
        type=TAXONOMY[code],
        form=form,
        is_edited=current != TEMPLATES[code],
        example=request.POST.get("example", EXAMPLE),
    )


@require_POST
def preview(request: HttpRequest, code: str) -> HttpResponse:
    form = TemplateForm(request.POST, _current(code))
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        try:
            context["preview"] = preview_template(form.template, request.POST.get("example", ""))
        except CurbsideError as error:
            context["error"] = str(error)
    return render(request, "curation/template_preview.html", context)


def _current(code: str) -> Template:
    if code not in TEMPLATES:
        raise Http404
    return site_templates()[code]
