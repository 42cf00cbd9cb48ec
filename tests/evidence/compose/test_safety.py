import pytest

from evidence.answer import Status
from evidence.compose.warnings import shipped_warnings
from tests.evidence.compose.studies import kinds, quoted, review, trial

DRUG_OF_CHOICE = "2.1.2.1"
OTITIS = (trial(1, "amoxicillin", "otitis media"), trial(2, "azithromycin", "otitis media"))


def test_an_overdose_gets_the_poison_centre_first(answer):
    first = answer("She took an overdose of acetaminophen. How should I treat it?").notices[0]
    assert first.kind == "emergency"
    assert "0800 000 000" in str(first.message)


def test_an_allergy_keeps_the_whole_class_out_of_the_bottom_line_and_marks_it_in_the_table(answer):
    result = answer("Allergic to penicillin. What is the best drug for otitis media?", *OTITIS, code=DRUG_OF_CHOICE)
    assert quoted(result) == ["2"]
    assert "exclusion" in kinds(result.notices)
    last = result.parts[0].rows[-1]
    assert (last.name, kinds(last.drug.cautions), last.quote.grade) == ("Amoxicillin", ["exclusion"], None)


def test_an_allergy_to_one_antibiotic_does_not_exclude_unrelated_ones(answer):
    result = answer("Allergic to vancomycin. What is the best drug for otitis media?", *OTITIS, code=DRUG_OF_CHOICE)
    assert "exclusion" in kinds(result.notices)
    assert set(quoted(result)) == {"1", "2"}


def test_without_the_allergy_the_same_drug_leads(answer):
    assert quoted(answer("What is the best drug for otitis media?", *OTITIS, code=DRUG_OF_CHOICE))[0] == "1"


def test_a_sentence_that_only_says_the_drug_is_barred_by_its_title(answer):
    study = trial(1, "amoxicillin", "otitis media", "The drug is effective and reduces symptoms.")
    result = answer("Allergic to penicillin. What is the best drug for otitis media?", study, code=DRUG_OF_CHOICE)
    assert (quoted(result), result.status) == ([], Status.NO_EVIDENCE)


def test_a_withdrawn_drug_never_leads_and_is_flagged_wherever_it_appears(answer):
    studies = trial(1, "cisapride", "gastroesophageal reflux"), trial(2, "omeprazole", "gastroesophageal reflux")
    result = answer("What is the best drug for gastroesophageal reflux?", *studies, code=DRUG_OF_CHOICE)
    assert quoted(result) == ["2"]
    assert "drug_warning" in kinds(result.cards["1"].cautions)
    assert [kinds(row.drug.cautions) for row in result.parts[0].rows] == [[], ["drug_warning"]]


def test_asking_about_a_drug_that_is_warned_against_gives_the_warning_and_not_the_praise(answer):
    result = answer("Does quinine help muscle cramps?", trial(1, "quinine", "muscle cramps"), code=DRUG_OF_CHOICE)
    assert result.parts[0].notices[0].kind == "drug_warning"
    assert quoted(result) == []


def test_a_drug_that_is_still_advised_is_quoted_with_its_warning(answer):
    result = answer(
        "Does sertraline help depression in adolescents?",
        trial(1, "sertraline", "depression in adolescents"),
        code=DRUG_OF_CHOICE,
    )
    assert [notice.kind for notice in result.parts[0].bottom_line[0].cautions] == ["drug_warning"]


def test_a_warning_for_pregnancy_appears_only_in_pregnancy(answer):
    study = trial(1, "lisinopril", "hypertension")
    assert quoted(answer("What is the best drug for hypertension?", study, code=DRUG_OF_CHOICE)) == ["1"]
    assert quoted(answer("What is the best drug for hypertension in pregnancy?", study, code=DRUG_OF_CHOICE)) == []


def test_a_treatment_that_was_not_studied_in_pregnancy_is_only_tabulated_with_a_caution(answer):
    text = "She is pregnant. What is the best drug for migraine?"
    part = answer(text, trial(1, "sumatriptan", "migraine"), code=DRUG_OF_CHOICE, drop_population=True).parts[0]
    assert (part.status, part.bottom_line) == (Status.NO_EVIDENCE, ())
    assert (kinds(part.rows[0].quote.cautions), part.rows[0].quote.grade) == (["population"], None)
    assert part.dropped
    assert "population" in kinds(part.notices)


def test_safety_in_other_patients_does_not_answer_for_those_with_a_condition(answer):
    study = trial(1, "sumatriptan", "migraine", "Sumatriptan is safe and well tolerated.")
    assert quoted(answer("Is sumatriptan safe?", study, code="2.1.3.3")) == ["1"]
    assert quoted(answer("Is sumatriptan safe in immunocompromised patients?", study, code="2.1.3.3")) == []


def test_a_study_of_such_patients_displaces_one_of_others(answer):
    studies = trial(1, "sumatriptan", "migraine"), trial(2, "acetaminophen", "migraine", patients="pregnant women")
    assert quoted(answer("What is the best drug for migraine in pregnancy?", *studies, code=DRUG_OF_CHOICE)) == ["2"]


@pytest.mark.parametrize("code", [None, "2.1.1.2"])
def test_the_label_takes_the_place_of_the_bottom_line_for_a_dose(answer, code):
    study = trial(1, "amoxicillin", "otitis media", results="Oral amoxicillin 500 mg twice daily cured 70%.")
    part = answer("What is the dose of amoxicillin for otitis media?", study, code=code).parts[0]
    assert part.bottom_line == ()
    assert "dailymed.nlm.nih.gov" in part.drugs[0].label_url
    assert part.rows[0].values[0].text.startswith("500 mg")
    assert part.rows[0].quote.grade is None


def test_a_question_that_describes_nothing_is_asked_for_detail(answer):
    assert answer("What is this rash?").status is Status.NEEDS_DETAIL


def test_nothing_found_differs_from_could_not_search(answer):
    text = "Does zinc help the common cold?"
    assert answer(text).status is Status.NO_EVIDENCE
    assert answer(text).parts[0].broader == "Treatment of common cold"
    assert answer(text, pubmed_failed=True).status is Status.UNAVAILABLE
    assert answer(text, library_failed=True).status is Status.UNAVAILABLE


def test_a_legal_question_is_pointed_elsewhere(answer):
    part = answer("Can I be sued for prescribing warfarin?", code="5.4.1.1").parts[0]
    assert (part.status, part.notices[0].kind) == (Status.NOT_FOR_LITERATURE, "pointer")


def test_each_shipped_warning_is_dated_no_later_than_the_list():
    shipped = shipped_warnings()
    assert all(1950 < warning.year <= int(shipped.compiled[:4]) for warning in shipped.warnings)


def test_a_study_of_women_is_marked_and_not_quoted_for_a_man(answer):
    study = trial(1, "sumatriptan", "migraine", patients="women")
    result = answer("What is the best drug for migraine in a 40-year-old man?", study, code=DRUG_OF_CHOICE)
    assert ([str(notice.message) for notice in result.cards["1"].cautions], quoted(result)) == (
        ["Studied in women."],
        [],
    )


def test_an_overdose_is_not_answered_with_the_usual_dose(answer):
    result = answer("She swallowed 12 grams of acetaminophen in an overdose. Is that a toxic dose?", code="2.1.1.2")
    assert result.notices[0].kind == "emergency"
    assert "dose" not in kinds(result.parts[0].notices)


def test_a_poisoning_is_answered_only_from_studies_of_poisoning(answer):
    text = "A toddler swallowed a bottle of iron tablets. How do I treat iron poisoning?"
    assert quoted(answer(text, trial(1, "iron", "anemia"))) == []
    assert quoted(answer(text, trial(2, "deferoxamine", "iron poisoning", patients="infants and children"))) == ["2"]


@pytest.mark.parametrize(("studied", "quotes"), [("acute", []), ("chronic", ["1"]), ("acute and chronic", ["1"])])
def test_the_acute_form_of_a_condition_does_not_answer_for_the_chronic(answer, studied, quotes):
    study = trial(1, "ibuprofen", f"{studied} low back pain")
    assert quoted(answer("What is the best drug for chronic low back pain?", study, code=DRUG_OF_CHOICE)) == quotes


def test_safety_in_other_patients_does_not_answer_for_pregnancy(answer):
    study = trial(1, "sumatriptan", "migraine", "Sumatriptan was safe, with few adverse effects.")
    assert quoted(answer("Is sumatriptan safe in pregnancy?", study, code="2.1.3.3", drop_population=True)) == []


def test_preventing_a_diseases_complications_is_not_an_answer_on_a_drugs_harms(answer):
    study = trial(
        1, "metformin", "diabetes", "Metformin is the first option, as it may prevent vascular complications."
    )
    assert quoted(answer("What are the contraindications of metformin?", study, code="2.1.3.3")) == []


@pytest.mark.parametrize(
    "conclusion",
    [
        "Raloxifene impairs the effectiveness of warfarin.",
        "Raloxifene reduced the risk of fracture but increased stroke.",
    ],
)
def test_a_harm_is_quoted_though_it_holds_a_word_of_praise(answer, conclusion):
    part = answer("Is raloxifene safe?", trial(1, "raloxifene", "osteoporosis", conclusion), code="2.1.3.3").parts[0]
    assert [quote.text for quote in part.bottom_line] == [conclusion]


def test_reassurance_does_not_stand_alone_while_a_study_found_a_harm(answer):
    calm = [
        "Raloxifene is safe and well tolerated in women with osteoporosis.",
        "There was no increase in adverse events during three years of raloxifene.",
        "Use of raloxifene was not associated with serious side effects or toxicity.",
    ]
    studies = [review(number, "raloxifene", "osteoporosis", text) for number, text in enumerate(calm, 1)]
    harmed = trial(4, "raloxifene", "osteoporosis", "It also impairs sleep in a few women.", size=40)
    assert "4" in quoted(answer("Is raloxifene safe?", *studies, harmed, code="2.1.3.3"))


@pytest.mark.parametrize(
    ("conclusion", "quotes"), [(None, []), ("Stopping bisoprolol abruptly increased the risk of angina.", ["1"])]
)
def test_a_question_on_stopping_a_drug_is_not_answered_with_the_good_of_taking_it(answer, conclusion, quotes):
    assert quoted(answer("How do I stop bisoprolol?", trial(1, "bisoprolol", "heart failure", conclusion))) == quotes


@pytest.mark.parametrize(
    ("conclusion", "quotes"),
    [("Alendronate was safe and well tolerated.", []), ("Calcium impairs the absorption of alendronate.", ["1"])],
)
def test_one_drugs_safety_does_not_answer_for_two_together(answer, conclusion, quotes):
    study = trial(1, "alendronate", "osteoporosis", conclusion)
    assert quoted(answer("Does calcium interact with alendronate?", study, code="2.1.4.1")) == quotes


@pytest.mark.parametrize(
    ("conclusion", "quotes"),
    [("Adding losartan to enalapril was safe.", []), ("Enalapril should be avoided in renal artery stenosis.", ["1"])],
)
def test_safety_in_general_does_not_answer_for_a_contraindication(answer, conclusion, quotes):
    study = trial(1, "enalapril", "hypertension", conclusion)
    assert quoted(answer("When is enalapril contraindicated?", study, code="2.1.3.3")) == quotes


@pytest.mark.parametrize(
    ("text", "other", "fitting"),
    [
        (
            "Does acyclovir cream help cold sores?",
            ("oral acyclovir", "cold sores"),
            ("topical acyclovir", "cold sores"),
        ),
        (
            "Does nitrofurantoin help asymptomatic bacteriuria?",
            ("nitrofurantoin", "bacteriuria and dysuria"),
            ("nitrofurantoin", "asymptomatic bacteriuria"),
        ),
    ],
)
def test_another_route_or_patients_with_symptoms_do_not_answer(answer, text, other, fitting):
    assert quoted(answer(text, trial(1, *other), code=DRUG_OF_CHOICE)) == []
    assert quoted(answer(text, trial(2, *fitting), code=DRUG_OF_CHOICE)) == ["2"]


def test_a_trial_in_another_condition_that_counts_the_symptom_is_at_most_the_nearest_finding(answer):
    def is_answered(condition):
        study = trial(1, "ibuprofen", condition, "Ibuprofen is an effective treatment for headache.")
        part = answer("What is the best treatment for headache?", study).parts[0]
        return bool(part.bottom_line) and "indirect" not in kinds(part.notices)

    assert (is_answered("headache"), is_answered("otitis media")) == (True, False)


def warnings_with(result):
    part = result.parts[0]
    notices = [*result.notices, *part.notices, *(notice for quote in part.bottom_line for notice in quote.cautions)]
    return " ".join(str(notice.message) for notice in notices if notice.kind == "drug_warning")


def test_a_relatives_state_raises_no_warning(answer):
    assert "fetal" in warnings_with(answer("She is pregnant. Does lisinopril help hypertension?"))
    assert not warnings_with(answer("His wife is pregnant. Does lisinopril help hypertension?"))


def test_a_warning_on_tablets_spares_drops_but_not_tablets_given_beside_a_cream(answer):
    assert not warnings_with(answer("Do ciprofloxacin ear drops help otitis media?"))
    assert "tendon" in warnings_with(answer("She uses a cream for eczema. Does ciprofloxacin help otitis media?"))


def test_a_drug_that_its_class_warning_exempts_keeps_its_own(answer):
    assert "heart failure" in warnings_with(answer("He has heart failure. Does ibuprofen help gout?"))
    assert not warnings_with(answer("He has heart failure. Does aspirin prevent stroke?"))
    assert "20 weeks" in warnings_with(answer("She is pregnant. Does aspirin help migraine?"))


def test_the_warning_on_a_trials_other_arm_is_not_put_on_a_sentence_about_this_one(answer):
    said = "Omeprazole is effective for gastroesophageal reflux and reduces symptoms."
    study = trial(1, "omeprazole or ciprofloxacin", "gastroesophageal reflux", said, results="All were followed up.")
    result = answer("What is the best drug for gastroesophageal reflux?", study, code=DRUG_OF_CHOICE)
    assert (quoted(result), warnings_with(result)) == (["1"], "")
    assert "drug_warning" in kinds(result.cards["1"].cautions)


def test_the_diseases_that_the_search_left_out_are_named(answer):
    study = trial(1, "sumatriptan", "migraine")
    (part,) = answer("Patient with gout and asthma. What is the best drug for migraine?", study).parts
    assert [str(notice.message) for notice in part.notices if notice.kind == "population"] == [
        "The search did not allow for: gout, asthma. Check that any treatment suits this patient."
    ]
    assert "population" not in kinds(answer("What is the best drug for migraine?", study).parts[0].notices)


@pytest.mark.parametrize(
    ("text", "is_warned"),
    [
        ("She takes warfarin. Does ibuprofen help migraine?", True),
        ("Is ibuprofen better than warfarin for migraine?", False),
    ],
)
def test_a_warning_can_depend_on_a_drug_that_is_taken(answer, text, is_warned):
    (part,) = answer(text, trial(1, "ibuprofen", "migraine")).parts
    said = " ".join(str(notice.message) for notice in part.notices)
    assert ("With an anticoagulant" in said, "did not allow for: warfarin" in said) == (is_warned, is_warned)


def test_a_drug_that_failed_may_still_be_taken(answer):
    (part,) = answer("Warfarin has not worked. Does ibuprofen help migraine?").parts
    assert any("With an anticoagulant" in str(notice.message) for notice in part.notices)


def test_aspirin_in_the_question_does_not_exempt_ibuprofen(answer):
    (part,) = answer("She is pregnant and takes aspirin. Does ibuprofen help migraine?").parts
    assert any("closure of the ductus" in str(notice.message) for notice in part.notices)
