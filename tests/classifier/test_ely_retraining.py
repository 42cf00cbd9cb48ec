import pytest

from classifier.ely import ElyClassifier
from classifier.ely.retraining import Labelled, compare, retrain
from medtext.errors import CurbsideError

CONDITIONS = ["gout", "asthma", "migraine", "fever", "edema", "acne", "anemia", "eczema", "sepsis", "croup"]
# At this site, "the pathway" means the rules for referral.
SITE = [Labelled(f"What is the pathway for {condition}?", "3.2.2.1") for condition in CONDITIONS]
UNSEEN = [Labelled(f"What is the pathway for {condition}?", "3.2.2.1") for condition in ("glaucoma", "vertigo")]
ELSEWHERE = [
    Labelled("What is the dose of warfarin?", "2.1.1.2"),
    Labelled("What is the best treatment for gout?", "2.2.1.1"),
    Labelled("What is the prognosis for asthma?", "4.3.1.1"),
]


@pytest.fixture(scope="module")
def retrained(toolkit):
    steps = []
    return retrain(toolkit, SITE, progress=lambda done, total: steps.append((done, total))), steps


def test_it_learns_the_sites_usage_and_forgets_nothing(toolkit, retrained):
    comparison = compare(toolkit, UNSEEN + ELSEWHERE, None, retrained[0])
    assert (comparison.count, comparison.fixed, comparison.broken) == (5, 2, 0)
    assert (comparison.current.top_1, comparison.candidate.top_1) == (0.6, 1.0)
    assert comparison.candidate.confusion["3.2.2.1"] == {"3.2.2.1": 2}
    assert "3.2.2.1" not in comparison.current.confusion["3.2.2.1"]


def test_the_classifier_loads_the_new_head(toolkit, retrained):
    assert ElyClassifier(toolkit, head=retrained[0]).classify(UNSEEN[0].text, ()).types[0].code == "3.2.2.1"


def test_progress_rises_to_the_end(retrained):
    steps = retrained[1]
    assert len(steps) > 5
    assert steps == sorted(steps)
    assert steps[-1][0] == steps[-1][1]


@pytest.mark.parametrize(("labelled", "message"), [([], "no labelled"), ([Labelled("Why?", "9.9")], "9.9")])
def test_bad_labels_are_refused(toolkit, labelled, message):
    with pytest.raises(CurbsideError, match=message):
        retrain(toolkit, labelled)
