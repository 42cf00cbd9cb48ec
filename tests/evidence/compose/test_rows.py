"""What a row is named, and when a name, a tag or a number would mislead."""

import pytest

from tests.evidence.compose.studies import study, trial

pytestmark = pytest.mark.usefixtures("every_sentence_passes")


@pytest.fixture
def options(answer):
    def options(condition, *studies):
        return answer(f"What is the best treatment for {condition}?", *studies, code="2.1.2.1").parts[0].rows

    return options


@pytest.mark.parametrize(
    ("treatment", "condition", "name"),
    [
        ("desmopressin", "nocturnal enuresis", "Desmopressin"),
        ("rubber band ligation", "hemorrhoids", "Rubber band ligation"),
        ("aspirin plus warfarin", "stroke", "Aspirin + warfarin"),
        ("food elimination", "irritable bowel syndrome", "Food elimination"),
    ],
)
def test_an_option_is_named_as_its_study_names_it(options, treatment, condition, name):
    assert [row.name for row in options(condition, trial(1, treatment, condition))] == [name]


def test_the_drug_that_a_title_blames_is_no_option(options):
    conclusion = "Zinc prevented fractures, and corticosteroids reduced bone density."
    record = trial(1, "zinc", "corticosteroid-induced osteoporosis", conclusion)
    assert [row.name for row in options("osteoporosis", record)] == ["Zinc"]


def test_a_property_of_the_drug_is_no_option(options):
    conclusion = "Zinc shortened the common cold, an improvement due to its antioxidant properties."
    assert [row.name for row in options("the common cold", trial(1, "zinc", "the common cold", conclusion))] == ["Zinc"]


def test_two_names_for_one_option_share_a_row(options):
    (row,) = options("asthma", trial(1, "corticosteroids", "asthma"), trial(2, "glucocorticoids", "asthma"))
    assert len(row.other_pmids) == 1


def test_an_option_that_good_studies_dispute_is_neither_praised_nor_graded(options):
    useless = trial(2, "zinc", "otitis media", "Zinc did not reduce the symptoms of otitis media.")
    (row,) = options("otitis media", trial(1, "zinc", "otitis media"), useless)
    assert (str(row.direction), row.quote.grade) == ("Studies disagree", None)


@pytest.mark.parametrize(
    "conclusion",
    [
        "Systolic pressures were higher with amlodipine than with a diuretic, and diastolic pressure was lower with amlodipine.",  # noqa: E501
        "Although some improvement with amlodipine was noted, satisfaction was far greater after a walk.",
        "The early benefit of amlodipine is reversed after six weeks.",
        "In mild hypertension amlodipine is ineffective, whereas in severe hypertension it is effective.",
    ],
)
def test_a_sentence_that_cuts_both_ways_gives_no_tag_and_no_grade(options, conclusion):
    rows = options("hypertension", trial(1, "amlodipine", "hypertension", conclusion, results="All were followed."))
    assert [(row.direction, row.quote.grade) for row in rows] == [(None, None)]


def test_a_risk_factor_keeps_the_words_that_give_it_its_direction(answer):
    result = "Risk factors for asthma were breastfeeding for less than 2 weeks (OR 1.7, 95% CI 1.2 to 2.4) and smoking."
    rows = answer("What causes asthma?", study("Risk factors for asthma.", result), code="1.1.1.1").parts[0].rows
    found = [(row.name, len(row.values)) for row in rows]
    assert found == [("Breastfeeding for less than 2 weeks", 1), ("Smoking", 0)]


def test_a_protective_factor_is_no_cause(answer):
    result = "Asthma was associated with smoking (OR 2.0, 95% CI 1.5 to 3.0) and farming (OR 0.5, 95% CI 0.3 to 0.8)."
    rows = answer("What causes asthma?", study("Risk factors for asthma.", result), code="1.1.1.1").parts[0].rows
    assert [row.name for row in rows] == ["Smoking"]


@pytest.mark.parametrize(
    ("result", "names"),
    [
        ("There was an increased risk of nausea for those given aspirin (RR 1.8, 95% CI 1.2 to 2.7).", ["Nausea"]),
        ("Regulators raised concerns that aspirin may increase the risk of nausea.", []),
    ],
)
def test_a_raised_risk_is_a_side_effect_and_a_fear_of_one_is_not(answer, result, names):
    rows = (
        answer("What are the side effects of aspirin?", study("Safety of aspirin.", result), code="2.1.3.1")
        .parts[0]
        .rows
    )
    assert [row.name for row in rows] == names


@pytest.mark.parametrize(
    "result",
    [
        "Adverse events of aspirin included nausea, whereas those of metformin included diarrhea.",
        "Of the adverse events, nausea was more frequent with aspirin, and diarrhea was higher in the control group.",
    ],
)
def test_a_harm_that_is_laid_to_the_other_arm_is_not_listed(answer, result):
    record = study("Safety of aspirin.", result, "Aspirin has few adverse effects.")
    rows = answer("What are the side effects of aspirin?", record, code="2.1.3.1").parts[0].rows
    assert [row.name for row in rows] == ["Nausea"]


def test_a_harm_that_was_looked_for_and_not_found_says_so(answer):
    record = study("Safety of omeprazole.", "Few withdrew.", "Omeprazole is not associated with fractures or anemia.")
    (row,) = answer("Does omeprazole cause fractures?", record, code="2.1.3.1").parts[0].rows
    assert str(row.direction) == "No significant difference"


def test_accuracy_for_another_target_stays_in_its_sentence(answer):
    result = "The sensitivity of ultrasonography in the detection of perforation was 50% and the specificity was 87%."
    record = study("Ultrasonography for appendicitis.", result, "Ultrasonography is accurate for appendicitis.")
    (row,) = answer("How accurate is ultrasonography for appendicitis?", record, code="1.3.2.1").parts[0].rows
    assert (row.name, row.values) == ("Ultrasonography", ())


@pytest.mark.parametrize(
    ("title", "methods", "doses", "route"),
    [
        ("Sumatriptan for migraine.", "We gave sumatriptan (100 mg, 50 mg) or placebo.", ["100 mg, 50 mg"], ""),
        ("Sumatriptan injection for migraine.", "We gave sumatriptan 6 mg or placebo.", ["6 mg"], "injection"),
        ("Sumatriptan for migraine.", "We gave sumatriptan 25 mg at first, and later 100 mg.", [], ""),
        ("Aspirin nasal spray and sumatriptan for migraine.", "We gave sumatriptan 50 mg.", ["50 mg"], ""),
        ("Sumatriptan for migraine.", "They took half a 100-mg sumatriptan tablet.", [], ""),
        ("Sumatriptan for migraine.", "We gave sumatriptan 25 mg as the starting dose.", [], ""),
        ("Sumatriptan for migraine.", "We gave sumatriptan 50 mg or intravenous aspirin.", ["50 mg"], ""),
        ("Sumatriptan for migraine.", "We gave sumatriptan 600 mg, three times the maximum dose.", [], ""),
    ],
)
def test_a_dose_is_set_out_whole_and_with_its_form_or_not_at_all(answer, title, methods, doses, route):
    record = study(title, "Pain was relieved.", "Sumatriptan relieves migraine.", methods)
    (row,) = answer("What is the dose of sumatriptan for migraine?", record).parts[0].rows
    assert ([value.text for value in row.values], row.detail) == (doses, route)


def test_a_ratio_for_a_trait_of_the_patients_is_not_plotted_as_the_treatments(answer):
    results = (
        "Amoxicillin reduced the risk of pain (RR 0.7, 95% CI 0.6 to 0.9). "
        "Distress was more likely in children with fever (OR 4.5, 95% CI 2.3 to 9.0)."
    )
    record = trial(1, "amoxicillin", "otitis media", results=results)
    effects = answer("Does amoxicillin help otitis media?", record, code="2.1.2.1").parts[0].effects
    assert [effect.value for effect in effects] == [0.7]


def test_an_option_that_its_sentence_advises_against_says_so(options):
    against = trial(1, "warfarin", "gout", "Warfarin should not be used for gout.")
    tags = {row.name: str(row.direction) for row in options("gout", against)}
    assert tags["Warfarin"] == "Advised against"


def test_a_dose_for_another_condition_gets_no_row(answer):
    methods = "Patients with gout were given aspirin 4 mg."
    other = study("Aspirin in gout.", "None had migraine.", "Aspirin works.", methods)
    ours = study("Aspirin in migraine.", "Few withdrew.", "Aspirin works.", "We gave aspirin 1 mg.", pmid=2)
    (row,) = answer("What is the dose of aspirin for migraine?", other, ours).parts[0].rows
    assert (row.values[0].text, row.quote.needs_title) == ("1 mg", True)


def test_an_adults_dose_is_not_a_childs_because_the_illness_began_in_childhood(answer):
    record = study("Aspirin in adults with childhood-onset asthma.", "It helped.", methods="We gave aspirin 4 mg.")
    assert answer("What is the dose of aspirin for a child with asthma?", record).parts[0].rows == ()
    assert answer("What is the dose of aspirin for asthma?", record).parts[0].rows


def test_what_an_overdose_did_is_no_side_effect(answer):
    result = "Adverse effects included nausea."
    for title, names in (("Aspirin overdose.", []), ("Safety of aspirin.", ["Nausea"])):
        rows = answer("What are the side effects of aspirin?", study(title, result), code="2.1.3.1").parts[0].rows
        assert [row.name for row in rows] == names


def test_a_harm_is_not_shown_by_a_contest_between_two_drugs_that_cause_it(answer):
    contest = study(
        "Cough with enalapril.", "Few withdrew.", "The risk of cough was less with enalapril than captopril."
    )
    plain = study("Safety of enalapril.", "Few withdrew.", "Enalapril increased the risk of cough.", pmid=2)
    (row,) = answer("Does enalapril cause cough?", contest, plain, code="2.1.3.1").parts[0].rows
    assert (row.quote.pmid, row.other_pmids) == ("2", ())


@pytest.mark.parametrize(("title", "names"), [("Living with asthma.", []), ("Risk factors for asthma.", ["Insomnia"])])
def test_what_goes_with_a_condition_is_a_cause_only_in_a_study_of_causes(answer, title, names):
    record = study(title, "Asthma was associated with insomnia.")
    assert [row.name for row in answer("What causes asthma?", record, code="1.1.1.1").parts[0].rows] == names


@pytest.mark.parametrize(("opening", "count"), [("Overall,", 2), ("At a threshold of 6 mm,", 0)])
def test_accuracy_on_terms_that_were_not_asked_stays_in_its_sentence(answer, opening, count):
    result = f"{opening} ultrasonography had a sensitivity of 50% and a specificity of 87%."
    record = study("Ultrasonography for appendicitis.", result)
    (row,) = answer("How accurate is ultrasonography for appendicitis?", record, code="1.3.2.1").parts[0].rows
    assert len(row.values) == count


def test_accuracy_for_another_disease_gets_no_row_and_a_bare_result_is_named_by_the_titles_test(answer):
    results = "Sensitivity was 90% and specificity 80%. For pneumonia, sensitivity was 70% and specificity 60%."
    record = study("A decade of ultrasonography: appendicitis at one hospital.", results)
    (row,) = answer("How accurate is ultrasonography for appendicitis?", record, code="1.3.2.1").parts[0].rows
    assert (row.name, row.quote.text[:19]) == ("Ultrasonography", "Sensitivity was 90%")


@pytest.mark.parametrize(
    ("title", "conclusion", "names"),
    [
        ("Aspirin for pain after appendectomy.", "Aspirin reduced pain after appendectomy.", ["Aspirin"]),
        ("Aspirin for pain.", "Aspirin is effective for pain, alone or combined with warfarin.", ["Aspirin"]),
        ("Aspirin for pain.", "Further trials of aspirin for pain are needed.", []),
        ("Aspirin for pain.", "The association between aspirin and zinc reduced pain.", ["Aspirin + zinc"]),
        ("Aspirin and Cardiprin for pain.", "Cardiprin combined with aspirin reduced pain.", []),
        ("Zinc for pain.", "Zinc, an antioxidant, reduced pain.", ["Zinc"]),
    ],
)
def test_only_what_a_sentence_puts_forward_is_an_option(options, title, conclusion, names):
    assert [row.name for row in options("pain", study(title, "All were followed.", conclusion))] == names


def test_no_difference_in_some_side_matter_is_no_lack_of_benefit(options):
    results = "There was no difference between zinc and placebo in growth."
    record = trial(1, "zinc", "otitis media", "More is now known.", results=results)
    assert not any(row.direction for row in options("otitis media", record))


def test_the_harms_of_a_trial_of_two_drugs_are_neithers_unless_the_sentence_says_whose(answer):
    record = study("Aspirin versus warfarin.", "Adverse effects included nausea.")
    assert answer("What are the side effects of aspirin?", record, code="2.1.3.1").parts[0].rows == ()


@pytest.mark.parametrize("test", ["Biopsy had", "Compared with ultrasonography, the score had"])
def test_another_tests_accuracy_gets_no_row(answer, test):
    record = study("Ultrasonography for appendicitis.", f"{test} a sensitivity of 90% and a specificity of 80%.")
    assert answer("How accurate is ultrasonography for appendicitis?", record, code="1.3.2.1").parts[0].rows == ()


def test_a_ratio_that_runs_from_the_placebo_arm_is_not_plotted(answer):
    results = "Withdrawal for lack of efficacy occurred more often on placebo (OR 10.5, 95% CI 5.0 to 22.1)."
    record = trial(1, "amoxicillin", "otitis media", results=results)
    assert answer("Does amoxicillin help otitis media?", record, code="2.1.2.1").parts[0].effects == ()


def test_whether_a_test_saves_lives_is_not_answered_with_its_accuracy(answer):
    record = study("Ultrasonography for appendicitis and mortality.", "Sensitivity was 90% and specificity 80%.")
    question = "Does ultrasonography reduce mortality from appendicitis?"
    assert answer(question, record, code="1.3.2.1").parts[0].rows == ()


@pytest.mark.parametrize(
    "result",
    [
        "In the morphine group, ultrasonography had a sensitivity of 71% and a specificity of 65%.",
        "Combined with a score, ultrasonography had a sensitivity of 99% and a specificity of 95%.",
        "The sensitivity of the QRX was 58%, and its specificity was 76%.",
        "The score had a sensitivity of 58% (as judged by ultrasonography).",
    ],
)
def test_the_accuracy_of_an_arm_a_combination_or_an_unknown_test_is_not_the_tests(answer, result):
    record = study("Ultrasonography for appendicitis.", result)
    assert answer("How accurate is ultrasonography for appendicitis?", record, code="1.3.2.1").parts[0].rows == ()


@pytest.mark.parametrize("opening", ["CONCLUSIONS; ", "[Conclusion] ", "(2) ", "• "])
def test_a_stray_heading_is_no_part_of_a_quotation(options, opening):
    conclusion = "Zinc is effective for otitis media."
    (row,) = options("otitis media", trial(1, "zinc", "otitis media", opening + conclusion))
    assert row.quote.text == conclusion


def test_what_treats_another_illness_of_these_patients_is_no_option(options):
    record = study("Aspirin for gout in adults with asthma.", "All were followed.", "Aspirin is effective for gout.")
    assert options("asthma", record) == ()
    assert [row.name for row in options("gout", record)] == ["Aspirin"]


def test_a_ratio_keeps_the_bracket_that_it_opens(answer):
    results = "With amoxicillin, the hazard ratio for pain was 0.75 (0.55-0.99, p=0.04)."
    record = trial(1, "amoxicillin", "otitis media", results=results)
    (effect,) = answer("Does amoxicillin help otitis media?", record, code="2.1.2.1").parts[0].effects
    assert effect.text.endswith("p=0.04)")


def test_one_dose_written_in_two_ways_is_one_row(answer):
    title, doses = "Aspirin for migraine.", ("5-20 mg/d", "5 to 20 mg/day")
    trials = [study(title, "It helped.", methods=f"We gave aspirin {d}.", pmid=at) for at, d in enumerate(doses, 1)]
    (row,) = answer("What is the dose of aspirin for migraine?", *trials).parts[0].rows
    assert row.other_pmids == ("2",)


def test_a_trial_that_found_no_evidence_of_benefit_found_no_difference(answer):
    record = trial(1, "zinc", "otitis media", "We found no evidence to support a benefit of zinc in otitis media.")
    assert len(answer("Does zinc help otitis media?", record, code="2.1.2.1").parts[0].stances.no_difference) == 1


def test_what_predicts_death_from_a_condition_is_no_cause_of_it(answer):
    record = study("Risk factors in asthma.", "Smoking was associated with asthma death.")
    assert answer("What causes asthma?", record, code="1.1.1.1").parts[0].rows == ()


def test_a_null_result_on_a_side_matter_does_not_stand_for_a_study_that_found_a_benefit(options):
    conclusion = "Amoxicillin did not improve peak flow. Nevertheless, this trial supports amoxicillin."
    rows = options("asthma", trial(1, "amoxicillin", "asthma", conclusion, results="All were followed."))
    assert "No benefit shown" not in {str(row.direction) for row in rows}


@pytest.mark.parametrize(("dose", "rows"), [("dose", 1), ("lowest dose", 0), ("maximum daily dose", 0)])
def test_a_dose_that_was_studied_is_not_given_for_a_limit(answer, dose, rows):
    record = study("Sumatriptan for migraine.", "Pain fell.", methods="We gave sumatriptan 50 mg to 500 adults.")
    (part,) = answer(f"What is the {dose} of sumatriptan for migraine?", record).parts
    assert (len(part.rows), [drug.name for drug in part.drugs]) == (rows, ["Sumatriptan"])
