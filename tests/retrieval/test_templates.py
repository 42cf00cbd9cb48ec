from itertools import combinations

import pytest
from msgspec.structs import replace

from classifier.question import AnswerType, Frame, MedicalType, Patient, SubQuestion, Task, Term, TypeGuess
from classifier.taxonomy import TAXONOMY
from medtext.errors import CurbsideError
from retrieval.plan import plan_search
from retrieval.templates import CONNECTIVES, TEMPLATES, View, check_template, is_elsewhere, view_for, word_frame

FRAME = Frame(problem=(Term("migraine"),), population=(Term("pregnancy"),))


def question(guesses, frame=FRAME):
    types = tuple(TypeGuess(*guess) for guess in guesses.items())
    return SubQuestion("", "", types, Task.THERAPY, AnswerType.LIST, MedicalType.TREATMENT, frame)


def worded(code, frame):
    return " ".join(f"[{piece.text}]" if piece.slot else piece.text for piece in word_frame(TEMPLATES[code], frame))


def test_every_type_has_a_sound_template():
    assert set(TEMPLATES) == set(TAXONOMY)
    for template in TEMPLATES.values():
        check_template(template)
        assert bool(template.pointer) == (template.view is View.ELSEWHERE)


def test_the_wording_follows_the_slots_that_are_filled():
    assert worded("2.1.2.1", FRAME) == "Drug of choice for [migraine] in [pregnancy]"
    with_drug = replace(FRAME, intervention=(Term("aspirin"),), population=())
    assert worded("2.1.2.1", with_drug) == "Effect of [aspirin] in [migraine]"
    assert worded("2.1.2.1", Frame()) == "Drug of choice for []"


@pytest.mark.parametrize(
    "edit", [{"wording": "Cause of {x}"}, {"filter": "x"}, {"designs": ("x",)}, {"loosening": ("problem",)}]
)
def test_an_edit_that_searching_could_not_follow_is_refused(edit):
    with pytest.raises(CurbsideError):
        check_template(replace(TEMPLATES["2.1.2.1"], **edit))


def test_a_doubtful_type_never_costs_the_search():
    doubtful = question({"5.4.1.1": 0.4, "2.2.1.1": 0.3})
    assert not is_elsewhere(doubtful, TEMPLATES) and view_for(doubtful, TEMPLATES) is View.OPTIONS
    assert is_elsewhere(question({"5.4.1.1": 0.7, "2.2.1.1": 0.1}), TEMPLATES)


def test_an_unsure_type_covers_the_likely_tasks():
    assert plan_search(question({"2.2.1.1": 0.4, "1.3.1.1": 0.3}), Patient(), TEMPLATES).filters == (
        "therapy",
        "diagnosis",
    )
    assert plan_search(question({"2.2.1.1": 0.9, "1.3.1.1": 0.05}), Patient(), TEMPLATES).filters == ("therapy",)


def test_loosening_follows_the_template_and_never_gives_up_the_problem():
    frame = replace(FRAME, intervention=(Term("aspirin"),), comparison=(Term("placebo"),))
    ladder = plan_search(question({"2.1.2.1": 1}, frame), Patient(), TEMPLATES).ladder()
    assert [[facet.terms[0].text for facet in rung.facets] for rung in ladder] == [
        ["migraine", "aspirin", "placebo", "pregnancy"],
        ["migraine", "aspirin", "pregnancy"],
        ["migraine", "aspirin"],
    ]


@pytest.mark.parametrize("code", TEMPLATES)
def test_every_filled_slot_is_worded_once_under_its_own_name(code):
    for count in range(len(CONNECTIVES)):
        for filled in combinations(CONNECTIVES, count + 1):
            pieces = word_frame(TEMPLATES[code], Frame(**{slot: (Term(slot),) for slot in filled}))
            shown = [(piece.slot, piece.text) for piece in pieces if piece.slot and piece.text]
            assert sorted(shown) == sorted(zip(filled, filled, strict=True))


@pytest.mark.parametrize(
    ("code", "slots", "wording"),
    [
        ("2.1.2.1", "aspirin/gout/pain", "Effect of [aspirin] on [pain] in [gout]"),
        ("2.1.2.2", "warfarin/flutter/stroke", "[warfarin] to prevent [stroke] in [flutter]"),
        ("2.1.3.3", "ibuprofen/asthma/", "Safety of [ibuprofen] in patients with [asthma]"),
        ("2.1.3.1", "sertraline/epilepsy/", "Adverse effects of [sertraline] in patients with [epilepsy]"),
        ("1.1.3.1", "troponin//embolism", "Link between [troponin] and [embolism]"),
    ],
)
def test_a_wording_claims_no_indication_or_cause_that_was_not_asked(code, slots, wording):
    intervention, problem, outcome = ((Term(text),) if text else () for text in slots.split("/"))
    assert worded(code, Frame(problem=problem, intervention=intervention, outcome=outcome)) == wording
