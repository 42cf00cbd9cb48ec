"""The words that are the point of a question stay in its frame, and the rest of the case stays out."""

import pytest

from classifier.shorthand import spelt_out
from retrieval.plan import plan_search
from retrieval.templates import TEMPLATES


@pytest.mark.parametrize(
    ("text", "slot", "term"),
    [
        ("What is the treatment for granular myringitis?", "problem", "granular myringitis"),
        ("How do you manage disordered proliferative endometrium?", "problem", "disordered proliferative endometrium"),
        ("Does a weighted blanket help migraine?", "intervention", "weighted blanket"),
        ("is foam rolling any good for back pain", "intervention", "foam rolling"),
    ],
)
def test_a_phrase_that_mesh_lacks_is_kept_whole(analyse, slots, text, slot, term):
    assert slots(analyse(text).questions[0])[slot] == [term]


@pytest.mark.parametrize("corrections", [{}, {"slots": {0: {"problem": "eosinophilic cellulitis"}}}])
def test_a_word_that_narrows_a_concept_is_required_and_given_up_last(analyse, corrections):
    question = analyse("What is the treatment of eosinophilic cellulitis in children?", **corrections)
    (term,) = question.questions[0].pico.problem
    assert (term.text, term.name) == ("eosinophilic cellulitis", "Cellulitis")
    ladder = plan_search(question.questions[0], question.patient, TEMPLATES).ladder()
    assert [[facet.terms[0].text for facet in rung.facets[1:]] for rung in ladder] == [
        ["eosinophilic", "child"],
        ["eosinophilic"],
        [],
    ]


def test_one_of_several_alternatives_imposes_no_detail(analyse):
    question = analyse("Does prednisone help gout or eosinophilic cellulitis?")
    plan = plan_search(question.questions[0], question.patient, TEMPLATES)
    assert [facet.slot for facet in plan.facets] == ["problem", "intervention"]


@pytest.mark.parametrize(
    ("text", "problem", "intervention"),
    [
        ("on lisinopril for htn, has gout, does colchicine help", ["gout"], ["colchicine"]),
        ("on warfarin for afib, can i give clarithro", [], ["warfarin", "clarithromycin"]),
        ("58F hx asthma, htn, dm2. 2 days of dysuria, no fever. cephalexin how long?", ["dysuria"], ["cephalexin"]),
    ],
)
def test_the_reason_for_a_current_medicine_and_old_conditions_are_background(
    analyse, slots, text, problem, intervention
):
    found = slots(analyse(text).questions[0])
    assert (found.get("problem", []), found.get("intervention", [])) == (problem, intervention)
    assert "modifiers" not in found


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("4 yr old wets the bed every nite", "4 yr old bedwetting every night"),
        ("boy is wetting his bed", "boy is bedwetting"),
        ("doxy ppx after tick bite", "doxycycline prophylaxis after tick bite"),
        ("tylenol + cod dose", "tylenol codeine dose"),
        ("tylenol and cod liver oil", "tylenol and cod liver oil"),
        ("wound is wet. bed rest for cellulitis", "wound is wet. bed rest for cellulitis"),
    ],
)
def test_clipped_words_and_lay_phrases_are_spelt_out(toolkit, typed, meant):
    assert spelt_out(typed, toolkit.vocabulary).text == meant


def test_a_poisoning_is_not_a_question_of_dose(analyse):
    assert not analyse("my toddler ate 10 iron tablets").types[0].code.startswith("2.1.1.")
