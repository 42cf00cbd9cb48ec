import pytest

from tests.evidence.compose.studies import trial

DRUG_OF_CHOICE = "2.1.2.1"


@pytest.fixture
def cautions(answer):
    def on(text, study):
        result = answer(text, study, code=DRUG_OF_CHOICE, drop_population=True)
        return " ".join(str(notice.message) for notice in result.cards["1"].cautions)

    return on


def test_only_a_record_that_never_names_the_group_is_called_silent_on_it(cautions):
    text = "She is pregnant. What is the best drug for migraine?"
    assert "does not say that it covered pregnancy" in cautions(text, trial(1, "sumatriptan", "migraine"))
    mentioning = trial(1, "sumatriptan", "migraine", "Sumatriptan is effective, but its use in pregnancy needs study.")
    assert "mentions “pregnancy”, but may not have covered" in cautions(text, mentioning)


def test_a_study_of_infants_covers_a_child_under_two_and_no_older(cautions):
    study = trial(1, "amoxicillin", "otitis media", patients="infants")
    assert cautions("Best drug for otitis media in an 18 month old?", study) == ""
    assert "Check that the ages include yours" in cautions("Best drug for otitis media in a 6 year old?", study)


def test_a_study_of_children_is_not_graded_for_adults(answer):
    study = trial(1, "amoxicillin", "otitis media", patients="children")
    for text, is_graded in (("Best drug for otitis media?", True), ("Best drug for otitis media in adults?", False)):
        part = answer(text, study, code=DRUG_OF_CHOICE).parts[0]
        assert any(quote.grade for quote in part.bottom_line) == is_graded


def test_a_failing_kidney_brings_its_own_warning(answer):
    warned = [notice.kind for notice in answer("eGFR 22. Is metformin safe?").parts[0].notices]
    assert "drug_warning" in warned
    assert "drug_warning" not in [notice.kind for notice in answer("eGFR 92. Is metformin safe?").parts[0].notices]
