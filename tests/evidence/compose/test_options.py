"""Which sentence may stand for an option, and under what name."""

import pytest

from tests.evidence.compose.studies import review, study, trial

pytestmark = pytest.mark.usefixtures("every_sentence_passes")

NOTHING = "All were followed."


@pytest.fixture
def part(answer):
    return lambda question, *studies, code="2.1.2.1": answer(question, *studies, code=code).parts[0]


@pytest.fixture
def names(part):
    return lambda *asked, **options: [row.name for row in part(*asked, **options).rows]


@pytest.mark.parametrize(
    ("conclusion", "is_shown"),
    [
        ("Aspirin improved migraine.", True),
        ("Aspirin improved migraine on the primary and secondary endpoints.", True),
        ("Aspirin improved migraine on the secondary endpoints.", False),
    ],
)
def test_a_side_result_gives_no_row_and_no_side(part, conclusion, is_shown):
    found = part("Does aspirin help migraine?", trial(1, "aspirin", "migraine", conclusion, results=NOTHING))
    assert bool(found.rows) is bool(found.stances) is is_shown


@pytest.mark.parametrize(
    "conclusion",
    [
        "Among patients with severe aura, aspirin is effective for migraine.",
        "Two weeks of aspirin was not more effective for migraine than one week of aspirin.",
        "Aspirin is effective for migraine at $648 a cure.",
        "Patients treated with feverwort and aspirin had significantly less migraine.",
        "A regimen combining head massage and aspirin is effective for migraine.",
    ],
)
def test_a_subgroup_a_dose_arm_a_price_or_a_mixture_does_not_speak_for_a_drug(names, conclusion):
    assert "Aspirin" not in names("What treats migraine?", trial(1, "aspirin", "migraine", conclusion, results=NOTHING))


def test_a_question_that_wants_no_drug_gets_none(names):
    studies = *(trial(pmid, "acupuncture", "migraine") for pmid in range(1, 11)), trial(11, "aspirin", "migraine")
    assert names("What are the best nonpharmacologic therapies for migraine?", *studies) == ["Acupuncture"]


def test_a_clause_on_the_opposite_case_gives_no_row(names):
    conclusion = "Ibuprofen is effective for acute low back pain; acupuncture is effective for chronic low back pain."
    assert names("What treats chronic low back pain?", review(1, "treatments", "low back pain", conclusion)) == [
        "Acupuncture"
    ]


def test_what_prevents_attacks_does_not_treat_one(names):
    conclusion = "Aspirin is effective for migraine. Propranolol is an effective preventive drug for migraine."
    assert names("What treats acute migraine?", review(1, "treatments", "migraine", conclusion)) == ["Aspirin"]


def test_care_after_the_operation_does_not_treat_the_condition(names):
    def shown(title):
        record = study(title, NOTHING, "Ibuprofen is effective and reduced pain.")
        return names("What treats inguinal hernia?", record)

    assert shown("Ibuprofen for inguinal hernia: a randomized trial.") == ["Ibuprofen"]
    assert shown("Ibuprofen after inguinal hernia repair: a randomized trial.") == []


def test_a_benefit_in_patients_with_a_second_illness_has_no_tag(part):
    record = trial(1, "sertraline", "migraine complicated by depression", "Sertraline is effective for migraine.")
    assert [(row.name, row.direction) for row in part("What treats migraine?", record).rows] == [("Sertraline", None)]


def test_a_test_is_named_with_what_sets_it_apart_and_gets_no_other_tests_figures(names):
    def shown(results):
        record = study("Ultrasonography in appendicitis.", results)
        return names("How accurate is ultrasonography for appendicitis?", record, code="1.3.2.1")

    assert shown("Portable ultrasonography was done in all, and its sensitivity was 90%.") == [
        "Portable ultrasonography"
    ]
    assert shown("Sensitivity and specificity rates of palpation were 47% and 77%.") == []


def test_a_review_that_was_printed_twice_is_plotted_once(part):
    results = "Aspirin reduced the risk of recurrence (RR 0.50, 95% CI 0.30 to 0.80)."
    twice = [trial(pmid, "aspirin", "migraine", results=results) for pmid in (1, 2)]
    assert len(part("Does aspirin help migraine?", *twice).effects) == 1


@pytest.mark.parametrize(
    ("therapy", "short", "is_spelt_out"),
    [("cognitive therapy", "CT", True), ("cognitive behavior therapy", "CBT", False)],
)
def test_a_well_known_abbreviation_is_spelt_out_only_in_an_unusual_sense(part, therapy, short, is_spelt_out):
    methods = f"We randomly assigned 500 adults to {therapy} ({short}) or none."
    record = study("A trial in depression.", NOTHING, f"{short} is effective for depression.", methods)
    assert (short in part("What treats depression?", record).bottom_line[0].abbreviations) is is_spelt_out


@pytest.mark.parametrize(
    "conclusion",
    [
        "Aspirin is effective for migraine associated with sertraline.",
        "In migraine patients whose depression is well controlled with sertraline, aspirin is effective.",
    ],
)
def test_a_drug_that_the_patients_already_took_is_no_option(names, conclusion):
    record = trial(1, "aspirin and sertraline", "migraine", conclusion, results=NOTHING)
    assert names("What treats migraine?", record) == ["Aspirin"]
