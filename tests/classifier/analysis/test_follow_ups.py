"""A question that leans on the one before it."""

import pytest


@pytest.mark.parametrize(
    ("text", "frame"),
    [
        ("Does colchicine help gout? What dose?", {"problem": ["gout"], "intervention": ["colchicine"]}),
        ("Does colchicine help gout? How long should I treat?", {"problem": ["gout"], "intervention": ["colchicine"]}),
        ("Does colchicine help gout? What are the side effects?", {"intervention": ["colchicine"]}),
        ("Does colchicine help gout? What causes it?", {"problem": ["gout"]}),
        ("Does colchicine help gout? What else can I use?", {"problem": ["gout"]}),
        ("Does colchicine help gout? What is the best test for asthma?", {"problem": ["asthma"]}),
        ("Does smoking cause lung cancer? How do I screen for it?", {"problem": ["lung cancer"]}),
        ("Does amlodipine cause edema? How do I treat it?", {"problem": ["amlodipine-induced edema"]}),
    ],
)
def test_it_takes_over_only_what_it_asks_about(analyse, slots, text, frame):
    _, second = analyse(text).questions
    assert slots(second) == frame


@pytest.mark.parametrize(
    ("text", "standing_alone"),
    [
        ("Does amlodipine cause edema? How do I treat it?", "How do I treat amlodipine-induced edema?"),
        ("Is omeprazole safe in pregnancy? What about ibuprofen?", "Is ibuprofen safe in pregnancy?"),
        ("Does omeprazole cause pneumonia? What about dementia?", "Does omeprazole cause dementia?"),
        ("Does ultrasound detect appendicitis? How accurate is it?", "How accurate is ultrasound (appendicitis)?"),
        ("Does apixaban help atrial fibrillation? Is it safe in dialysis?", "Is apixaban safe in dialysis"),
    ],
)
def test_it_is_reworded_to_stand_alone(analyse, text, standing_alone):
    assert analyse(text).questions[1].text.startswith(standing_alone)


def test_a_harm_that_is_carried_over_still_needs_its_drug(analyse):
    (problem,) = analyse("Does amlodipine cause edema? How do I treat it?").questions[1].pico.problem
    assert (problem.name, [term.name for term in problem.narrowed_by]) == ("Edema", ["Amlodipine"])


@pytest.mark.parametrize(
    "text",
    [
        "Should I give antibiotics for otitis media? Or is it better to wait?",
        "Does acupuncture help migraine? Does it really work?",
        "Does lisinopril cause cough? How big is the risk?",
        "Does aspirin prevent stroke? By how much?",
        "Does omeprazole cause pneumonia? What about children?",
        "Does lisinopril cause cough, and how common is it?",
    ],
)
def test_the_same_question_again_gets_no_second_answer(analyse, text):
    (question,) = analyse(text).questions
    assert question.text == text


def test_no_condition_is_carried_over_a_new_case(analyse, slots):
    text = "Does colchicine help gout? My next patient has croup. Is it worth admitting him?"
    assert "gout" not in slots(analyse(text).questions[1]).get("problem", [])
