"""A term is found under the words that studies use for it."""

import pytest

from classifier.compounds import spellings
from classifier.question import Term
from classifier.shorthand import spelt_out
from classifier.wordings import MOST_WORDINGS, other_wordings


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("shockwave", "shock wave"),
        ("non healing ulcer", "nonhealing ulcer"),
        ("bed alarms", "enuresis alarm"),
        ("torn ACL", "rupture anterior cruciate ligament"),
        ("prokinetic", "metoclopramide"),
    ],
)
def test_a_term_that_mesh_lacks_is_sought_in_other_words_too(typed, written):
    first, *others = spellings(Term(typed))
    assert first == typed and written in others


@pytest.mark.parametrize("term", [Term("carpet"), Term("duct tape"), Term("kidney stone", "D007669", "Kidney Calculi")])
def test_a_dictionary_word_an_unlisted_phrase_and_a_concept_stay_as_they_are(term):
    assert spellings(term) == (term.text,)


def test_the_longest_listed_phrase_wins_and_the_wordings_are_few():
    assert other_wordings("tear duct") == ["nasolacrimal duct"]
    assert len(other_wordings("swollen leg clot")) == MOST_WORDINGS


def test_lay_words_find_their_concept_and_are_still_shown(analyse):
    (term,) = analyse("How do I treat a broken wrist?").questions[0].pico.problem
    assert (term.text, term.name) == ("broken wrist", "Wrist Fractures")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("post op nausea", "postoperative nausea"),
        ("social anxiety in teens", "social anxiety disorder in teens"),
        ("oral thrush", "oral candidiasis"),
        ("does the pill cause clots", "does the pill cause thrombosis"),
        ("passing clots with her periods", "passing clots with her periods"),
        ("blood clots", "blood clots"),
        ("rate vs rhythm control", "rate control vs rhythm control"),
        ("surgery vs PT", "surgery vs physical therapy"),
        ("INR or PT", "INR or PT"),
        ("lactulose vs peg", "lactulose vs polyethylene glycol"),
        ("lactulose by PEG tube", "lactulose by PEG tube"),
        ("FIT test vs colonoscopy", "fecal immunochemical test vs colonoscopy"),
        ("low T and fatigue", "hypogonadism and fatigue"),
        ("low T cells", "low T cells"),
        ("smoker who failed varenicline", "patient trying to quit smoking who failed varenicline"),
        ("smoker who coughs", "smoker who coughs"),
    ],
)
def test_ward_words_are_spelt_out_only_where_they_have_one_sense(toolkit, typed, meant):
    assert spelt_out(typed, toolkit.vocabulary).text == meant


@pytest.mark.parametrize("text", ["sturge weber treatment", "Sturge-Weber - does aspirin help?"])
def test_two_surnames_that_name_a_disease_are_that_disease(analyse, text):
    assert [term.name for term in analyse(text).questions[0].pico.problem] == ["Sturge-Weber Syndrome"]


def test_two_surnames_after_a_title_are_a_person(analyse, sendable):
    assert "sturge" not in sendable(analyse("Mrs Sturge Weber has gout. Does colchicine help?"))


def test_a_heading_made_of_two_conditions_is_sought_as_both(analyse):
    frame = analyse("what helps agitation in dementia").questions[0].pico
    assert [term.name for term in frame.problem] == ["Psychomotor Agitation", "Dementia"]
    assert not frame.either_problem
