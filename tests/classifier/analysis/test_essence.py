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
