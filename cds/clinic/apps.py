from typing import Any

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from cds.library.signals import standing_changed


class ClinicConfig(AppConfig):
    name = "cds.clinic"
    verbose_name = _("Health record")

    def ready(self) -> None:
        standing_changed.connect(_when_standing_changes)


def _when_standing_changes(*, pmids: list[str], **signal: Any) -> None:
    from cds.clinic.living.lapses import note_lapses

    note_lapses(pmids=pmids)
