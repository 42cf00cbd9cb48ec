"""The models and the pipeline, loaded once per process. Each is imported on first use, so commands start fast."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    from classifier.analyser import Analyser
    from evidence.pipeline import Pipeline
    from evidence.policy import Policy
    from evidence.read import Reader
    from medtext.toolkit import Toolkit

WARM_UP = "In atrial fibrillation (AF), does aspirin prevent stroke?"


@cache
def toolkit() -> Toolkit:
    from medtext.toolkit import Toolkit

    return Toolkit(settings.CURBSIDE_MODELS)


@cache
def analyser() -> Analyser:
    from classifier.analyser import Analyser
    from classifier.ely import ElyClassifier

    return Analyser(toolkit(), ElyClassifier(toolkit()))


@cache
def reader() -> Reader:
    from evidence.read import Reader

    return Reader(toolkit())


def policy() -> Policy:
    from evidence.compose.warnings import shipped_warnings
    from evidence.policy import Policy

    return Policy(
        emergency_contact=settings.CURBSIDE_EMERGENCY_CONTACT,
        poison_contact=settings.CURBSIDE_POISON_CONTACT,
        trusted_journals=settings.CURBSIDE_TRUSTED_JOURNALS,
        drug_warnings=shipped_warnings().warnings,
    )


def pipeline() -> Pipeline:
    from cds.library.store import StoredLibrary
    from cds.pubmed import pubmed_client
    from evidence.pipeline import Pipeline
    from retrieval.templates import TEMPLATES

    pubmed = None if settings.CURBSIDE_PUBMED_OFF else pubmed_client(urgent=True)
    return Pipeline(toolkit(), reader(), StoredLibrary(), pubmed, policy(), TEMPLATES)


def warm() -> None:
    """Load every model now, so that the first question does not wait for them."""
    analyser().analyse(WARM_UP)
    reader().read_text(WARM_UP)
    pipeline()
