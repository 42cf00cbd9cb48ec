"""What may be quoted once a first treatment has failed."""

from tests.evidence.compose.studies import kinds, quoted, trial

QUESTION, TREATMENT = "Migraine is not responding to sumatriptan. What next?", "2.2.1.1"
AFTER_IT = "adults who responded poorly to sumatriptan"


def test_a_finding_after_the_same_failure_is_the_answer_and_bears_no_exclusion(answer):
    conclusion = "In migraine inadequately controlled with sumatriptan, naproxen is an effective treatment."
    part = answer(QUESTION, trial(1, "naproxen", "migraine", conclusion, patients=AFTER_IT), code=TREATMENT).parts[0]
    assert part.bottom_line[0].text == conclusion and "indirect" not in kinds(part.notices)
    assert "exclusion" not in kinds(part.bottom_line[0].cautions)
    assert [row.name.lower() for row in part.rows] == ["naproxen"]


def test_an_allergy_is_marked_even_where_the_drug_had_failed(answer, every_sentence_passes):
    conclusion = "Naproxen added to sumatriptan is an effective treatment for refractory migraine."
    record = trial(1, "naproxen", "migraine", conclusion)
    part = answer("She is allergic to sumatriptan. What treats migraine?", record, code=TREATMENT).parts[0]
    shown = [one for one in (*part.bottom_line, *(row.quote for row in part.rows)) if one.text == conclusion]
    assert shown and all("exclusion" in kinds(one.cautions) for one in shown)


def test_more_of_the_failed_drug_never_leads(answer, every_sentence_passes):
    assert quoted(answer(QUESTION, trial(1, "sumatriptan", "migraine", patients=AFTER_IT), code=TREATMENT)) == []


def test_a_study_of_any_patients_is_only_the_nearest_finding(answer, every_sentence_passes):
    part = answer(QUESTION, trial(1, "naproxen", "migraine"), code=TREATMENT).parts[0]
    assert part.bottom_line and "indirect" in kinds(part.notices)


def test_a_study_of_a_first_treatment_says_so(answer, every_sentence_passes):
    record = trial(1, "naproxen", "migraine", patients="untreated adults")
    (quote,) = answer(QUESTION, record, code=TREATMENT).parts[0].bottom_line
    assert any("first treatment" in str(caution.message) for caution in quote.cautions) and quote.grade is None


def test_what_the_patient_takes_already_does_not_lead_an_open_question(answer, every_sentence_passes):
    taken, other = trial(1, "propranolol", "migraine"), trial(2, "naproxen", "migraine")
    assert quoted(answer("She takes propranolol. What is best for migraine?", taken, other, code=TREATMENT)) == ["2"]


def test_a_drug_that_is_only_mentioned_is_not_suggested_and_the_answer_says_so(answer, every_sentence_passes):
    text = "Sumatriptan and she don't get along. What is the best treatment for migraine?"
    found = answer(text, trial(1, "sumatriptan", "migraine"), trial(2, "naproxen", "migraine"), code=TREATMENT)
    assert quoted(found) == ["2"]
    assert any(str(one.message).startswith("Mentioned, so not suggested: Sumatriptan") for one in found.notices)
