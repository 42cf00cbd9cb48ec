"""How staff's edits reach every process: each compares one stamp in the database with the one that it has loaded."""

from __future__ import annotations

import uuid
from collections.abc import Mapping
from functools import cached_property
from time import monotonic
from typing import TYPE_CHECKING

from django.db import transaction

from cds.curation.models import Edition, LocalTerm, TrainedModel

if TYPE_CHECKING:
    from evidence.policy import DrugWarning
    from retrieval.templates import Template

# Long enough that the steps of one question share a look at the stamp.
TRUSTED_SECONDS = 0.5


class Edits:
    """One edition. Each part is loaded when it is first wanted; with no stamp, nothing is."""

    def __init__(self, stamp: uuid.UUID | None, model_id: int | None) -> None:
        self.stamp, self.model_id = stamp, model_id

    def head(self) -> bytes | None:
        return head_of(self.model_id)

    @cached_property
    def local_terms(self) -> dict[str, str]:
        return dict(LocalTerm.objects.values_list("term", "concept_id")) if self.stamp else {}

    @cached_property
    def templates(self) -> Mapping[str, Template]:
        from cds.curation.knowledge.templates import site_templates
        from retrieval.templates import TEMPLATES

        return site_templates() if self.stamp else TEMPLATES

    @cached_property
    def drug_warnings(self) -> tuple[DrugWarning, ...]:
        from cds.curation.knowledge.warnings import site_warnings
        from evidence.compose.warnings import shipped_warnings

        return site_warnings() if self.stamp else shipped_warnings().warnings


_loaded = Edits(None, None)
_trusted_until = 0.0


def current_edits() -> Edits:
    global _loaded, _trusted_until
    if (now := monotonic()) >= _trusted_until:
        stamp, model_id = Edition.objects.values_list("stamp", "live_model_id").first() or (None, None)
        if stamp != _loaded.stamp:
            _loaded = Edits(stamp, model_id)
        _trusted_until = now + TRUSTED_SECONDS
    return _loaded


def look_again() -> None:
    global _trusted_until
    _trusted_until = 0.0


def publish_edits() -> Edition:
    """Call in the transaction that makes an edit. It also makes editors take turns."""
    edition, _ = Edition.objects.update_or_create(pk=1, defaults={"stamp": uuid.uuid4()})
    look_again()
    transaction.on_commit(look_again)
    return edition


def live_model_id() -> int | None:
    return Edition.objects.values_list("live_model_id", flat=True).first()


def head_of(model_id: int | None) -> bytes | None:
    head = TrainedModel.objects.filter(pk=model_id).values_list("head", flat=True).first() if model_id else None
    return bytes(head) if head else None
