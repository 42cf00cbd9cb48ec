from math import log2

import pytest

from evidence.evaluation import evaluate, p_value


def test_measures_follow_the_order_and_an_unanswered_question_scores_nothing():
    result = evaluate({"a": ["9", "1"], "b": []}, {"a": {"1": 1}, "b": {"2": 1}})
    assert result.by_question["MRR"] == {"a": 0.5, "b": 0}
    assert result.mean() == pytest.approx(1 / log2(3) / 2)


def test_bpref_can_count_unjudged_records_against_a_ranking():
    run, judgments = {"a": ["9", "1"]}, {"a": {"1": 1}}
    assert evaluate(run, judgments).mean("bpref") == 1
    assert evaluate(run, judgments, unjudged_are_irrelevant=True).mean("bpref") == 0


def test_a_steady_gain_is_significant_and_no_change_is_not():
    judgments = {str(question): {"1": 1} for question in range(12)}
    better, worse = (evaluate(dict.fromkeys(judgments, pmids), judgments) for pmids in (["1"], ["9", "1"]))
    assert p_value(better, worse) < 0.01
    assert p_value(better, better) == 1
