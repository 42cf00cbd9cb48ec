"""Sentences of a neighbouring case, and what a quotation needs beside it."""

import pytest

from evidence.compose.selection import LEADS_IN_DOUBT, Selection
from tests.evidence.compose.studies import kinds, quoted, study, trial
from tests.records import citation

DRUG_OF_CHOICE, IN_PREGNANCY, PREVENTION = "2.1.2.1", "2.1.3.3", "2.1.2.2"


def texts(answer):
    return [quote.text for quote in answer.parts[0].bottom_line]


def test_a_study_of_patients_with_another_illness_does_not_follow_the_plain_one(answer, every_sentence_passes):
    narrow = trial(1, "naproxen", "migraine", patients="patients with asthma")
    plain, other = trial(2, "sumatriptan", "migraine"), trial(3, "naproxen", "migraine")
    assert quoted(answer("What is the best drug for migraine?", narrow, plain, code=DRUG_OF_CHOICE)) == ["2"]
    assert len(quoted(answer("What is the best drug for migraine?", other, plain, code=DRUG_OF_CHOICE))) == 2


def test_a_subgroup_does_not_follow_the_main_result(answer, every_sentence_passes):
    subgroup = "Among patients who drank coffee, headache was significantly less frequent with aspirin (P<0.01)."
    found = answer("Does aspirin help migraine?", trial(1, "aspirin", "migraine", results=subgroup))
    assert texts(found) == ["Aspirin is effective for migraine and reduces symptoms."]


def test_a_trial_in_which_the_drug_is_only_the_control_gives_way(answer, every_sentence_passes):
    control = trial(1, "sumatriptan", "migraine", "Sumatriptan relieves migraine better than aspirin does.")
    found = answer("Does aspirin help migraine?", control, trial(2, "aspirin", "migraine"), code=DRUG_OF_CHOICE)
    assert quoted(found) == ["2"]


def test_a_comparison_with_something_else_does_not_answer_one(answer, every_sentence_passes):
    record = trial(1, "sumatriptan", "migraine", "Sumatriptan relieves migraine better than aspirin.")
    assert texts(answer("Is naproxen better than aspirin for migraine?", record, code=DRUG_OF_CHOICE)) != [
        "Sumatriptan relieves migraine better than aspirin."
    ]
    assert quoted(answer("Is sumatriptan better than aspirin for migraine?", record, code=DRUG_OF_CHOICE)) == ["1"]


def test_one_study_gives_two_sentences_at_most(answer, every_sentence_passes):
    conclusion = (
        "Aspirin is effective for migraine. Aspirin reduces the nausea of migraine within an hour. "
        "Time lost from work by migraine was shortened by aspirin."
    )
    assert len(texts(answer("Does aspirin help migraine?", trial(1, "aspirin", "migraine", conclusion)))) == 2


def test_safety_in_other_patients_is_not_given_for_pregnancy_because_the_record_tells_of_it(
    answer, every_sentence_passes
):
    methods = "We followed 500 pregnant women and 500 men."
    record = study("Safety of aspirin.", "Data were few.", "Aspirin is safe and well tolerated in men.", methods)
    assert texts(answer("Is aspirin safe in pregnancy?", record, code=IN_PREGNANCY)) == []


def test_a_trial_in_survivors_does_not_show_prevention(answer, every_sentence_passes):
    sections = {
        "METHODS": "We randomly assigned 900 women to aspirin or placebo.",
        "CONCLUSIONS": "Aspirin may improve relapse-free survival of breast cancer.",
    }
    found = answer(
        "Does aspirin prevent breast cancer?", citation(1, "Aspirin and breast cancer.", sections), code=PREVENTION
    )
    [quote] = found.parts[0].bottom_line
    assert "indirect" in kinds(found.parts[0].notices)
    assert [str(one.message) for one in quote.cautions] == ["Studied in people who already had breast cancer."]


@pytest.mark.parametrize(
    ("conclusion", "spelled"),
    [
        ("Aspirin is effective for MWA.", {"MWA": "migraine without aura"}),
        ("Aspirin is effective for migraine without aura (MWA).", {}),
        ("Aspirin is effective for migraine, as the CI shows.", {}),
    ],
)
def test_an_abbreviation_is_spelled_out_in_its_records_words(answer, every_sentence_passes, conclusion, spelled):
    methods = "We randomized 400 adults with migraine without aura (MWA), and give each confidence interval (CI)."
    record = citation(1, "Aspirin for migraine.", {"METHODS": methods, "CONCLUSIONS": conclusion})
    assert answer("Does aspirin help migraine?", record).parts[0].bottom_line[0].abbreviations == spelled


def test_a_hyphen_does_not_hide_a_word(answer):
    record = trial(1, "warfarin", "non-valvular atrial fibrillation")
    found = answer("Is warfarin safe in nonvalvular atrial fibrillation?", record)
    assert "dropped" not in kinds(notice for quote in found.parts[0].bottom_line for notice in quote.cautions)


@pytest.mark.parametrize(
    ("title", "conclusion"),
    [
        ("Short course aspirin for migraine.", "Two days of aspirin is effective for migraine."),
        ("Aspirin for migraine.", "Soluble aspirin was not superior to plain aspirin for migraine."),
        ("The cost of aspirin for migraine.", "Aspirin is cost-effective for migraine."),
    ],
)
def test_whether_a_drug_works_is_not_told_by_its_forms_or_its_cost(answer, every_sentence_passes, title, conclusion):
    aside = citation(1, title, {"METHODS": "We randomized 400 adults with migraine.", "CONCLUSIONS": conclusion})
    found = answer("Does aspirin help migraine?", aside, trial(2, "aspirin", "migraine"), code=DRUG_OF_CHOICE)
    assert quoted(found) == ["2"]


@pytest.mark.parametrize(
    "sentence",
    [
        "The study is continuing to determine whether aspirin improves migraine.",
        "Of those given aspirin for migraine, 52 (58.5%) were males with a mean age of 31 years.",
    ],
)
def test_a_plan_or_a_description_of_the_patients_is_never_quoted(answer, every_sentence_passes, sentence):
    found = answer("Does aspirin help migraine?", study("Aspirin for migraine.", "All were followed.", sentence))
    assert sentence not in texts(found)


def test_a_result_that_leaves_the_excluded_drug_unnamed_does_not_lead(answer, every_sentence_passes):
    result = "Attacks of migraine were 29% fewer with treatment (P=0.02)."
    record = study("Preventing migraine.", result, "Aspirin is effective.", "We randomized 400 adults.")
    assert texts(answer("What prevents migraine?", record, code=DRUG_OF_CHOICE))
    assert not texts(answer("Allergic to aspirin. What prevents migraine?", record, code=DRUG_OF_CHOICE))


def test_studies_of_an_excluded_drug_do_not_crowd_out_the_rest(answer):
    studies = [*(trial(pmid, "aspirin", "migraine") for pmid in range(1, 13)), trial(13, "sumatriptan", "migraine")]
    assert quoted(answer("Allergic to aspirin, what is the best drug for migraine?", *studies)) == ["13"]


def test_a_weakened_drug_is_a_harm_of_an_interaction(answer):
    blunts = "Omeprazole significantly blunts warfarin efficacy."
    record = study("The interaction of omeprazole and warfarin.", "All were followed.", blunts)
    assert texts(answer("Does omeprazole interact with warfarin?", record, code="2.1.4.1")) == [blunts]


def test_what_the_patient_does_not_have_is_not_given_as_the_cause(answer, every_sentence_passes):
    record = study("Causes of cough.", "All were followed.", "Asthma is the most common cause of cough.")
    assert texts(answer("What causes cough?", record, code="1.1.1.1"))
    assert not texts(answer("What causes cough without asthma?", record, code="1.1.1.1"))


@pytest.mark.parametrize(("days", "is_indirect"), [(7, False), (10, True)])
def test_other_lengths_of_treatment_are_only_the_nearest_finding(answer, every_sentence_passes, days, is_indirect):
    record = trial(1, "amoxicillin", "pneumonia", f"Amoxicillin for {days} days is as effective as 14 for pneumonia.")
    part = answer("Amoxicillin for pneumonia, 7 vs 14 days?", record, code=DRUG_OF_CHOICE).parts[0]
    assert ("indirect" in kinds(part.notices)) is is_indirect


def test_a_risk_that_a_trial_only_observed_is_not_graded(answer, every_sentence_passes):
    observed = trial(1, "aspirin", "migraine", "Smoking increases the risk of migraine.")
    [quote] = answer("Does smoking cause migraine?", observed, code="4.2.1.1").parts[0].bottom_line[:1]
    assert quote.grade is None


@pytest.mark.parametrize(("verb", "is_graded"), [("is", True), ("may prove", False)])
def test_a_speculation_is_not_graded(answer, every_sentence_passes, verb, is_graded):
    conclusion = f"Aspirin {verb} effective for migraine."
    record = trial(1, "aspirin", "migraine", conclusion, results="All were followed.")
    quote = answer("Does aspirin help migraine?", record).parts[0].bottom_line[0]
    assert (quote.text, quote.grade is not None) == (conclusion, is_graded)


def test_an_infection_by_one_germ_is_a_special_case(answer, every_sentence_passes):
    record = trial(1, "amoxicillin", "Helicobacter pneumonia")
    [quote] = answer("What is the best drug for pneumonia?", record, code=DRUG_OF_CHOICE).parts[0].bottom_line
    assert [str(one.message) for one in quote.cautions] == ["Studied in a special case: “Helicobacter”."]


@pytest.mark.parametrize(("ending", "is_quoted"), [("in kidney disease", True), ("but in no high-risk group", False)])
def test_a_reviewer_s_denial_of_a_risk_is_not_quoted(answer, every_sentence_passes, ending, is_quoted):
    claim = f"Metformin is associated with adverse effects {ending}."
    record = citation(1, "Metformin.", f"{claim} This article reviews its use.", types=["D016454"])
    assert (claim in texts(answer("What are the side effects of metformin?", record, code="2.1.3.1"))) is is_quoted


@pytest.mark.parametrize(
    ("conclusion", "is_quoted"),
    [
        ("Aspirin significantly reduced pain in patients undergoing splenectomy for anemia.", False),
        ("Patients undergoing splenectomy for anemia had significantly less pain than with aspirin.", True),
    ],
)
def test_a_drug_given_around_an_operation_does_not_say_whether_to_operate(
    answer, every_sentence_passes, conclusion, is_quoted
):
    record = study("Aspirin and splenectomy for anemia.", "Pain was recorded.", conclusion)
    assert (conclusion in texts(answer("Does splenectomy help anemia?", record, code="2.2.1.1"))) is is_quoted


def test_a_trial_in_people_who_all_took_the_drug_does_not_clear_it(answer, every_sentence_passes):
    cleared = "No asthma was observed in either group of patients."
    question = "Can aspirin cause asthma?"
    assert texts(answer(question, study("Sumatriptan and asthma in patients using aspirin.", cleared))) == []
    assert cleared in texts(answer(question, study("Aspirin and the risk of asthma.", cleared)))


def test_fewer_events_than_with_placebo_are_no_side_effect(answer, every_sentence_passes):
    fewer = "Fewer aspirin than placebo subjects reported depression as an adverse event (2% vs 7%)."
    assert fewer not in texts(answer("What are the side effects of aspirin?", study("Safety of aspirin.", fewer)))


def test_a_study_whose_title_and_conclusion_leave_the_drug_out_does_not_lead(answer, every_sentence_passes):
    results, conclusion = "Rest relieved migraine in most.", "Rest is effective for migraine and reduces symptoms."
    other = study("Rest for migraine.", results, conclusion, methods="All 500 adults could take aspirin.")
    assert "indirect" in kinds(answer("Does aspirin help migraine?", other).parts[0].notices)


def test_no_year_is_called_the_newest_while_a_study_is_undated(answer):
    old = trial(1, "aspirin", "migraine", year=1990)
    assert answer("Does aspirin help migraine?", old).parts[0].newest_year == 1990
    assert (
        answer("Does aspirin help migraine?", old, trial(2, "aspirin", "migraine", year=None)).parts[0].newest_year
        is None
    )


def test_both_drugs_against_one_is_not_one_against_the_other(answer, every_sentence_passes):
    both = trial(1, "naproxen", "migraine", "Adding aspirin to naproxen gives significantly more relief of migraine.")
    assert not any("Adding" in text for text in texts(answer("Is naproxen better than aspirin for migraine?", both)))
    assert any("Adding" in text for text in texts(answer("Does adding aspirin to naproxen help migraine?", both)))


@pytest.mark.parametrize(
    ("conclusion", "is_quoted"),
    [("Migraine increases the risk of stroke.", False), ("Obesity increases the risk of migraine.", True)],
)
def test_a_consequence_is_no_risk_factor(answer, every_sentence_passes, conclusion, is_quoted):
    record = study("Migraine and its associations.", "All were followed.", conclusion)
    assert (conclusion in texts(answer("What are the risk factors for migraine?", record))) is is_quoted


@pytest.mark.parametrize(("verb", "is_quoted"), [("help", False), ("reduce", True)])
def test_fewer_flares_do_not_show_how_to_treat_one(answer, every_sentence_passes, verb, is_quoted):
    fewer = "Prednisone significantly reduces exacerbations of asthma."
    record = study("Prednisone for asthma.", "Prednisone relieved the symptoms of asthma.", fewer)
    assert (fewer in texts(answer(f"Does prednisone {verb} asthma exacerbations?", record))) is is_quoted


@pytest.mark.parametrize(("disease", "is_nearest"), [("stroke", True), ("migraine", False)])
def test_a_result_on_another_disease_needs_the_higher_bar_in_an_open_answer(answer, monkeypatch, disease, is_nearest):
    monkeypatch.setattr(Selection, "passes", lambda _, statement, *bars: LEADS_IN_DOUBT not in bars)
    said = f"Aspirin significantly reduced {disease}."
    record = trial(1, "aspirin", "migraine", said, results=said.replace("significantly", "greatly"))
    (part,) = answer("What is the best drug for migraine?", record, code=DRUG_OF_CHOICE).parts
    assert ("indirect" in kinds(part.notices)) is is_nearest
