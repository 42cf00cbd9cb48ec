"""A drug that is spoken against beside an open question is not its answer."""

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
        "She takes warfarin and has gout and asthma. What is the best treatment for migraine?",
        "She takes metformin. What is the best treatment for migraine?",
        "Does sumatriptan work? What is the best treatment for migraine?",
        "Sumatriptan is new to me. What is the best dose of it for migraine?",
        "He swallowed too much aspirin. What is the best treatment for nausea?",
        "Sumatriptan is new to me. Is naproxen good for migraine?",
    ],
)
def test_one_that_is_welcome_taken_asked_about_or_the_poison_is_not_excluded(analyse, text):
    assert excluded(analyse(text)) == []


@pytest.mark.parametrize(
    "text",
    [
        "What can I use for migraine? Sumatriptan was a disaster.",
        "Migraine. Sumatriptan wrecks his gut. What now?",
        "Sumatriptan wrecks his gut\nWhich drug for migraine",
        "Best treatment for migraine in a man who nearly stopped breathing on sumatriptan",
    ],
)
def test_the_remark_may_stand_anywhere_beside_the_question(analyse, text):
    assert excluded(analyse(text)) == [("sumatriptan", "mentioned")]


@pytest.mark.parametrize(
    "story",
    [
        "Sumatriptan is drawn up.",
        "Ran out of sumatriptan.",
        "I usually use sumatriptan.",
        "Sumatriptan versus naproxen,",
    ],
)
def test_a_remark_that_says_nothing_against_a_drug_does_not_rule_it_out(analyse, story):
    assert excluded(analyse(f"{story} what is the best treatment for migraine?")) == []


def test_a_drug_whose_harm_is_the_problem_stays_in_the_question(analyse):
    assert excluded(analyse("Sumatriptan gave her terrible nausea. What is the best treatment?")) == []


@pytest.mark.parametrize(
    ("story", "left"),
    [("Sumatriptan was a disaster.", []), ("Allergic to sumatriptan.", [("sumatriptan", "allergy")])],
)
def test_typing_a_drug_into_a_slot_undoes_a_guess_and_never_an_allergy(analyse, story, left):
    assert excluded(analyse(f"{story} What treats migraine?", slots={0: {"intervention": "sumatriptan"}})) == left


@pytest.mark.parametrize(
    ("text", "failed"),
    [
        ("On warfarin for atrial fibrillation. Gout. What should I add for pain?", []),
        ("She takes metformin. What is second-line treatment for migraine?", []),
        ("Takes warfarin. Type 2 diabetes on metformin. What should I add?", ["metformin"]),
        ("Allergic to penicillin. On metformin for type 2 diabetes. What should I add?", ["metformin"]),
    ],
)
def test_only_what_is_taken_for_the_condition_asked_about_has_failed(analyse, text, failed):
    assert [drug for drug, reason in excluded(analyse(text)) if reason == "failed"] == failed


def test_asking_what_to_add_says_that_the_drug_taken_is_not_enough(analyse):
    assert excluded(analyse("Type 2 diabetes on max metformin. What should I add?")) == [("metformin", "failed")]


def test_a_plain_thing_that_did_not_work_has_failed(analyse):
    assert excluded(analyse("Migraine: the gadget did not work, what next?")) == [("gadget", "failed")]
