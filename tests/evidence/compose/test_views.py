from retrieval.publication_types import REVIEW
from tests.evidence.compose.studies import study, trial
from tests.records import citation


def test_options_are_grouped_by_class_and_leave_out_the_comparator(answer):
    better = trial(1, "amoxicillin", "otitis media", "Amoxicillin is more effective than azithromycin.")
    rows = answer("What is the best drug for otitis media?", better, code="2.1.2.1").parts[0].rows
    assert [(row.name, row.group) for row in rows] == [("Amoxicillin", "Penicillins")]


def test_an_option_that_showed_no_benefit_gets_no_grade_beside_its_name(answer):
    useless = trial(1, "zinc", "otitis media", "Zinc did not reduce the symptoms of otitis media.")
    (row,) = answer("What is the best drug for otitis media?", useless, code="2.1.2.1").parts[0].rows
    assert row.quote.grade is None


def test_causes_come_with_their_support(answer):
    record = study(
        "Causes of chronic cough.",
        "Cough was not caused by smoking.",
        "Gastroesophageal reflux is a common cause of cough.",
    )
    rows = answer("What causes cough?", record, code="1.1.1.1").parts[0].rows
    assert [row.name for row in rows] == ["Gastroesophageal reflux"]


def test_a_test_is_listed_with_its_accuracy(answer):
    record = study(
        "Ultrasonography for appendicitis.",
        "Ultrasonography had a sensitivity of 86% and a specificity of 81%.",
        "Ultrasonography is accurate for appendicitis.",
    )
    (row,) = answer("How accurate is ultrasonography for appendicitis?", record, code="1.3.2.1").parts[0].rows
    assert (row.name, [value.kind for value in row.values]) == ("Ultrasonography", ["sensitivity", "specificity"])


def test_a_harm_is_listed_with_its_ratio_and_plotted(answer):
    record = study(
        "Adverse effects of warfarin.",
        "Warfarin increased the risk of hemorrhage (RR 2.1, 95% CI 1.4 to 3.2).",
        "Warfarin has adverse effects.",
    )
    part = answer("Does warfarin cause hemorrhage?", record, code="2.1.3.1").parts[0]
    assert [(row.name, row.values[0].kind) for row in part.rows] == [("Hemorrhage", "RR")]
    assert [(effect.value, effect.low, effect.high) for effect in part.effects] == [(2.1, 1.4, 3.2)]


def test_prognosis_lists_the_sentences_with_rates(answer):
    rate = "Complete recovery occurred in 71% of patients."
    record = study("The natural history of Bell palsy.", rate, "Most patients recover.")
    rows = answer("What is the prognosis of Bell palsy?", record, code="4.3.1.1").parts[0].rows
    assert [row.quote.text for row in rows] == [rate]


def test_an_overview_labels_a_review_as_background_and_grades_nothing(answer):
    sections = {"BACKGROUND": "Bell palsy is an acute paralysis of the facial nerve."}
    record = citation(1, "Bell palsy.", sections, types=[REVIEW])
    (quote,) = answer("What is Bell palsy?", record, code="1.2.1.1").parts[0].bottom_line
    assert (quote.background, quote.grade) == (True, None)


def test_an_option_is_tagged_with_what_its_own_sentence_says_of_it(answer):
    studies = (
        trial(1, "amoxicillin", "otitis media", "Amoxicillin reduced the duration of otitis media."),
        trial(2, "zinc", "otitis media", "Zinc did not reduce the symptoms of otitis media."),
    )
    rows = answer("What is the best drug for otitis media?", *studies, code="2.1.2.1").parts[0].rows
    tags = {row.name: str(row.direction) for row in rows}
    assert tags == {"Amoxicillin": "Reported a benefit", "Zinc": "No benefit shown"}


def test_the_drug_that_caused_the_problem_is_no_option(answer):
    record = trial(1, "zinc", "cough", "Zinc is effective against cough, aspirin-induced cough included.")
    assert [row.name for row in answer("How do I treat cough?", record, code="2.1.2.1").parts[0].rows] == ["Zinc"]


def test_no_increase_in_harm_is_not_shown_as_safe(answer):
    record = study("Adverse effects of warfarin.", "Few withdrew.", "Warfarin did not increase adverse events.")
    sides = answer("Is warfarin safe?", record, code="2.1.3.1").parts[0].stances
    assert (len(sides.no_difference), sides.supporting, sides.against) == (1, (), ())


def test_what_the_patients_had_is_not_listed_as_a_harm(answer):
    record = study(
        "Safety of warfarin.",
        "In hypertensive patients with osteoarthritis, the commonest adverse effects of warfarin were nausea and rash.",
        "Warfarin was well tolerated in gout, and had no adverse effect on asthma.",
    )
    rows = answer("Is warfarin safe?", record, code="2.1.3.1").parts[0].rows
    assert [row.name for row in rows][:1] == ["Nausea"]
    assert not {"Hypertension", "Osteoarthritis", "Gout", "Asthma"} & {row.name for row in rows}


def test_a_ratio_for_the_other_arm_is_neither_tabulated_nor_plotted(answer):
    result = "The risk of hemorrhage was lower with aspirin than with warfarin (RR 0.4, 95% CI 0.2 to 0.7)."
    record = study("Adverse effects of warfarin.", result, "Warfarin has adverse effects.")
    part = answer("Does warfarin cause hemorrhage?", record, code="2.1.3.1").parts[0]
    assert (part.rows, part.effects) == ((), ())


def test_a_sensitivity_is_not_set_apart_from_its_specificity(answer):
    result = "Ultrasonography had a sensitivity of 99% but a specificity that ranged from 20% to 30%."
    record = study("Ultrasonography for appendicitis.", result, "Ultrasonography is accurate for appendicitis.")
    rows = answer("How accurate is ultrasonography for appendicitis?", record, code="1.3.2.1").parts[0].rows
    assert [(row.quote.text, row.values) for row in rows] == [(result, ())]
