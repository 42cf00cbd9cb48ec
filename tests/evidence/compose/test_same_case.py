import pytest
from msgspec.structs import replace

from evidence.compose.same_case import Case
from retrieval.templates import View
from tests.evidence.compose.studies import quoted, trial
from tests.records import citation

DRUG_OF_CHOICE = "2.1.2.1"


def cautions(answer):
    return [str(notice.message) for notice in answer.parts[0].bottom_line[0].cautions]


@pytest.mark.parametrize(
    ("question", "text", "is_opposed"),
    [
        ("What stops lower GI bleeding?", "Omeprazole in upper gastrointestinal bleeding", True),
        ("What stops lower GI bleeding?", "Upper and lower gastrointestinal bleeding", False),
        ("What will lower blood pressure?", "The upper limit of normal", False),
        ("Does neoadjuvant chemo help?", "Adjuvant chemotherapy", True),
        ("Does adjuvant chemo help?", "Neo-adjuvant chemotherapy", True),
        ("Cisplatin for small cell lung cancer?", "Cisplatin in non-small-cell lung cancer", True),
        ("Metformin in type 1 diabetes?", "Metformin in type II diabetes", True),
        ("Metformin in diabetes?", "Metformin in type II diabetes", False),
        ("Do inhaled steroids help?", "Oral steroids for asthma", True),
    ],
)
def test_words_that_exclude_each_other_mark_another_case(question, text, is_opposed):
    assert Case(question, names_a_treatment=True, is_poisoning=False).is_opposed_by(text) is is_opposed


def test_a_study_whose_title_reverses_a_word_is_not_quoted(answer):
    studies = trial(1, "ibuprofen", "preoperative pain"), trial(2, "ibuprofen", "post-operative pain")
    assert quoted(answer("Does ibuprofen help postoperative pain?", *studies, code=DRUG_OF_CHOICE)) == ["2"]


def test_a_special_case_gives_way_to_the_ordinary_one(answer):
    studies = trial(1, "naproxen", "refractory migraine"), trial(2, "sumatriptan", "migraine")
    assert quoted(answer("What is the best drug for migraine?", *studies, code=DRUG_OF_CHOICE)) == ["2"]


def test_a_special_case_alone_is_the_nearest_finding_and_says_why(answer):
    study = trial(1, "naproxen", "refractory migraine")
    result = answer("What is the best drug for migraine?", study, code=DRUG_OF_CHOICE)
    assert cautions(result) == ["Studied in a special case: “refractory”."]
    assert result.parts[0].bottom_line[0].grade is None
    assert cautions(answer("What is the best drug for refractory migraine?", study, code=DRUG_OF_CHOICE)) == []


def test_treating_a_condition_is_not_shown_as_preventing_it(answer):
    title = "Lisinopril in patients with heart failure: a randomized trial."
    study = trial(1, "lisinopril", "heart failure")
    result = answer("Does lisinopril prevent heart failure?", replace(study, title=title), code=DRUG_OF_CHOICE)
    assert cautions(result) == ["Studied in people who already had heart failure."]


def test_a_study_of_children_is_not_quoted_for_an_adult(answer):
    study = trial(1, "ibuprofen", "migraine", patients="children")
    assert quoted(answer("Does ibuprofen help migraine?", study, code=DRUG_OF_CHOICE)) == ["1"]
    assert quoted(answer("Does ibuprofen help migraine in adults?", study, code=DRUG_OF_CHOICE)) == []


def test_the_course_of_a_condition_is_not_shown_as_its_risk_factors(answer):
    text = "Age and hypertension were independent risk factors for stroke in atrial fibrillation."
    study = citation(1, "Risk factors for stroke in patients with atrial fibrillation.", {"CONCLUSIONS": text})
    part = answer("What are the risk factors for atrial fibrillation?", study, code="4.2.1.1").parts[0]
    assert part.rows == ()
    assert all("already had" in str(quote.cautions[0].message) for quote in part.bottom_line)


def test_the_risks_of_a_treatment_are_its_harms_whatever_the_type(answer):
    assert answer("What are the risks of surgery?").parts[0].view is View.HARMS


def test_a_drug_is_no_answer_when_the_question_rules_drugs_out(answer):
    study = trial(1, "naproxen", "migraine")
    assert quoted(answer("Which nondrug treatments help migraine?", study, code=DRUG_OF_CHOICE)) == []
