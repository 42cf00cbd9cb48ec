import pytest


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Does smoking cause bladder cancer?", {"intervention": ["smoking"], "outcome": ["bladder cancer"]}),
        ("Is her cough due to lisinopril?", {"intervention": ["lisinopril"], "outcome": ["cough"]}),
        ("What causes gout?", {"problem": ["gout"]}),
        (
            "Colchicine or naproxen for gout?",
            {"problem": ["gout"], "intervention": ["colchicine"], "comparison": ["naproxen"]},
        ),
        ("Other than colchicine, what helps gout?", {"problem": ["gout"]}),
        (
            "Does aspirin prevent stroke in atrial fibrillation?",
            {"problem": ["atrial fibrillation"], "intervention": ["aspirin"], "outcome": ["stroke"]},
        ),
        ("Does aspirin prevent stroke?", {"problem": ["stroke"], "intervention": ["aspirin"]}),
        ("migraine pregnancy treatment", {"problem": ["migraine"], "population": ["pregnancy"]}),
        ("What is the best and most effective management of patients with asthma?", {"problem": ["asthma"]}),
        ("What are the side effects and dose of warfarin?", {"intervention": ["warfarin"]}),
        ("Cough with no fever: is amoxicillin needed?", {"problem": ["cough"], "intervention": ["amoxicillin"]}),
        ("What is the best treatment for CIN1?", {"problem": ["cin1"]}),
        ("What causes elevated TSH?", {"problem": ["elevated tsh"], "modifiers": ["elevated"]}),
        ("What is the treatment of acute migraine?", {"problem": ["migraine"], "modifiers": ["acute"]}),
        (
            "Which nonpharmacologic therapies help migraine?",
            {"problem": ["migraine"], "modifiers": ["nonpharmacologic"]},
        ),
        ("How do I treat a cough due to asthma?", {"problem": ["cough", "asthma"]}),
        ("Does ear candling help otitis media?", {"problem": ["otitis media"], "intervention": ["ear candling"]}),
        ("A man with hypertension and asthma presents with gout. What is the best treatment?", {"problem": ["gout"]}),
        ("He has hypertension. What is the dose of metformin?", {"intervention": ["metformin"]}),
        ("He has gout. Would colchicine help?", {"problem": ["gout"], "intervention": ["colchicine"]}),
    ],
)
def test_each_phrase_gets_its_role(analyse, slots, text, wanted):
    assert slots(analyse(text).questions[0]) == wanted


@pytest.mark.parametrize(
    ("text", "together"),
    [
        ("warfarin ibuprofen interaction", True),
        ("Can I give ibuprofen to a patient on warfarin?", True),
        ("She is on warfarin for atrial fibrillation. Can I give ibuprofen?", True),
        ("He has gout. Should I add colchicine or naproxen?", False),
        ("Is colchicine or naproxen effective for gout?", False),
        ("What is the role of colchicine and naproxen in gout?", False),
    ],
)
def test_drugs_are_all_required_only_when_they_are_given_together(analyse, text, together):
    frame = analyse(text).questions[0].pico
    assert len(frame.intervention + frame.comparison) == 2
    assert frame.together is together


def test_alternative_conditions_need_not_both_be_named(analyse):
    assert analyse("Does naproxen help gout or migraine?").questions[0].pico.either_problem
    assert not analyse("How do I distinguish gout from cellulitis?").questions[0].pico.either_problem


def test_a_question_about_a_case_is_about_one_of_its_conditions(analyse):
    frame = analyse("A man with asthma, gout and hypertension. Should I add colchicine?").questions[0].pico
    assert "gout" in [term.text for term in frame.problem]
    assert frame.either_problem or len(frame.problem) == 1


def test_other_conditions_and_drugs_are_context(analyse):
    patient = analyse("He has hypertension and takes lisinopril. Does colchicine help gout?").patient
    assert [term.text for term in patient.conditions] == ["hypertension"]
    assert [term.text for term in patient.drugs] == ["lisinopril"]


def test_an_abbreviation_takes_the_sense_that_the_text_defines(analyse):
    question = analyse("In mitral stenosis (MS), does warfarin help? Her MS is severe.")
    assert [term.name for term in question.questions[0].pico.problem] == ["Mitral Valve Stenosis"]


@pytest.mark.parametrize(
    ("text", "vague"),
    [
        ("What is this rash?", True),
        ("What is the dose?", True),
        ("How should I treat her?", True),
        ("Is this drug safe in pregnancy?", True),
        ("What is this itchy rash after amoxicillin?", False),
        ("She has gout. How should I treat her?", False),
        ("She takes warfarin. What is the dose?", False),
    ],
)
def test_a_question_about_something_undescribed_needs_detail(analyse, text, vague):
    assert analyse(text).questions[0].needs_detail is vague
