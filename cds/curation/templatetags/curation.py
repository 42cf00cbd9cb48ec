from typing import Any

from django import template
from django.contrib.auth.models import User
from django.db.models import Model

from cds.curation.screens import PURPOSES, Screen, screens_for
from classifier.taxonomy import TAXONOMY, ElyType

register = template.Library()


@register.simple_tag
def curation_screens(user: User) -> list[Screen]:
    return screens_for(user)


@register.simple_tag
def waiting_for_review(user: User) -> int:
    from cds.curation.reclassify.queue import queue_for

    return queue_for(user).count()


@register.simple_tag
def ely_types() -> list[ElyType]:
    return list(TAXONOMY.values())


@register.inclusion_tag("curation/type.html")
def ely_type(code: str) -> dict[str, Any]:
    return {"type": TAXONOMY.get(code)}


@register.filter
def percent(share: float | None) -> str:
    return "" if share is None else f"{share:.0%}"


@register.filter
def purpose(model: type[Model]) -> str:
    return PURPOSES.get(model._meta.label_lower, "")


@register.filter
def spaced(name: str) -> str:
    return name.replace("_", " ")


@register.filter
def wording(code: str) -> str:
    return TAXONOMY[code].wording
