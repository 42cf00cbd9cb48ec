from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST

from cds import engine
from cds.curation.history import recent_changes
from cds.curation.knowledge.terms import add_term, concept_named, remove_term
from cds.curation.models import Change, LocalTerm
from cds.curation.screens import show, staff
from medtext.errors import CurbsideError


class TermForm(forms.Form):
    term = forms.CharField(max_length=80, label="What people here type", help_text="Abbreviations in capitals.")
    meaning = forms.CharField(max_length=200, label="What it means", help_text="A name that MeSH knows, or its id.")


@require_http_methods(["GET", "HEAD", "POST"])
def terms(request: HttpRequest) -> HttpResponse:
    form = TermForm(request.POST or None, label_suffix="")
    if form.is_valid():
        term = " ".join(form.cleaned_data["term"].split())
        try:
            before = engine.local_toolkit().find_concepts(term)
            concept = concept_named(form.cleaned_data["meaning"])
            add_term(user=staff(request), term=term, concept=concept)
        except CurbsideError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"“{term}” now means {concept.name}.")
            if others := [mention.name for mention in before if mention.id != concept.id]:
                messages.warning(request, f"Until now it was read as {' and '.join(others)}.")
            return redirect("curation:terms")
    rows, changes = LocalTerm.objects.order_by("key"), recent_changes(Change.Kind.TERM)
    return show(request, "terms", title="Local terms", within="terms", form=form, rows=rows, changes=changes)


@require_POST
def remove(request: HttpRequest, term_id: int) -> HttpResponse:
    term = get_object_or_404(LocalTerm, id=term_id)
    remove_term(user=staff(request), term=term)
    messages.success(request, f"Removed “{term.term}”.")
    return redirect("curation:terms")
