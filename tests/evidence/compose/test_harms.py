"""A harm is listed only when its sentence lays it to the treatment that was asked about."""

import pytest

from tests.evidence.compose.studies import study

pytestmark = pytest.mark.usefixtures("every_sentence_passes")

SAFETY = "Safety of aspirin."


@pytest.fixture
def listed(answer):
    def listed(*studies):
        return answer("What are the side effects of aspirin?", *studies, code="2.1.3.1").parts[0].rows

    return listed


@pytest.fixture
def asked(answer):
    return lambda *studies: answer("Does aspirin cause cough?", *studies, code="2.1.3.1").parts[0].rows


@pytest.mark.parametrize(
    ("result", "names"),
    [
        ("The commonest adverse events were mild nausea, rash and odd dreams.", ["Nausea", "Rash", "Odd dreams"]),
        ("Nausea and rash were the most frequent side effects.", ["Nausea", "Rash"]),
        ("Nausea was more common with aspirin than with warfarin.", ["Nausea"]),
        ("Rash was more common with warfarin, whereas aspirin caused nausea.", ["Nausea"]),
        ("Adverse events were mild and transient.", []),
        ("Aspirin caused fewer adverse events, especially nausea.", []),
        ("Of the adverse events, there was less nausea and rash with aspirin.", []),
        ("Adverse events such as nausea were similar with aspirin and placebo.", []),
        ("The commonest adverse event with placebo was nausea.", []),
        ("Aspirin was well tolerated and decreased the risk of gout.", []),
        ("Stroke was more frequent with aspirin.", []),
    ],
)
def test_side_effects_are_read_from_plain_wordings_only(listed, result, names):
    assert [row.name for row in listed(study(SAFETY, result))] == names


@pytest.mark.parametrize("title", ["Triple therapy with aspirin.", "Aspirin plus warfarin."])
def test_a_regimens_harms_are_not_one_drugs(listed, title):
    assert listed(study(title, "Adverse events included nausea.")) == ()


def test_what_the_drug_was_given_for_is_not_its_harm(listed):
    record = study("Aspirin for gout.", "Adverse events included gout and nausea.")
    assert [row.name for row in listed(record)] == ["Nausea"]


def test_side_effects_come_from_far_down_the_list_and_the_most_reported_first(listed):
    silent = [study(SAFETY, "Few withdrew.", pmid=pmid) for pmid in range(1, 13)]
    harms = ("rash", "nausea", "nausea")
    telling = [study(SAFETY, f"Adverse events included {harm}.", pmid=20 + at) for at, harm in enumerate(harms)]
    assert [(row.name, row.other_pmids) for row in listed(*silent, *telling)] == [("Nausea", ("22",)), ("Rash", ())]


def test_each_study_of_the_harm_asked_about_has_a_row_and_a_null_result_comes_last(asked):
    null = study(SAFETY, "Aspirin was not associated with cough.")
    found = study(SAFETY, "Aspirin caused cough.", pmid=2)
    assert [(row.quote.pmid, bool(row.direction)) for row in asked(null, found)] == [("2", False), ("1", True)]


def test_a_null_result_does_not_stand_alone_while_another_study_warns(asked):
    null = study(SAFETY, "Aspirin was not associated with cough.")
    warning = study("Aspirin and warfarin.", "Users have an increased risk of cough.", pmid=2)
    assert asked(null)
    assert asked(null, warning) == ()


def test_a_rate_among_those_chosen_for_having_had_the_harm_gets_no_row(asked):
    result = "The incidence of cough with aspirin was 97%."
    assert asked(study(SAFETY, result))
    assert asked(study(SAFETY, result, methods="We gave aspirin to 50 adults with a history of cough.")) == ()


def test_a_benefit_is_not_plotted_under_a_question_on_side_effects(answer):
    record = study(SAFETY, "Aspirin reduced the risk of stroke (RR 0.7, 95% CI 0.6 to 0.9).", "Aspirin is safe.")
    assert answer("What are the side effects of aspirin?", record, code="2.1.3.1").parts[0].effects == ()


@pytest.mark.parametrize("question", ["Is aspirin safe in pregnancy?", "Is it safe to take aspirin with warfarin?"])
def test_a_drugs_usual_side_effects_do_not_answer_for_a_pregnancy_or_a_pair_of_drugs(answer, question):
    record = study(SAFETY, "Adverse events included nausea.")
    assert answer(question, record, code="2.1.3.1").parts[0].rows == ()
