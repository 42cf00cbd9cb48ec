import pytest


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("best tx for migraine?", "best treatment for migraine?"),
        ("Mrs Joan Baker MRN 4471902 has migraine, what helps?", "has migraine, what helps?"),
        ("Allergic to aspirin, what helps migraine?", "what helps migraine?"),
        ("Aspirin failed, what helps migraine?", "Aspirin failed, what helps migraine?"),
    ],
)
def test_the_models_read_a_question_without_what_would_confuse_them(analyse, typed, read):
    assert analyse(typed).questions[0].english == read


def test_an_unknown_short_form_that_is_explained_does_not_stop_the_answer(analyse):
    assert analyse("Does zqX help migraine?").questions[0].unknown == ("zqX",)
    assert analyse("Does zqX (aspirin) help migraine?").questions[0].unknown == ()


def test_a_range_of_ages_is_nobodys_age(analyse):
    assert analyse("aspirin 18-64 yrs, is it safe?").patient.age_years is None
