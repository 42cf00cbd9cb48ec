from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from cds.curation.reclassify.intake import assess_sample, catch_up
from cds.curation.reclassify.labelling import label_sample, undo_change, undoable_by
from cds.curation.reclassify.queue import REASONS, SECOND, queue_for, queue_sizes, with_reasons
from cds.curation.reclassify.standing import is_disagreed, labeller_name, standing_of
from cds.curation.screens import show, staff
from classifier.taxonomy import TAXONOMY
from medtext.errors import CurbsideError

SKIPPED = "curation.skipped"
MOST_SKIPPED = 500


@require_safe
def review(request: HttpRequest, sample_id: int | None = None) -> HttpResponse:
    """One question: the one named, or the next in the queue."""
    user, only = staff(request), _only(request)
    if sample_id is None:
        catch_up()
        waiting = queue_for(user, only).exclude(id__in=request.session.get(SKIPPED, []))
        sample_id = next((sample.id for sample in waiting[:1]), None)
    sizes = queue_sizes(user)
    tabs = [
        ("", "Queue", sum(sizes.values())),
        *((name, REASONS[name], size) for name, size in sizes.items() if size or name == only),
        (SECOND, "Second opinions", queue_for(user, SECOND).count()),
    ]
    context = {"tabs": tabs, "only": only, "last": undoable_by(user).first(), "skipped": request.session.get(SKIPPED)}
    if sample_id is not None:
        context |= _question(request, sample_id, is_second=only == SECOND)
    return show(request, "review", title="Review", within="review", **context)


@require_POST
def label(request: HttpRequest, sample_id: int) -> HttpResponse:
    code, blind = request.POST.get("code", ""), "blind" in request.POST
    change = label_sample(user=staff(request), sample_id=sample_id, code=code, blind=blind)
    request.session[SKIPPED] = [one for one in request.session.get(SKIPPED, []) if one != sample_id]
    if change.labels.filter(sample__code="").exists():
        messages.warning(request, f"Someone labelled question {sample_id} differently. A third person can settle it.")
    return _to_queue(request)


@require_POST
def skip(request: HttpRequest, sample_id: int | None = None) -> HttpResponse:
    """With no question, bring back those skipped."""
    request.session[SKIPPED] = [*request.session.get(SKIPPED, []), sample_id][-MOST_SKIPPED:] if sample_id else []
    return _to_queue(request)


@require_POST
def undo_last(request: HttpRequest) -> HttpResponse:
    if (last := undoable_by(staff(request)).first()) is None:
        raise CurbsideError("You have nothing to undo.")
    undo_change(user=staff(request), change_id=last.id)
    messages.success(request, f"Undone: {last.summary}.")
    ids = list(last.labels.values_list("sample_id", flat=True)[:2])
    return _to_queue(request, ids[0] if len(ids) == 1 else None)


def _question(request: HttpRequest, sample_id: int, *, is_second: bool) -> dict[str, object]:
    user = staff(request)
    sample = get_object_or_404(with_reasons(user), id=sample_id)
    assess_sample(sample=sample)
    labels, notes = standing_of([sample_id])[sample_id], vars(sample)
    shown = {} if is_second else labels
    # The keys 1 to 3 are always the model's guesses, so that the hand can learn them.
    choices = {code: {"probability": probability} for code, probability in sample.guesses}
    if notes["suggested"] and not is_second:
        choices.setdefault(notes["suggested"], {})["suggested"] = True
    for one in shown.values():
        choices.setdefault(one.code, {}).setdefault("labellers", []).append(labeller_name(one))
    return {
        "sample": sample,
        "reason": "" if notes["reason"] is None or is_second else list(REASONS.values())[notes["reason"]],
        "choices": [{"type": TAXONOMY[code], **choice} for code, choice in choices.items()],
        "blind": not shown,
        "needs_a_third": is_disagreed(sample) and user.pk in shown,
        "history": () if is_second else sample.labels.select_related("change").order_by("-id"),
    }


def _only(request: HttpRequest) -> str:
    only = request.GET.get("only", "")
    return only if only in (*REASONS, SECOND) else ""


def _to_queue(request: HttpRequest, sample_id: int | None = None) -> HttpResponse:
    query = {"only": only} if (only := _only(request)) else None
    return redirect(reverse("curation:review", args=[sample_id] if sample_id else [], query=query))
