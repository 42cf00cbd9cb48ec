"""A site's drug warnings: the shipped list, with its staff's additions, edits and removals laid over it."""

import uuid
from datetime import datetime

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from django.utils.text import slugify

from cds.curation.edits import publish_edits
from cds.curation.history import record_change
from cds.curation.models import Change, WarningEdit
from evidence.compose.warnings import shipped_warnings
from evidence.policy import DrugWarning


class Entry(msgspec.Struct, frozen=True):
    key: str
    warning: DrugWarning  # of a removed entry, the shipped one
    state: str  # shipped, edited, removed or added
    edited_at: datetime | None = None


def entries() -> dict[str, Entry]:
    shipped = _shipped()
    found = {key: Entry(key, warning, "shipped") for key, warning in shipped.items()}
    for edit in WarningEdit.objects.order_by("id"):
        if edit.warning:
            state = "edited" if edit.key in shipped else "added"
            found[edit.key] = Entry(edit.key, msgspec.convert(edit.warning, DrugWarning), state, edit.edited_at)
        elif edit.key in shipped:
            found[edit.key] = Entry(edit.key, shipped[edit.key], "removed", edit.edited_at)
    return found


def site_warnings() -> tuple[DrugWarning, ...]:
    return tuple(entry.warning for entry in entries().values() if entry.state != "removed")


@transaction.atomic
def save_warning(*, user: User, warning: DrugWarning, key: str | None = None) -> None:
    """Edit the entry under `key`, or add one."""
    publish_edits()
    WarningEdit.objects.update_or_create(
        key=key or uuid.uuid4().hex, defaults={"warning": msgspec.to_builtins(warning)}
    )
    _record(user, "Edited" if key else "Added", warning)


@transaction.atomic
def remove_warning(*, user: User, entry: Entry) -> None:
    publish_edits()
    WarningEdit.objects.filter(key=entry.key).delete()
    if entry.key in _shipped():
        WarningEdit.objects.create(key=entry.key, warning=None)
    _record(user, "Removed", entry.warning)


@transaction.atomic
def restore_warning(*, user: User, entry: Entry) -> None:
    if shipped := _shipped().get(entry.key):
        publish_edits()
        WarningEdit.objects.filter(key=entry.key).delete()
        _record(user, "Restored", shipped)


def _shipped() -> dict[str, DrugWarning]:
    """The key leaves out the text, so that an edit still applies after an upgrade rewords the warning."""
    shipped: dict[str, DrugWarning] = {}
    for warning in shipped_warnings().warnings:
        key = slugify(f"{warning.drug} {warning.year}")
        shipped[slugify(f"{key} {' '.join(warning.only_for)}") if key in shipped else key] = warning
    return shipped


def _record(user: User, verb: str, warning: DrugWarning) -> None:
    scope = f", only for {'; '.join(warning.only_for)}" if warning.only_for else ""
    kind = "withdrawn" if warning.withdrawn else "warning"
    summary = f"{verb} {warning.drug} ({kind} {warning.year}{scope}): {warning.text}"
    record_change(user=user, kind=Change.Kind.WARNING, summary=summary)
