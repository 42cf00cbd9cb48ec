"""Whether one thing causes another."""

import pytest


@pytest.mark.parametrize(
    ("text", "cause", "effect"),
    [
        ("Woman with cough. Can lisinopril cause cough?", "lisinopril", "cough"),
        ("Woman with back pain. Could the splenectomy have caused her back pain?", "splenectomy", "back pain"),
        ("What is a floating kidney? Can it cause back pain?", "floating kidney", "back pain"),
    ],
)
def test_the_effect_is_the_outcome(analyse, slots, text, cause, effect):
    assert slots(analyse(text).questions[-1]) == {"intervention": [cause], "outcome": [effect]}


def test_a_treatment_that_is_blamed_is_not_taken_for_the_cure(analyse):
    question = analyse(
        "74 yo male with a pericardial effusion. can radiation therapy cause a delayed pericardial effusion?"
    )
    assert question.types[0].code == "2.1.3.1"


def test_a_sign_stays_in_the_question_that_calls_it_it(analyse, slots):
    question = analyse(
        "What is the significance of distant heart sounds? Can it be a sign of heart failure?"
    ).questions[1]
    assert slots(question)["problem"] == ["distant heart sounds", "heart failure"]
    assert not question.pico.either_problem


def test_what_a_treatment_is_hoped_to_relieve_stays_the_problem(analyse, slots):
    question = analyse("Man with gout. Does allopurinol lead to remission of gout?").questions[0]
    assert slots(question)["problem"] == ["gout"]


@pytest.mark.parametrize(
    ("text", "population"),
    [
        ("Patient with atrial fibrillation. What prevents stroke?", ["atrial fibrillation"]),
        ("Patient with gout. What is the best drug for hypertension?", ["gout"]),
        ("Patient whose brother has atrial fibrillation. What prevents stroke?", []),
        ("Patient with gout, asthma and migraine. What prevents stroke?", []),
    ],
)
def test_the_one_condition_told_of_says_in_whom_to_treat(analyse, slots, text, population):
    assert slots(analyse(text).questions[0]).get("population", []) == population


@pytest.mark.parametrize(
    "text",
    ["Does finasteride help men with BPH avoid surgery?", "does finasteride keep men with BPH from needing surgery"],
)
def test_a_procedure_that_a_treatment_may_spare_is_the_outcome(analyse, slots, text):
    filled = slots(analyse(text).questions[0])
    assert (filled["population"], filled["outcome"]) == (["men"], ["surgery"])
