"""Each thing that a question names goes in the slot that its sense calls for."""

import pytest

from classifier.question import SUBJECT_SLOTS


@pytest.fixture
def subjects(analyse, slots):
    def read(text, **corrections):
        filled = slots(analyse(text, **corrections).questions[0])
        return [", ".join(filled.get(slot, [])) for slot in SUBJECT_SLOTS]

    return read


@pytest.mark.parametrize(
    ("text", "frame"),
    [
        ("warts freeze or curette", ["warts", "cryotherapy", "curettage", ""]),
        ("when to operate for appendicitis", ["appendicitis", "surgery", "", ""]),
        ("should I drain or give antibiotics for cellulitis", ["cellulitis", "drainage", "antibiotics", ""]),
    ],
)
def test_a_verb_may_name_a_treatment(subjects, text, frame):
    assert subjects(text) == frame


@pytest.mark.parametrize(
    "text",
    [
        "Can I freeze amoxicillin?",
        "is it ok to freeze or refrigerate milk",
        "in Parkinson disease do they fall or freeze",
    ],
)
def test_a_verb_with_an_object_or_beside_no_treatment_names_none(subjects, text):
    assert "cryotherapy" not in " ".join(subjects(text))


@pytest.mark.parametrize(
    ("text", "frame"),
    [
        ("is diclofenac easier on the liver than naproxen", ["", "diclofenac", "naproxen", "liver"]),
        ("hydroxyzine or fexofenadine, which is less sedating", ["", "hydroxyzine", "fexofenadine", "sedating"]),
        ("is lisinopril better than first line for hypertension", ["hypertension", "lisinopril", "", ""]),
        ("which medications are effective for gout compared with placebo", ["gout", "", "placebo", ""]),
        ("warts on jaw best topical", ["warts on jaw", "", "", ""]),
        ("psoriasis on skin treatment", ["skin psoriasis", "", "", ""]),
        ("best test for H pylori on omeprazole", ["h pylori", "", "", ""]),
    ],
)
def test_what_is_not_given_is_no_treatment(subjects, text, frame):
    assert subjects(text) == frame


@pytest.mark.parametrize(
    ("text", "intervention"),
    [
        ("which pharmacologic agents help migraine", ""),
        ("do topical agents help knee osteoarthritis", ""),
        ("do prokinetic agents help nausea", "prokinetic"),
        ("do sleep medications cause dementia", "sleep medications"),
    ],
)
def test_a_word_for_any_remedy_is_never_required_by_itself(subjects, text, intervention):
    assert subjects(text)[1] == intervention


def test_a_drug_that_is_to_be_spared_is_not_the_treatment(analyse):
    (term,) = analyse("asthma steroid sparing agents").questions[0].pico.intervention
    assert (term.text, term.concept_id) == ("steroid sparing", None)


@pytest.mark.parametrize(
    ("text", "frame"),
    [
        ("hyponatremia from sertraline how common", ["", "sertraline", "", "hyponatremia"]),
        ("Does treatment of depression with sertraline cause adverse effects?", ["depression", "sertraline", "", ""]),
    ],
)
def test_a_condition_that_is_blamed_on_a_drug_is_its_outcome(subjects, text, frame):
    assert subjects(text, types={0: "2.1.3.1"}) == frame


@pytest.mark.parametrize(
    ("text", "name", "details"),
    [
        ("diabetic tremor treatment", "Tremor", ["diabetic"]),
        ("prednisone induced hypertension amlodipine", "Hypertension", ["prednisone"]),
        ("what to do for persistent bleeding", "Hemorrhage", []),
    ],
)
def test_a_condition_heads_the_words_that_give_its_kind(analyse, text, name, details):
    (term,) = analyse(text).questions[0].pico.problem
    assert (term.name, [detail.text for detail in term.narrowed_by]) == (name, details)


def test_what_is_counted_or_prevented_is_the_outcome(subjects):
    assert subjects("retear rate after splenectomy")[3] == "retear"
    assert subjects("does warfarin prevent stroke in patients with heart failure")[::3] == ["heart failure", "stroke"]


def test_of_problems_joined_by_or_any_will_do(analyse):
    frame = analyse("does naproxen help migraine, gout or back pain").questions[0].pico
    assert len(frame.problem) == 3 and frame.either_problem


def test_an_injured_part_is_the_problem_and_no_part_of_the_treatment(subjects):
    assert subjects("swollen knee ultrasound")[:2] == ["swollen knee", "ultrasound"]


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("statin induced muscle cramps quinine", "therapy"),
        ("uti with sulfa allergy what abx", "therapy"),
        ("antipsychotic tremor, does sertraline cause it too", "harm"),
    ],
)
def test_another_drugs_harm_does_not_make_a_question_one_of_harm(analyse, text, task):
    assert analyse(text).questions[0].task == task


def test_spasticity_is_a_problem_though_mesh_lacks_the_bare_word(subjects):
    assert subjects("Spasticity in multiple sclerosis treatment")[:2] == ["spasticity, multiple sclerosis", ""]
