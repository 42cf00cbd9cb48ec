"""The models and the pipeline, loaded once per process and kept in step with what staff edit.

Each is imported on first use, so commands start fast.
"""

from __future__ import annotations

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    from collections.abc import Mapping

    from cds.curation.edits import Edits
    from classifier.analyser import Analyser
    from classifier.ely import ElyClassifier
    from evidence.pipeline import Pipeline
    from evidence.policy import Policy
    from evidence.read import Reader
    from medtext.toolkit import Toolkit
    from retrieval.templates import Template

WARM_UP = "In atrial fibrillation (AF), does aspirin prevent stroke?"
WARM_UP_ABSTRACT = (
    "We randomly assigned 400 adults with atrial fibrillation to aspirin or placebo. "
    "Aspirin reduced the risk of stroke (RR 0.8, 95% CI 0.7 to 0.9), but bleeding was more common. "
    "In conclusion, aspirin prevents stroke in atrial fibrillation."
)


@cache
def toolkit() -> Toolkit:
    """Without the site's own words: abstracts do not use them, and a stored reading must not depend on them."""
    from medtext.toolkit import Toolkit

    return Toolkit(settings.CURBSIDE_MODELS)


def local_toolkit() -> Toolkit:
    """For what is written at this site."""
    return _local_toolkit(_edits())


def ely_classifier() -> ElyClassifier:
    return _ely_classifier(_edits())


def analyser() -> Analyser:
    return _analyser(_edits())


@cache
def reader() -> Reader:
    from evidence.read import Reader

    return Reader(toolkit())


def policy() -> Policy:
    from evidence.policy import Policy

    return Policy(
        emergency_contact=settings.CURBSIDE_EMERGENCY_CONTACT,
        poison_contact=settings.CURBSIDE_POISON_CONTACT,
        trusted_journals=settings.CURBSIDE_TRUSTED_JOURNALS,
        drug_warnings=_edits().drug_warnings,
    )


def templates() -> Mapping[str, Template]:
    return _edits().templates


def pipeline(*, urgent: bool = True) -> Pipeline:
    from cds.library.store import StoredLibrary
    from cds.pubmed import pubmed_client
    from evidence.pipeline import Pipeline

    pubmed = None if settings.CURBSIDE_PUBMED_OFF else pubmed_client(urgent=urgent)
    return Pipeline(toolkit(), reader(), StoredLibrary(), pubmed, policy(), templates())


def warm() -> None:
    """Load every model now, so that the first question does not wait for them."""
    from cds.library.backend import search_index
    from retrieval.citation import Citation

    pipeline().rehearse(analyser().analyse(WARM_UP), Citation("1", WARM_UP, WARM_UP_ABSTRACT))
    search_index()


def _edits() -> Edits:
    from cds.curation.edits import current_edits

    return current_edits()


@lru_cache(maxsize=1)
def _analyser(edits: Edits) -> Analyser:
    from classifier.analyser import Analyser

    return Analyser(_local_toolkit(edits), _ely_classifier(edits))


@lru_cache(maxsize=1)
def _local_toolkit(edits: Edits) -> Toolkit:
    from cds.curation.knowledge.local_toolkit import LocalToolkit

    return LocalToolkit(toolkit(), edits.local_terms) if edits.local_terms else toolkit()


@lru_cache(maxsize=1)
def _ely_classifier(edits: Edits) -> ElyClassifier:
    from classifier.ely import ElyClassifier

    return ElyClassifier(toolkit(), edits.head())
