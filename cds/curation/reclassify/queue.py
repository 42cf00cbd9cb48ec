"""Which question is most worth a person's time."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Subquery, When

from cds.answers.models import TypeSuggestion
from cds.curation.models import Change, Sample
from cds.curation.reclassify.samples import samples
from cds.curation.reclassify.standing import labels_in_force

UNSURE_BELOW = 0.5
DISPUTES_FROM = 0.7

# In the order of the queue.
REASONS = {
    "corrected": "Corrected by a user",
    "disagreed": "To settle",
    "unhelpful": "Marked not helpful",
    "unsure": "Model unsure",
    "disputed": "Model disputes the label",
    "rest": "Unlabelled",
}
SECOND = "second"
DISAGREED = Q(code="", labellers__gt=1)
DISPUTED = Q(confidence__gte=DISPUTES_FROM) & ~Q(code="") & ~Q(guess=F("code")) & ~Q(guess=F("overruled"))


def with_reasons(user: User) -> QuerySet[Any]:
    """Each question with `suggested`, a user's correction, and `reason`, its place in `REASONS` or None."""
    suggestions = TypeSuggestion.objects.filter(question=OuterRef("asked_id"), position=OuterRef("position"))
    unheard = suggestions.filter(suggested_at__gt=OuterRef("labelled_at")).exclude(chosen_type=OuterRef("code"))
    unlabelled = Q(labellers=0)
    tests = {
        "corrected": (unlabelled & Exists(suggestions)) | (~Q(code="") & Exists(unheard)),
        "disagreed": DISAGREED & ~_labelled_by(user),
        "unhelpful": unlabelled & Q(asked__helpful=False),
        "unsure": unlabelled & Q(confidence__lt=UNSURE_BELOW),
        "disputed": DISPUTED,
        "rest": unlabelled,
    }
    return samples().annotate(
        suggested=Subquery(suggestions.values("chosen_type")),
        reason=Case(*(When(tests[name], then=place) for place, name in enumerate(REASONS))),
    )


def queue_for(user: User, only: str = "") -> QuerySet[Sample]:
    """`only` is one of `REASONS`, or `SECOND` for what one other person has labelled."""
    if only == SECOND:
        # In the order of their hashes, so that a few second opinions are a fair sample.
        return samples().filter(~_labelled_by(user), labellers=1).order_by("fingerprint", "id")
    wanted = [place for place, name in enumerate(REASONS) if only in ("", name)]
    doubt = Case(When(code="", then=F("confidence")), default=1.0 - F("confidence"))
    return with_reasons(user).filter(Q(reason__in=wanted)).order_by("reason", doubt.asc(nulls_last=True), "id")


def queue_sizes(user: User) -> dict[str, int]:
    counts = dict(with_reasons(user).order_by().values_list("reason").annotate(Count("id")))
    return {name: counts.get(place, 0) for place, name in enumerate(REASONS)}


def _labelled_by(user: User) -> Exists:
    own = labels_in_force().filter(sample=OuterRef("id"), change__user=user)
    return Exists(own.exclude(change__kind=Change.Kind.IMPORT))
