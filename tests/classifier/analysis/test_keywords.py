"""Questions typed as into a search box."""

import pytest


@pytest.mark.parametrize(
    ("text", "given", "rival"),
    [
        ("oral vs iv abx pyelo", "oral abx", "iv"),
        ("po vs iv steroids asthma", "oral steroids", "iv"),
        ("im vs oral b12", "intramuscular b12", "oral"),
        ("iron oral vs iv anemia", "oral iron", "iv"),
        ("Is oral as good as IV iron in anemia?", "oral iron", "iv"),
        ("topical or oral antibiotics for acne", "topical antibiotics", "oral"),
    ],
)
def test_two_routes_of_one_drug_are_compared(analyse, slots, text, given, rival):
    question = analyse(text).questions[0]
    assert (slots(question)["intervention"], slots(question)["comparison"]) == ([given], [rival])
    assert [detail.text for detail in question.pico.intervention[0].narrowed_by] == given.split()[:1]


@pytest.mark.parametrize(
    "text", ["oral or vaginal thrush fluconazole", "Does oral or topical terbinafine cause liver injury?"]
)
def test_routes_that_are_only_listed_are_not_compared(analyse, text):
    frame = analyse(text).questions[0].pico
    assert frame.intervention
    assert not frame.comparison


@pytest.mark.parametrize(
    ("text", "is_meant"),
    [
        ("Does rifampicin reduce the effectiveness of the pill?", True),
        ("Does crushing nifedipine reduce the effectiveness of the pill?", False),
    ],
)
def test_the_pill_that_a_drug_weakens_is_the_contraceptive(analyse, text, is_meant):
    names = [term.name for term in analyse(text).questions[0].pico.subjects]
    assert ("Contraceptives, Oral" in names) is is_meant


@pytest.mark.parametrize("text", ["Primigravida with migraine. What can she take?", "elderly primigravida migraine"])
def test_a_primigravida_is_neither_a_treatment_nor_old(analyse, text):
    question = analyse(text)
    assert not question.questions[0].pico.intervention
    assert [one.group.value for one in question.patient.qualifiers] == ["pregnancy"]


def test_an_abbreviation_is_not_taken_for_a_misspelling(analyse):
    question = analyse("What is the treatment of ASTMA?")
    assert [(word.text, word.suggestions) for word in question.held_back] == [("ASTMA", ())]
    assert analyse("What is the treatment of astma?").questions[0].is_misspelt


@pytest.mark.parametrize(
    ("text", "detail"),
    [("Does prednisone help an exacerbation of asthma?", "exacerbation"), ("What treats a gout flare?", "flare")],
)
def test_a_flare_narrows_its_condition(analyse, text, detail):
    (problem,) = analyse(text).questions[0].pico.problem
    assert problem.concept_id
    assert [one.text for one in problem.narrowed_by] == [detail]
