"""A rate must be of what was asked, in the patients who were asked about."""

import pytest

from tests.evidence.compose.studies import study

pytestmark = pytest.mark.usefixtures("every_sentence_passes")

COURSE, PROGNOSIS = "The natural history of melanoma.", "What is the prognosis of melanoma?"
COUNTED, HOW_COMMON = "Prevalence of asthma in a town.", "How common is asthma?"


@pytest.fixture
def rows(answer):
    def rows(question, title, results):
        code = "4.1.1.1" if question == HOW_COMMON else "4.3.1.1"
        return answer(question, study(title, results), code=code).parts[0].rows

    return rows


@pytest.mark.parametrize(
    ("result", "values"),
    [
        ("The mortality was 14%.", ["14%"]),
        ("The mortality was 2.2% per year.", ["2.2% per year"]),
        ("The mortality was 8% at seven days, 11% at one month, and 17% at three months.", []),
        ("At 3 years, overall survival was 31%.", []),
    ],
)
def test_a_rate_is_set_apart_with_its_time_or_not_at_all_and_always_has_its_title(rows, result, values):
    (row,) = rows(PROGNOSIS, COURSE, result)
    assert ([value.text for value in row.values], row.quote.needs_title, row.quote.grade) == (values, True, None)


@pytest.mark.parametrize(
    "result",
    [
        "Among the patients who had steroids, the recovery rate was 92%.",
        "Mortality was 100% in cases of sepsis.",
        "The recurrence rate was 5% with surgery, compared with 70% in controls.",
        "Surgery for recurrence succeeded in 47%.",
        "Wound rupture occurred in 9%.",
    ],
)
def test_a_subgroups_rate_an_arms_or_that_of_something_else_gets_no_row(rows, result):
    assert rows(PROGNOSIS, COURSE, result) == ()


def test_asked_about_five_years_the_deaths_at_operation_are_no_answer(rows):
    results = "Perioperative mortality was 2%. Five-year survival was 25%."
    assert [row.name for row in rows("What is the 5-year survival of melanoma?", COURSE, results)] == [
        "Five-year survival"
    ]


def test_a_stages_rate_answers_for_that_stage(rows):
    assert rows("What is the prognosis of stage II melanoma?", "Stage II melanoma.", "The mortality was 26%.")


def test_asked_about_recurrence_mortality_is_no_answer(rows):
    found = rows(
        "What is the recurrence rate of melanoma?", COURSE, "The mortality was 6%. The recurrence rate was 20%."
    )
    assert [row.quote.text for row in found] == ["The recurrence rate was 20%."]


@pytest.mark.parametrize(
    ("question", "title", "result"),
    [
        (PROGNOSIS, "Melanoma in patients with cystic fibrosis.", "The mortality was 16%."),
        (PROGNOSIS, "Melanoma in transplant recipients.", "The mortality was 16%."),
        (PROGNOSIS, "The course of advanced melanoma.", "The mortality was 76%."),
        ("What is the prognosis of stage II melanoma?", "Stage II or III melanoma.", "The mortality was 46%."),
        (PROGNOSIS, "Surgery versus observation for melanoma.", "The mortality was 16%."),
        (PROGNOSIS, "Ultrasonography and the course of melanoma.", "The mortality was 16%."),
        (PROGNOSIS, COURSE, "Ulceration increased the mortality (55%, OR 4.0, 95% CI 2.6 to 5.9)."),
        (PROGNOSIS, "Surgery for recurrent melanoma.", "The mortality was 69%."),
        (PROGNOSIS, "The incidence of melanoma.", "The mortality was 16%."),
        (PROGNOSIS, "The course of melanoma after resection.", "The mortality was 16%."),
        (HOW_COMMON, COUNTED, "The incidence of initiation of asthma therapy was 6%."),
        ("What is the recurrence rate of melanoma?", "Surgery for recurrent melanoma.", "The recurrence rate was 53%."),
        (HOW_COMMON, "Prevalence of obesity in people with asthma.", "The prevalence was 30%."),
        (HOW_COMMON, "Spirometry to detect asthma.", "The prevalence of asthma was 50%."),
        (HOW_COMMON, COUNTED, "The prevalence of eczema was 9%."),
    ],
)
def test_a_rate_among_other_people_gets_no_row(rows, question, title, result):
    assert rows(question, title, result) == ()


@pytest.mark.parametrize(
    "result", ["The prevalence of asthma was 9%.", "Of 470 adults, 42 (9%) had asthma.", "Asthma was found in 9%."]
)
def test_a_prevalence_is_listed_however_it_is_worded(rows, result):
    assert [row.quote.text for row in rows(HOW_COMMON, COUNTED, result)] == [result]
