import pytest

from evidence.read.participants import participants


@pytest.mark.parametrize(
    ("phrase", "shown"),
    [
        ("seven centers, 143 patients with migraine", "143 patients with migraine"),
        ("healthy, postmenopausal women", "healthy, postmenopausal women"),
        ("patients with reflux requiring", "patients with reflux"),
        ("in March, we recruited 31 adults, of whom 29", "31 adults"),
        ("19 patients with diabetes entered the study", "19 patients with diabetes"),
        ("patients who had a stroke", "patients who had a stroke"),
        ("January 1995 to December 2006, 305 patients", "305 patients"),
        ("cohort study of patients with stroke", "patients with stroke"),
        ("20 healthy subjects who were matched for age", ""),
        ("Consecutive patients", ""),
        ("Veterans Affairs Medical Center", ""),
        ("Twenty patients did not have pneumonia", ""),
    ],
)
def test_a_population_is_shown_without_the_rest_of_its_sentence(phrase, shown):
    assert participants(phrase) == shown
