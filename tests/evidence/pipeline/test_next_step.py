"""Searching and ranking once a first treatment has failed."""

import pytest

from evidence.tried import is_told_as_tried
from medtext.concept import Span
from tests.evidence.pipeline.papers import order, reasons, trial

QUESTION = "Migraine is not responding to sumatriptan. What next?"


@pytest.mark.parametrize(
    ("text", "was_tried"),
    [
        ("patients inadequately controlled with metformin", True),
        ("after failure of high-dose metformin", True),
        ("in those who responded poorly to oral metformin", True),
        ("the addition of glimepiride to metformin", True),
        ("metformin-refractory disease", True),
        ("metformin monotherapy had failed", True),
        ("metformin failed to lower weight", False),
        ("heart failure on metformin", False),
        ("despite its cost and risks, metformin helps", False),
        ("metformin lowered glucose in resistant disease", False),
    ],
)
def test_a_drug_is_told_as_tried_only_where_it_is_what_failed(text, was_tried):
    start = text.index("metformin")
    assert is_told_as_tried(text, Span(start, start + len("metformin"))) is was_tried


def test_a_study_after_the_same_failure_comes_first_and_one_of_a_first_treatment_last(library, find):
    after = trial(1, "naproxen", people="adults who responded poorly to sumatriptan")
    library.load(after, trial(2, "naproxen"), trial(3, "naproxen", people="untreated adults"))
    found = find(QUESTION)
    assert order(found) == [1, 2, 3]
    assert "after another treatment had failed" in reasons(found.ranked[0])
    assert "first treatment" in reasons(found.ranked[2])
    assert order(find("What is the best treatment for migraine?"))[0] != 1


def test_a_large_topic_is_searched_for_later_lines_and_never_for_the_drug(pubmed, find):
    pubmed.count_of = lambda term: 9000
    find(QUESTION, source="pubmed")
    assert len(pubmed.terms) == 4 and not any("sumatriptan" in term.lower() for term in pubmed.terms)
    assert sum('"second line"[tiab]' in term for term in pubmed.terms) == 2
    assert any("systematic[sb]" in term for term in pubmed.terms)


def test_an_allergy_is_no_failure(pubmed, find):
    pubmed.count_of = lambda term: 9000
    find("She is allergic to sumatriptan. What treats migraine?", source="pubmed")
    assert not any("refractory" in term for term in pubmed.terms)
