from django import forms
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from cds.curation.history import counted
from cds.curation.models import Sample
from cds.curation.reclassify.intake import catch_up
from cds.curation.reclassify.labelling import recode_samples
from cds.curation.reclassify.queue import DISAGREED, DISPUTED
from cds.curation.reclassify.samples import remove_samples, samples
from cds.curation.screens import go_back, page_of, posted_ids, show, staff
from classifier.taxonomy import TAXONOMY
from medtext.errors import CurbsideError

FILTER = "curation.filter"
STATES = {
    "unlabelled": ("Unlabelled", Q(labellers=0)),
    "labelled": ("Labelled", ~Q(code="")),
    "disputed": ("Disputed by the model", DISPUTED),
    "disagreed": ("Labellers disagree", DISAGREED),
    "cleared": ("Training data", Q(cleared=True) & ~Q(code="")),
    "annotated": ("Annotated", Q(spans__isnull=False)),
    "unhelpful": ("Marked not helpful", Q(asked__helpful=False)),
    "imported": ("Imported", Q(imported=True)),
    "asked": ("Asked here", Q(imported=False)),
}
TYPES = [("", "Any"), *((code, f"{code} {kind.wording}") for code, kind in TAXONOMY.items())]


class Filter(forms.Form):
    words = forms.CharField(required=False, max_length=200, widget=forms.SearchInput({"spellcheck": "false"}))
    state = forms.ChoiceField(required=False, choices=[("", "Any"), *((key, one[0]) for key, one in STATES.items())])
    code = forms.ChoiceField(required=False, choices=TYPES, label="Label")
    guess = forms.ChoiceField(required=False, choices=TYPES, label="Model's guess")


@require_http_methods(["GET", "HEAD", "POST"])
def questions(request: HttpRequest) -> HttpResponse:
    """The filter is posted and kept in the session, since words of a question must be in no address."""
    if request.method == "POST":
        form = Filter(request.POST)
        request.session[FILTER] = form.cleaned_data if form.is_valid() and "clear" not in request.POST else {}
        return redirect("curation:questions")
    catch_up()
    chosen = request.session.get(FILTER, {})
    page = page_of(request, _matching(chosen).order_by("-id"))
    form = Filter(initial=chosen, label_suffix="")
    return show(request, "questions", title="All questions", within="questions", form=form, page=page, chosen=chosen)


@require_POST
def bulk(request: HttpRequest) -> HttpResponse:
    ids = posted_ids(request)
    if "every" in request.POST:
        # The form carries its own filter and count: another tab, or new questions, must not widen what is changed.
        form = Filter(request.POST, prefix="shown")
        ids = list(_matching(form.cleaned_data).values_list("id", flat=True)) if form.is_valid() else []
        if request.POST["every"] != str(len(ids)):
            raise CurbsideError("The list has changed since you opened it. Nothing was done; look at it again.")
    if not ids:
        raise CurbsideError("Tick at least one question.")
    if "remove" in request.POST:
        messages.success(request, f"Removed {counted(remove_samples(user=staff(request), ids=ids), 'question')}.")
    else:
        change = recode_samples(user=staff(request), ids=ids, code=request.POST.get("code", ""))
        messages.success(request, f"Recoded {change.summary}. You can undo it in History.")
    return go_back(request)


def _matching(chosen: dict[str, str]) -> QuerySet[Sample]:
    tests = [Q(text__icontains=word) for word in chosen.get("words", "").split()]
    tests += [Q(**{field: chosen[field]}) for field in ("code", "guess") if chosen.get(field)]
    if chosen.get("state") in STATES:
        tests.append(STATES[chosen["state"]][1])
    return samples().filter(*tests)
