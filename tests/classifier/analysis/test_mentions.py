"""A drug that is told of before an open question is not its answer."""

import pytest


def excluded(question):
    return [(one.term.text.lower(), one.reason.value) for one in question.patient.exclusions]


@pytest.mark.parametrize(
    "story",
    ["Sumatriptan and she don't get along.", "We steer around sumatriptan,", "Sumatriptan: never again."],
)
def test_a_drug_told_of_in_any_words_is_neither_searched_for_nor_suggested(analyse, story):
    question = analyse(f"{story} what is the best treatment for migraine?")
    assert [drug for drug, _ in excluded(question)] == ["sumatriptan"]
    assert question.questions[-1].pico.intervention == ()


@pytest.mark.parametrize(
    "text",
    [
        "She has tolerated sumatriptan before. What is the best treatment for migraine?",
        "I was thinking of using sumatriptan. What is the best treatment for migraine?",
        "She takes metformin. What is the best treatment for migraine?",
        "Does sumatriptan work? What is the best treatment for migraine?",
        "Sumatriptan is new to me. What is the best dose of it for migraine?",
        "He swallowed too much aspirin. What is the best treatment for nausea?",
        "Sumatriptan is new to me. Is naproxen good for migraine?",
    ],
)
def test_one_that_is_welcome_taken_asked_about_or_the_poison_is_not_excluded(analyse, text):
    assert excluded(analyse(text)) == []


def test_asking_what_to_add_says_that_the_drug_taken_is_not_enough(analyse):
    assert excluded(analyse("Type 2 diabetes on max metformin. What should I add?")) == [("metformin", "failed")]


def test_a_plain_thing_that_did_not_work_has_failed(analyse):
    assert excluded(analyse("Migraine: the gadget did not work, what next?")) == [("gadget", "failed")]
