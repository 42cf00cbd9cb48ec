"""Reading, as a spawned process runs it: this module is imported before Django is set up."""

import logging

import django
from django.apps import apps

from cds.turns import giving_way
from evidence.reading import Study
from retrieval.citation import Citation

logger = logging.getLogger(__name__)


def read_all(citations: list[Citation]) -> tuple[list[Study], list[str]]:
    """The studies, and the PMIDs on which the reader failed."""
    if not citations:
        return [], []
    if not apps.ready:
        django.setup()
    from cds import engine

    reader = engine.reader()
    reader.read(Citation("1", "A trial."))  # a missing model must fail the run, not be blamed on each record
    studies, unreadable = [], []
    for citation in giving_way(citations):
        try:
            studies.append(reader.read(citation))
        except MemoryError:
            raise
        except Exception:  # one odd record must not hold up all those behind it
            logger.exception("PMID %s could not be read", citation.pmid)
            unreadable.append(citation.pmid)
    return studies, unreadable
