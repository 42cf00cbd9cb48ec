from typing import Any

from django import template
from django.contrib.auth.models import User
from django.db.models import Model

from cds.curation.screens import LISTS, Screen, screens_for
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
    return "".join(purposes.get(model._meta.label_lower, "") for purposes in LISTS.values())


@register.filter
def under_headings(apps: list[dict[str, Any]]) -> list[tuple[str, list[dict[str, Any]]]]:
    """The admin's lists that this user may open."""
    allowed = {entry["model"]._meta.label_lower: entry for app in apps for entry in app["models"]}
    groups = ((heading, [allowed[name] for name in names if name in allowed]) for heading, names in LISTS.items())
    return [(heading, entries) for heading, entries in groups if entries]


@register.filter
def spaced(name: str) -> str:
    return name.replace("_", " ")


@register.filter
def wording(code: str) -> str:
    return TAXONOMY[code].wording
