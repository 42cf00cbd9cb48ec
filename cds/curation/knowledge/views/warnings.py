from datetime import date
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe
from msgspec.structs import asdict

from cds import engine
from cds.curation.history import recent_changes
from cds.curation.knowledge.terms import concept_named
from cds.curation.knowledge.warnings import entries, remove_warning, restore_warning, save_warning
from cds.curation.models import Change
from cds.curation.screens import show, staff
from evidence.compose.warnings import shipped_warnings
from evidence.policy import DrugWarning
from medtext.concept import DISORDERS
from medtext.errors import CurbsideError


class WarningForm(forms.Form):
    drug = forms.CharField(max_length=200, help_text="A drug or a class. A class covers all its members.")
    text = forms.CharField(
        max_length=400, label="Warning", widget=forms.Textarea({"rows": 3}), help_text="Shown wherever it is named."
    )
    year = forms.IntegerField(min_value=1900, help_text="Of the withdrawal, or of the first major warning.")
    withdrawn = forms.BooleanField(required=False, help_text="A withdrawn drug never leads an answer.")
    only_for = forms.CharField(
        required=False,
        max_length=600,
        help_text="Conditions, or other drugs taken, parted by semicolons. Leave it empty if it always applies.",
    )
    still_advised = forms.BooleanField(
        required=False, help_text="With care, for those conditions. Otherwise it never leads an answer about them."
    )
    not_for = forms.CharField(
        required=False, max_length=600, help_text="Conditions, or drugs of the class, that are exempt. Use semicolons."
    )
    systemic = forms.BooleanField(required=False, help_text="Creams, drops and shampoos are exempt.")

    def clean_drug(self) -> str:
        name = _known(self.cleaned_data["drug"])
        if concept_named(name).kind in DISORDERS:
            raise forms.ValidationError(
                f"“{name}” is a condition. Name the drug here, and the condition under Only for."
            )
        return name

    def clean_only_for(self) -> tuple[str, ...]:
        return _all_known(self.cleaned_data["only_for"])

    def clean_not_for(self) -> tuple[str, ...]:
        return _all_known(self.cleaned_data["not_for"])

    def clean_year(self) -> int:
        if self.cleaned_data["year"] > date.today().year + 1:
            raise forms.ValidationError("That year has not come yet.")
        return int(self.cleaned_data["year"])


@require_safe
def warnings(request: HttpRequest) -> HttpResponse:
    vocabulary = engine.toolkit().vocabulary
    found = sorted(entries().values(), key=lambda entry: (entry.state == "shipped", entry.warning.drug.lower()))
    return show(
        request,
        "warnings",
        title="Drug warnings",
        within="warnings",
        rows=[(entry, vocabulary.lookup(entry.warning.drug)) for entry in found],
        compiled=shipped_warnings().compiled,
        changes=recent_changes(Change.Kind.WARNING),
    )


@require_http_methods(["GET", "HEAD", "POST"])
def warning(request: HttpRequest, key: str | None = None) -> HttpResponse:
    user, entry = staff(request), entries().get(key or "")
    if key and not entry:
        raise Http404
    initial: dict[str, Any] = {"year": date.today().year}
    if entry:
        lists = {"only_for": "; ".join(entry.warning.only_for), "not_for": "; ".join(entry.warning.not_for)}
        initial = asdict(entry.warning) | lists
    form = WarningForm(request.POST or None, initial=initial, label_suffix="")
    if entry and "remove" in request.POST:
        remove_warning(user=user, entry=entry)
        messages.success(request, f"New answers will not carry this warning on {entry.warning.drug}.")
    elif entry and "restore" in request.POST:
        restore_warning(user=user, entry=entry)
        messages.success(request, f"The shipped warning on {entry.warning.drug} is back.")
    elif form.is_valid():
        saved = DrugWarning(**form.cleaned_data)
        save_warning(user=user, warning=saved, key=key)
        messages.success(request, f"New answers will flag {concept_named(saved.drug).name}.")
    else:
        title = f"Warning on {entry.warning.drug}" if entry else "Add a warning"
        return show(request, "warning", title=title, within="warnings", form=form, entry=entry)
    return redirect("curation:warnings")


def _all_known(names: str) -> tuple[str, ...]:
    return tuple(_known(name.strip()) for name in names.split(";") if name.strip())


def _known(name: str) -> str:
    """A name that answers can look up. A warning on any other would silently never be shown."""
    try:
        concept = concept_named(name)
    except CurbsideError as error:
        raise forms.ValidationError(str(error)) from error
    for choice in (name, concept.name):
        if engine.toolkit().vocabulary.lookup(choice) == concept:
            return choice
    raise forms.ValidationError(f"Type a name for {concept.name}, not its id.")
