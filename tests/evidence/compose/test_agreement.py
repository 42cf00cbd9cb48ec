"""When studies disagree, and what a grade may rest on."""

import pytest

from tests.evidence.compose.studies import kinds, review, study, trial

pytestmark = pytest.mark.usefixtures("every_sentence_passes")

OPTIONS = "2.1.2.1"


@pytest.fixture
def disagree(answer):
    def disagree(benefit, null):
        studies = trial(1, "sertraline", "depression", benefit), trial(2, "sertraline", "depression", null)
        part = answer("Does sertraline help depression?", *studies, code=OPTIONS).parts[0]
        return "disagreement" in kinds(part.notices) or "Studies disagree" in [str(row.direction) for row in part.rows]

    return disagree


@pytest.mark.parametrize(
    ("null", "expected"),
    [
        ("Sertraline did not reduce the symptoms of depression.", True),
        ("Sertraline did not reduce hospital admissions for depression.", False),
        ("Sertraline did not reduce the symptoms of depression more at either of two doses.", False),
    ],
)
def test_studies_disagree_only_on_one_outcome_and_comparison(disagree, null, expected):
    assert disagree("Sertraline reduced the symptoms of depression.", null) is expected


@pytest.mark.parametrize(("drug", "expected"), [("ibuprofen", True), ("naproxen", False)])
def test_two_drugs_of_a_class_do_not_disagree(answer, drug, expected):
    studies = (
        trial(1, "ibuprofen", "migraine"),
        trial(2, drug, "migraine", f"{drug.capitalize()} is not effective for migraine."),
    )
    part = answer("Are NSAIDs effective for migraine?", *studies, code=OPTIONS).parts[0]
    assert ("disagreement" in kinds(part.notices)) is expected


def test_neither_side_of_a_disagreement_gets_an_a(answer):
    null = "Aspirin did not reduce stroke and was as safe as placebo."
    studies = (
        trial(1, "aspirin", "stroke", "Aspirin reduced stroke.", size=5000),
        trial(2, "aspirin", "stroke", null, size=5000),
    )
    part = answer("Does aspirin prevent stroke?", *studies, code=OPTIONS).parts[0]
    assert "disagreement" in kinds(part.notices)
    assert {quote.grade.letter for quote in part.bottom_line if quote.grade} == {"B"}


def test_a_tie_between_two_kinds_of_it_is_on_no_side(answer):
    def is_placed(null):
        methods = "We randomly assigned 500 adults in a blinded trial."
        title = "Sertraline in depression: a randomized trial."
        record = study(title, "All were followed.", f"We found no evidence of {null}.", methods)
        return bool(answer("Is sertraline effective for depression?", record, code=OPTIONS).parts[0].stances)

    assert is_placed("benefit from sertraline in depression")
    assert not is_placed("a difference in efficacy for depression between sertraline and its generic")


def test_a_combination_borrows_no_grade_from_trials_of_one_part(answer):
    both = trial(1, "aspirin plus caffeine", "migraine")
    alone = [trial(pmid, "aspirin", "migraine") for pmid in (2, 3)]
    rows = answer("What treats migraine?", both, *alone, code=OPTIONS).parts[0].rows
    assert {row.name: row.quote.grade.letter for row in rows}["Aspirin + caffeine"] == "B"


def test_a_review_that_calls_its_evidence_unconvincing_gives_no_a(answer):
    def grades(conclusion):
        part = answer("Does ginkgo help dementia?", review(1, "ginkgo", "dementia", conclusion), code=OPTIONS).parts[0]
        return {quote.grade.letter for quote in part.bottom_line if quote.grade}

    praise = "Ginkgo improved cognition in dementia."
    doubt = "The evidence that ginkgo has any lasting and predictable benefit for people with dementia is unconvincing."
    assert grades(praise) == {"A"}
    assert grades(f"{praise} {doubt}") == {"B"}
