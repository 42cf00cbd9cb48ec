from itertools import product

import pytest
from msgspec.structs import replace

from evidence.pipeline import LEADERS
from retrieval.citation import Standing
from tests.evidence.pipeline.papers import answers, order, trial

QUESTION = "Does sumatriptan help migraine in pregnancy?"
TRIALS = "random*[tiab]"


@pytest.mark.parametrize("count", [0, 5, 50, 200, 100_000])
def test_every_query_starts_from_the_problem_and_the_budget_holds(pubmed, library, find, count):
    pubmed.records = [trial(pmid) for pmid in range(1, min(count, 400) + 1)]
    pubmed.count_of = lambda term: count
    found = find(QUESTION, source="pubmed")
    assert len(pubmed.terms) + len(pubmed.fetches) <= 5
    assert sum(map(len, pubmed.fetches)) <= 150 and len(library.read) <= LEADERS
    assert all(term.lstrip("(").startswith('"Migraine Disorders') for term in pubmed.terms)
    assert count < 30 or any("systematic[sb]" in term for term in pubmed.terms)
    assert {search.query: search.count for search in found.searches} == dict.fromkeys(pubmed.terms, count)


@pytest.mark.parametrize("text", [QUESTION, "Does sumatriptan help migraine?", "What helps migraine in older women?"])
@pytest.mark.parametrize("code", ["2.2.1.1", "3.1.1.1"])
def test_no_run_of_counts_breaks_the_budget_or_leaves_reviews_and_recent_work_unsought(pubmed, find, text, code):
    for counts in product([0, 20, 50, 200, 9000], [0, 20, 200]):
        pubmed.terms, pubmed.count_of = [], lambda term, counts=counts: counts[len(pubmed.terms) > 1]
        searches = find(text, code=code, source="pubmed").searches
        assert len(searches) <= 4
        if max(search.count for search in searches[:2]) > 80:
            assert "systematic[sb]" in " ".join(pubmed.terms) and "[dp]" in " ".join(pubmed.terms)


def test_a_small_topic_is_taken_whole_in_two_searches(pubmed, find):
    pubmed.count_of = lambda term: 3 if TRIALS in term else 60
    first, second = (search.query for search in find(QUESTION, source="pubmed").searches)
    assert TRIALS in first and "pregnan*" in first
    assert TRIALS not in second and "pregnan*" not in second and "sumatriptan" in second


def test_enough_hits_lose_the_filter_and_keep_the_qualifier(pubmed, find):
    pubmed.count_of = lambda term: 50
    _, second, reviews = (search.query for search in find(QUESTION, source="pubmed").searches)
    assert TRIALS not in second and "pregnan*" in second
    assert "systematic[sb]" in reviews and "pregnan*" not in reviews


def test_a_large_topic_is_searched_with_the_qualifier_and_no_filter_too(pubmed, find):
    pubmed.count_of = lambda term: 2 if "pregnan*" in term else 9000
    find(QUESTION, source="pubmed")
    assert any("pregnan*" in term and TRIALS not in term for term in pubmed.terms)


def test_the_last_resort_still_requires_the_problem_or_the_drug(pubmed, find):
    last = find(QUESTION, source="pubmed").searches[-1].query
    assert "migraine" in last and "sumatriptan" in last and "pregnan" not in last


def test_many_hits_are_narrowed_and_recent_work_is_searched_for(pubmed, find):
    pubmed.count_of = lambda term: 9000
    *_, recent, narrowed = (search.query for search in find(QUESTION, source="pubmed", before=2015).searches)
    assert "2010:2015[dp]" in recent
    assert '"migraine"[ti]' in narrowed and "/therapy" in narrowed and "1800:2015[dp]" in narrowed


@pytest.mark.parametrize(("modified", "searches_with_it"), [(12, 1), (500, 3)])
def test_a_large_topic_is_narrowed_by_the_questions_other_words(pubmed, find, modified, searches_with_it):
    pubmed.count_of = lambda term: modified if "recurrent" in term else 9000
    first, *_ = find("What helps recurrent migraine?", source="pubmed").searches
    assert "recurrent" not in first.query and len(pubmed.terms) == 4
    assert sum("recurrent" in term for term in pubmed.terms) == searches_with_it


def test_recent_work_is_searched_for_when_the_last_loosening_overflows(pubmed, find):
    pubmed.count_of = lambda term: 2 if "pregnan*" in term else 9000
    assert any("[dp]" in search.query for search in find(QUESTION, source="pubmed").searches)


def test_only_clinical_terms_are_sent_and_an_allergy_is_not_one(pubmed, find):
    find('Mrs Rose of Boston is allergic to penicillin. How do I treat (her) "otitis media" OR NOT?', source="auto")
    sent = " ".join(pubmed.terms).lower()
    assert "otitis media" in sent
    assert not any(word in sent for word in ("rose", "boston", "penicillin", " not "))


@pytest.mark.parametrize("text", ["sumatriptan for migraine bud", "Does Zorblax help migraine?", "migraine spike"])
def test_a_word_that_could_be_a_name_is_in_no_request(pubmed, find, text):
    find(text, source="auto")
    sent = " ".join(pubmed.terms).lower()
    assert "migraine" in sent and not any(word in sent for word in ("bud", "zorblax", "spike"))


def test_a_question_with_no_clinical_term_sends_nothing(pubmed, find):
    assert find("What should I do next?", source="pubmed").ranked == ()
    assert pubmed.terms == []


def test_a_term_that_pubmed_drops_does_not_make_other_papers_the_answer(pubmed, find):
    pubmed.records, pubmed.unknown = [trial(1, "budesonide", "asthma")], ("zorbafenib",)
    found = find("Does zorbafenib help asthma?", source="pubmed", confirmed=("zorbafenib",))
    assert found.not_found == ("zorbafenib",)
    assert answers(found) == []


def test_only_what_the_library_lacks_is_fetched_and_it_is_kept(pubmed, library, find):
    library.load(trial(1), trial(3))
    pubmed.records = [trial(1), trial(2)]
    assert set(order(find(QUESTION, source="pubmed"))) == {1, 2}
    assert set(order(find(QUESTION, source="auto"))) == {1, 2, 3}
    assert pubmed.fetches == [["2"]]


@pytest.mark.parametrize("source", ["auto", "pubmed"])
def test_an_old_copy_is_fetched_again_and_leaves_the_answer_if_retracted_since(pubmed, library, find, source):
    library.load(trial(1), trial(2))
    library.old, pubmed.records = {"1"}, [replace(trial(1), standing=Standing.RETRACTED), trial(2)]
    assert order(find(QUESTION, source=source)) == [2]
    assert pubmed.fetches == [["1"]]


def test_asking_again_reads_no_further_and_gives_the_same_order(pubmed, library, find):
    pubmed.records = [trial(pmid) for pmid in range(1, 51)]
    first, read = order(find(QUESTION, source="pubmed")), set(library.read)
    assert (order(find(QUESTION, source="pubmed")), set(library.read)) == (first, read)
    assert len(read) < 50


def test_the_library_answers_when_pubmed_is_down(pubmed, library, find):
    library.load(trial(1))
    pubmed.down = True
    found = find(QUESTION, source="auto")
    assert found.pubmed_failed and answers(found) == [1]
    assert {search.count for search in found.searches if search.source == "pubmed"} == {None}


def test_the_library_source_uses_no_network(pubmed, library, find):
    library.load(trial(1))
    assert not find(QUESTION).pubmed_failed
    assert pubmed.terms == []


def test_a_librarians_query_is_sent_as_written_and_alone(pubmed, library, find):
    library.load(trial(1))
    pubmed.records = [trial(2)]
    assert order(find(QUESTION, source="auto", pubmed_query="migrain*[ti] NOT aura")) == [2]
    assert pubmed.terms == ["migrain*[ti] NOT aura"]


def test_a_type_that_literature_cannot_answer_is_not_searched(pubmed, find):
    assert find("Can I be sued over migraine?", code="5.4.1.1", source="auto").searches == ()
    assert pubmed.terms == []
