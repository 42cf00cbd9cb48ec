"""Questions as they are put to a colleague: the verbs stay out of the terms, and the deciding words stay in."""

import pytest

from classifier.frame.tagger import Tag
from classifier.shorthand import spelt_out
from classifier.training.frame_labels import Label, Labelled
from classifier.training.frame_variants import other_forms
from medtext.concept import Span


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Does colchicine beat naproxen for gout?",
            {"problem": ["gout"], "intervention": ["colchicine"], "comparison": ["naproxen"]},
        ),
        ("Does amoxicillin shorten pneumonia?", {"problem": ["pneumonia"], "intervention": ["amoxicillin"]}),
        (
            "Does aspirin prevent stroke in older women?",
            {"problem": ["stroke"], "population": ["elderly"], "intervention": ["aspirin"]},
        ),
        ("How can I be sure it's not pneumonia?", {"problem": ["pneumonia"]}),
    ],
)
def test_only_what_is_asked_about_is_framed(analyse, slots, text, wanted):
    assert slots(analyse(text).questions[0]) == wanted


def test_a_condition_that_is_a_cause_keeps_its_concept(analyse):
    (cause,) = analyse("Does eosinophilic cellulitis cause stroke?").questions[0].pico.intervention
    assert (cause.name, [term.text for term in cause.narrowed_by]) == ("Cellulitis", ["eosinophilic"])


def test_a_word_that_changes_the_diagnosis_is_searched_for(analyse):
    (term,) = analyse("What causes painless edema?").questions[0].pico.problem
    assert [detail.text for detail in term.narrowed_by] == ["painless"]


def test_the_direction_of_a_result_is_shown_but_not_required(analyse):
    (term,) = analyse("What causes high TSH?").questions[0].pico.problem
    assert (term.text, term.narrowed_by) == ("high TSH", ())


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("high TSH with low free T4", "primary hypothyroidism"),
        ("low TSH and low T4", "central hypothyroidism"),
        ("Still's disease in a 6 year old", "juvenile arthritis in a 6 year old"),
        ("Still's disease in a 36 year old", "adult-onset Still's disease in a 36 year old"),
        ("Still's murmur", "Still's murmur"),
        ("help a pregnant smoker quit", "help a pregnant patient quit smoking"),
        ("help a smoker quit drinking", "help a smoker quit drinking"),
        ("hand, foot paresthesias", "hand paresthesias or foot paresthesias"),
        ("backpain, exerciseinduced", "back pain, exercise-induced"),
        ("hand, foot and mouth", "hand, foot and mouth"),
    ],
)
def test_what_a_doctor_leaves_unsaid_is_spelt_out(toolkit, typed, meant):
    assert spelt_out(typed, toolkit.vocabulary).text == meant


@pytest.mark.parametrize("text", ["Is there a drug for Wilson's?", "She has Wilson's. What is the treatment?"])
def test_a_bare_eponym_is_its_disease(analyse, text):
    assert [term.name for term in analyse(text).questions[0].pico.problem] == ["Hepatolenticular Degeneration"]


@pytest.mark.parametrize(
    "text", ["Wilson's gout is worse. Colchicine?", "Is her gout worse than Wilson's?", "The gout is Mrs Wilson's."]
)
def test_an_owner_is_no_disease(analyse, sendable, text):
    sent = sendable(analyse(text))
    assert "gout" in sent
    assert "wilson" not in sent
    assert "hepatolenticular" not in sent


def test_labels_carry_over_only_to_forms_that_hold_their_terms():
    labelled = Labelled("He has gout. What helps?", (Label(Tag.PROBLEM, (Span(7, 11),), True),), False)
    (form,) = other_forms(labelled, ["What helps gout?", "What helps arthritis?", labelled.text])
    assert form.labels[0].spans[0].of(form.text) == "gout"
