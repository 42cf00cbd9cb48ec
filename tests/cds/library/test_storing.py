from itertools import permutations

import pytest
from msgspec.structs import replace

from cds.library import rows
from cds.library.actions import Stored, delete_citations, store_citations
from cds.library.models import Record, Unindexed
from cds.library.signals import standing_changed
from retrieval import publication_types as types
from retrieval.citation import Link, Standing
from tests.records import citation

pytestmark = pytest.mark.django_db

FULL = citation(5, "Full", "Text.", revised="2020-01-01", types=[types.REVIEW], authors=("Example A",))
RETRACTED = citation(5, "Full", "Text.", revised="2021-01-01", links=[("RetractionIn", "9")])
NOTICE = citation(9, "A notice", links=[("RetractionOf", "5")])


def store(*citations):
    return [store_citations(citations=[one]) for one in citations][-1]


def held(pmid=5):
    return rows.citations([str(pmid)])[str(pmid)]


@pytest.fixture
def announced():
    pmids_seen = []

    def receiver(pmids, **_):
        pmids_seen.extend(pmids)

    standing_changed.connect(receiver)
    yield pmids_seen
    standing_changed.disconnect(receiver)


def test_storing_twice_changes_nothing(announced):
    batch = [FULL, citation(6), citation(6, version=2), NOTICE]
    assert store_citations(citations=batch) == Stored(added=3)
    before = list(Record.objects.values()), Unindexed.objects.count()
    assert store_citations(citations=batch) == Stored(unchanged=3)
    assert (list(Record.objects.values()), Unindexed.objects.count()) == before
    assert announced == []


@pytest.mark.parametrize(
    "worse",
    [
        replace(FULL, title="Earlier", revised="2019-12-31"),
        replace(FULL, title="Exported on the same day", exported=True),
        citation(5, "Cut down", "Text.", year=None, journal=""),
        replace(FULL, title="No abstract", abstract=""),
        replace(FULL, title="A demo summary", revised="2030-01-01", demo=True),
    ],
    ids=lambda copy: copy.title,
)
@pytest.mark.parametrize("worse_first", [True, False])
def test_the_better_copy_stays_whichever_came_first(worse, worse_first):
    store(*([worse, FULL] if worse_first else [FULL, worse]))
    assert held() == FULL


@pytest.mark.parametrize("export_first", [True, False])
def test_an_export_can_supply_a_missing_abstract_and_takes_nothing_away(export_first):
    copies = [replace(FULL, abstract=""), citation(5, "Exported", FULL.abstract, exported=True)]
    store(*(reversed(copies) if export_first else copies))
    assert held() == FULL and store(*copies) == Stored(unchanged=1)


def test_the_highest_version_stays():
    store(citation(5, version=2), FULL)
    assert (Record.objects.count(), held().version) == (1, 2)


def test_of_two_equal_copies_the_later_stays():
    assert store(citation(5, "First"), citation(5, "Second")) == Stored(updated=1)
    assert held().title == "Second"


@pytest.mark.parametrize("silent", [FULL, replace(FULL, revised=""), replace(FULL, revised=RETRACTED.revised)])
@pytest.mark.parametrize("silent_first", [True, False])
def test_a_copy_that_is_no_later_cannot_lift_a_retraction(silent, silent_first):
    store(*([silent, RETRACTED] if silent_first else [RETRACTED, silent]))
    assert held().standing == Standing.RETRACTED


def test_a_poorer_copy_can_bring_news_of_a_retraction():
    store(FULL, citation(5, "Bare", types=[types.RETRACTED]))
    assert held() == replace(FULL, standing=Standing.RETRACTED)


def test_nlm_can_take_back_a_retraction_made_in_error():
    store(RETRACTED, replace(FULL, revised="2022-01-01"))
    assert held().standing == Standing.SOUND


@pytest.mark.parametrize("order", list(permutations([FULL, replace(FULL, revised="2022-01-01"), NOTICE])))
def test_a_notice_marks_its_paper_whichever_arrives_first(order):
    store(*order)
    assert (held().standing, held().links) == (Standing.RETRACTED, (Link("RetractionIn", "9"),))
    assert Record.objects.get(pmid=5).standing == "retracted"


@pytest.mark.parametrize(
    ("kind", "standing"),
    [("ErratumFor", "corrected"), ("ExpressionOfConcernFor", "concern"), ("CommentOn", "sound")],
)
def test_lesser_notices_do_not_retract(kind, standing):
    store(FULL, citation(9, links=[(kind, "5")]))
    assert held().standing == standing


def test_changes_of_standing_and_deletions_are_announced(announced):
    store(FULL, citation(6), citation(7), citation(7, "Retitled"), NOTICE)
    assert delete_citations(pmids=["6", "404", "x"]) == 1
    assert announced == ["5", "6"]


def test_a_change_is_undone_if_its_announcement_fails():
    def fail(**_):
        raise RuntimeError

    store(FULL)
    standing_changed.connect(fail)
    with pytest.raises(RuntimeError):
        store(NOTICE)
    standing_changed.disconnect(fail)
    assert (held(), Record.objects.count(), Unindexed.objects.count()) == (FULL, 1, 1)


def test_only_a_record_from_pubmed_counts_as_checked():
    store(FULL, citation(6))
    store_citations(citations=[FULL], checked=True)
    assert list(Record.objects.exclude(checked_at=None).values_list("pmid", flat=True)) == [5]


def test_text_in_place_of_a_pmid_finds_nothing():
    store(FULL)
    assert rows.citations(["5) OR (1=1", "²", "", "9" * 40]) == {}
