import pytest
from msgspec.structs import replace

from classifier.question import AnswerType, Frame, MedicalType, Patient, SubQuestion, Task, Term, TypeGuess
from classifier.taxonomy import TAXONOMY
from medtext.errors import CurbsideError
from retrieval.plan import plan_search
from retrieval.templates import TEMPLATES, View, check_template, is_elsewhere, view_for, word_frame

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
