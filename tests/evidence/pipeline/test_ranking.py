import pytest

from evidence.rank import RANKERS
from evidence.rank.weights import shipped_fusion, single_rankers
from medtext.errors import CurbsideError
from retrieval.index import IndexUnavailable
from retrieval.publication_types import CASE_REPORTS, PREPRINT, RANDOMIZED_TRIAL
from tests.evidence.pipeline.papers import answers, order, reasons, review, trial

QUESTION = "Does sumatriptan help migraine?"


def test_the_order_of_storing_changes_nothing_and_ties_go_by_pmid(new_library, find):
    papers = [trial(1), trial(2), trial(10), trial(4, drug="naproxen"), review(5, year=2001)]
    one, other = new_library("one"), new_library("other")
    one.load(*papers)
    for paper in [*reversed(papers), papers[2]]:
        other.load(paper)
    found = find(QUESTION, library=one)
    assert found.ranked == find(QUESTION, library=other).ranked
    assert [pmid for pmid in order(found) if pmid in (1, 2, 10)] == [10, 2, 1]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"year": 1990}, ""),
        ({"types": [CASE_REPORTS]}, "weak design"),
        ({"types": [RANDOMIZED_TRIAL, PREPRINT]}, "preprint"),
        ({"links": [("ExpressionOfConcernIn", "9")]}, "concern"),
    ],
)
def test_of_two_like_papers_the_older_weaker_or_doubted_one_is_second(library, find, fields, reason):
    library.load(trial(1), trial(2, **fields))
    found = find(QUESTION)
    assert answers(found) == [1, 2]
    assert reason in reasons(found.ranked[1])


def test_a_study_of_adults_falls_for_a_question_about_infants(library, find):
    library.load(trial(1, "amoxicillin", "otitis media", "infants"), trial(2, "amoxicillin", "otitis media"))
    found = find("Does amoxicillin help otitis media in infants?")
    assert answers(found) == [1, 2]
    assert "another age group" in reasons(found.ranked[1])


def test_a_treatment_that_the_question_rules_out_falls(library, find):
    library.load(trial(1, "azithromycin", "otitis media"), trial(2, "amoxicillin", "otitis media"))
    assert answers(find("She is allergic to penicillin. How should I treat otitis media?")) == [1, 2]
    library.load(trial(3, "acupuncture"), trial(4))
    assert answers(find("Which nondrug treatments help migraine?")) == [3, 4]


def test_a_newer_review_outranks_what_it_reviews_but_not_later_trials(library, find):
    library.load(trial(1, year=1995), review(2, year=2010), trial(3, year=2020))
    found = find(QUESTION)
    assert order(found).index(2) < order(found).index(1)
    assert [one.study.citation.pmid for one in found.ranked if one.superseded] == ["1"]


def test_reports_of_one_trial_and_versions_of_one_review_are_grouped(library, find):
    library.load(
        trial(1, trial_ids=("NCT01",)),
        trial(2, trial_ids=("NCT01",)),
        trial(3, trial_ids=("NCT02",)),
        review(9, year=2003, doi="10.1002/14651858.CD001234", trial_ids=("NCT01",)),
        review(8, year=2012, doi="10.1002/14651858.CD001234.pub2"),
    )
    grouped = {one.study.citation.pmid: one.other_reports for one in find(QUESTION).ranked}
    assert grouped == {"2": ("1",), "3": (), "8": ("9",)}


@pytest.mark.parametrize("ranker", RANKERS)
def test_each_ranker_works_alone_and_gives_reasons(library, find, ranker):
    library.load(trial(1, year=2021), trial(2, drug="naproxen"), trial(3, problem="asthma", year=2022))
    found = find(QUESTION, ranker=ranker)
    assert order(found)[0] == 1 and len(found.ranked) == 3
    assert all(one.why for one in found.ranked)


def test_reasons_come_only_from_the_signals_that_the_ranker_uses(library, find):
    library.load(trial(1), trial(2, drug="naproxen"))
    assert reasons(find(QUESTION, ranker="essie").ranked[0]) == "Its title names migraine, sumatriptan"
    assert "title" not in reasons(find(QUESTION, ranker="meaning").ranked[0])


def test_a_vague_reason_is_given_only_for_want_of_a_telling_one(library, find):
    library.load(trial(1), trial(2, drug="naproxen"))
    assert "meaning" not in reasons(find(QUESTION).ranked[0])
    assert reasons(find(QUESTION, ranker="meaning").ranked[0]) == "Close in meaning to the question"


def test_the_shipped_weights_keep_their_bounds():
    for name, least in single_rankers()["least"].items():
        assert shipped_fusion()[name] / least >= 1, name


def test_filters_by_year_design_age_and_journal(library, find):
    library.load(
        trial(1, year=2001, medline=True),
        review(2, year=2010, journal="Lancet"),
        trial(3, people="children", year=2020),
    )
    assert set(order(find(QUESTION, before=2010))) == {1, 2}
    assert set(order(find(QUESTION, since=2010))) == {2, 3}
    assert order(find(QUESTION, designs=("meta-analysis",))) == [2]
    assert order(find(QUESTION, age_group="child")) == [3]
    assert set(order(find(QUESTION, age_group="adult"))) == {1, 2}
    assert order(find(QUESTION, trusted=True)) == [1]
    assert order(find(QUESTION, trusted=True, journals=("lancet",))) == [2]


def test_unread_records_fill_a_long_list_but_only_leaders_are_read_for_a_short_one(library, find):
    library.load(trial(1), *(trial(pmid, drug="naproxen") for pmid in range(2, 131)), read=False)
    assert answers(find(QUESTION)) == [1]
    assert len(library.read) < 60
    assert len(find(QUESTION, limit=100).ranked) >= 100


def test_a_broken_index_is_not_the_same_as_finding_nothing(library, find):
    def fail(query, limit):
        raise IndexUnavailable("The index is down.")

    library.search = fail
    found = find(QUESTION)
    assert found.library_failed and [search.count for search in found.searches] == [None]


@pytest.mark.parametrize(
    "options",
    [{"ranker": "best"}, {"source": "web"}, {"limit": 0}, {"designs": ("x",)}, {"since": 2020, "before": 2010}],
)
def test_bad_options_are_refused(find, options):
    with pytest.raises(CurbsideError):
        find(QUESTION, **options)
