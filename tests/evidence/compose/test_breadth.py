"""What is best is told by those who weighed all the treatments."""

from msgspec.structs import replace

from retrieval.publication_types import CASE_REPORTS
from tests.evidence.compose.studies import kinds, quoted, review, study, trial

BEST, TREATMENT, SIDE_EFFECTS = "What is the best treatment for migraine?", "2.2.1.1", "2.1.3.1"
ADVICE = "Sumatriptan and naproxen are effective treatments for migraine."


def test_findings_on_single_treatments_are_not_passed_off_as_the_best(answer):
    record = trial(1, "naproxen", "migraine")
    assert "partial" in kinds(answer(BEST, record, code=TREATMENT).parts[0].notices)
    assert "partial" not in kinds(answer("Does naproxen help migraine?", record, code=TREATMENT).parts[0].notices)


def test_a_survey_of_the_condition_leads_a_review_of_one_drug_and_needs_no_such_notice(answer, every_sentence_passes):
    of_one = review(1, "sumatriptan", "migraine", ADVICE)
    of_all = replace(review(2, "treatment", "migraine", ADVICE), title="Management of migraine: a meta-analysis.")
    found = answer(BEST, of_one, of_all, code=TREATMENT)
    assert quoted(found)[0] == "2" and "partial" not in kinds(found.parts[0].notices)


def test_a_treatment_that_no_other_study_names_does_not_lead_a_well_studied_condition(answer, every_sentence_passes):
    odd, usual = trial(1, "metformin", "migraine"), [trial(pmid, "sumatriptan", "migraine") for pmid in range(2, 17)]
    assert "1" not in quoted(answer(BEST, odd, *usual, code=TREATMENT))
    assert "1" in quoted(answer(BEST, odd, usual[0], code=TREATMENT))


def test_that_one_drug_fails_does_not_follow_what_works(answer, every_sentence_passes):
    fails = trial(2, "naproxen", "migraine", "Naproxen did not relieve migraine.", results="All completed the study.")
    assert quoted(answer(BEST, trial(1, "sumatriptan", "migraine"), fails, code=TREATMENT)) == ["1"]


def test_a_good_result_is_not_quoted_beside_the_conclusion_that_overrules_it(answer, every_sentence_passes):
    result, verdict = "Naproxen reduced migraine pain by 19%.", "Naproxen should not be used to treat migraine."
    found = answer(
        "Does naproxen help migraine?", trial(1, "naproxen", "migraine", verdict, results=result), code=TREATMENT
    )
    assert [quote.text for quote in found.parts[0].bottom_line] == [verdict]


def test_side_effects_are_never_given_as_a_full_list_nor_from_one_patient(answer, every_sentence_passes):
    question, conclusion = (
        "What are the side effects of metformin?",
        "Diarrhea and nausea were side effects of metformin.",
    )
    cohort = study("Metformin in adults.", "All completed the study.", conclusion)
    assert kinds(answer(question, cohort, code=SIDE_EFFECTS).parts[0].notices) == ["partial"]
    case = replace(cohort, title="Diarrhea with metformin: a case report.", types=(CASE_REPORTS,))
    assert "indirect" in kinds(answer(question, case, code=SIDE_EFFECTS).parts[0].notices)
