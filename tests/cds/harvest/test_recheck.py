from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.utils import timezone

from cds.library.actions import index_pending, store_citations
from cds.library.models import Record
from cds.library.signals import standing_changed
from cds.library.store import StoredLibrary
from retrieval.query import Words
from tests.records import citation


@pytest.fixture
def pubmed(fake_pubmed):
    records = [citation(pmid, "Asthma.") for pmid in (1, 2, 3)]
    fake_pubmed.add(*records)
    store_citations(citations=records, checked=True)
    index_pending()
    return fake_pubmed


def searchable():
    return set(StoredLibrary().search(Words("asthma"), 10).pmids)


def test_a_retraction_is_caught_before_the_record_is_due_and_is_announced(pubmed, curbside):
    announced = []

    def receiver(pmids, **_):
        announced.extend(pmids)

    standing_changed.connect(receiver)
    pubmed.add(citation(2, "Asthma.", links=[("RetractionIn", "9")]), citation(8, links=[("RetractionIn", "9")]))
    curbside("recheck", "--defer")
    standing_changed.disconnect(receiver)
    assert (pubmed.fetched, announced, searchable()) == (["2"], ["2"], {"1", "3"})


def test_records_that_are_due_are_refreshed_or_deleted(pubmed, curbside, stored):
    Record.objects.filter(pmid__in=[1, 2]).update(checked_at=timezone.now() - timedelta(days=40))
    pubmed.add(citation(1, "Asthma.", links=[("ExpressionOfConcernIn", "9")]))
    del pubmed.records["2"]
    assert curbside("recheck", "--defer") == "2 records rechecked: 1 updated, 1 deleted.\n"
    assert (stored(standing="concern"), stored(), searchable()) == ({1}, {1, 3}, {"1", "3"})


@pytest.mark.parametrize("trouble", ["one record cannot be fetched", "the server has lost everything", "most are gone"])
def test_nothing_is_deleted_on_doubtful_evidence(pubmed, curbside, stored, trouble):
    if "everything" in trouble:
        pubmed.records.clear()
    elif "most" in trouble:
        del pubmed.records["1"], pubmed.records["2"]
    else:
        pubmed.unfetchable = {"2"}
    with pytest.raises(CommandError, match="They are kept"):
        curbside("recheck", "--all", "--defer")
    assert stored() == {1, 2, 3}
