import pytest

from evidence.read.stance import stance
from evidence.read.stated_effects import Wording
from evidence.read.worth import Worth, stated_worth

HELPS, SAFE = "Does aspirin help migraine?", "Is aspirin safe?"
BETTER, CAUSES = "Is aspirin better than ibuprofen for migraine?", "Does aspirin cause asthma?"
RAISES, LOWERS = "Does aspirin increase the risk of stroke?", "Does aspirin prevent stroke?"


@pytest.mark.parametrize(
    ("question", "conclusion", "label"),
    [
        (HELPS, "Aspirin is an effective treatment for migraine.", "yes"),
        (HELPS, "Aspirin reduced migraine pain but increased bleeding.", "yes"),
        (HELPS, "Aspirin was no better than placebo.", "no"),
        (HELPS, "Aspirin is ineffective for migraine.", "no"),
        (HELPS, "We found no evidence that, in adults with or without aura, aspirin reduces migraine.", "no"),
        (HELPS, "There is insufficient evidence that aspirin is effective.", "maybe"),
        (SAFE, "Aspirin was safe and well tolerated.", "yes"),
        (SAFE, "Aspirin did not increase the risk of birth defects.", "yes"),
        (SAFE, "Aspirin increased bleeding.", "no"),
        ("Is aspirin harmful?", "Aspirin increased bleeding.", "yes"),
        ("Is aspirin harmful?", "Aspirin is safe.", "no"),
        (RAISES, "Aspirin reduced the risk of stroke.", "no"),
        (RAISES, "Aspirin was associated with an increased risk of stroke.", "yes"),
        (LOWERS, "Aspirin reduced the risk of stroke.", "yes"),
        (LOWERS, "Stroke was less frequent with aspirin than with placebo.", "yes"),
        (LOWERS, "Aspirin reduced stroke but did not affect survival.", "yes"),
        ("Does aspirin heal ulcers?", "Aspirin is an effective treatment for ulcers.", "yes"),
        (LOWERS, "Aspirin had no effect on stroke.", "no"),
        (LOWERS, "Aspirin increased the risk of stroke.", "no"),
        (CAUSES, "Aspirin was not associated with asthma.", "no"),
        (CAUSES, "Aspirin was associated with a lower risk of asthma.", "no"),
        ("Is asthma caused by aspirin?", "Aspirin increases the risk of asthma.", "yes"),
        (BETTER, "Aspirin was more effective than ibuprofen.", "yes"),
        (BETTER, "Ibuprofen was more effective than aspirin.", "no"),
        (BETTER, "Aspirin and ibuprofen were equally effective.", "no"),
        ("Is aspirin as effective as ibuprofen?", "Aspirin was as effective as ibuprofen.", "yes"),
        ("Is aspirin as effective as ibuprofen?", "Aspirin was less effective than ibuprofen.", "no"),
        ("Is aspirin safer than ibuprofen?", "Aspirin caused more bleeding than ibuprofen.", "no"),
        (LOWERS, "The reduction in stroke was greater with aspirin than with placebo.", "yes"),
        (SAFE, "Aspirin was less safe than ibuprofen.", "no"),
        ("Does aspirin improve survival?", "Aspirin increased survival.", "yes"),
    ],
)
def test_is_sure_of_a_plain_answer(question, conclusion, label):
    assert stance(question, [conclusion])[:2] == (label, True)


@pytest.mark.parametrize(
    ("question", "conclusion"),
    [
        (HELPS, "Ibuprofen is effective for migraine."),
        (HELPS, "Ibuprofen was effective for migraine, but aspirin was not."),
        (HELPS, "Ibuprofen was more effective than aspirin."),
        (HELPS, "There was no difference between aspirin and ibuprofen."),
        (HELPS, "Aspirin was effective in adults but not in children."),
        (HELPS, "Aspirin was well tolerated."),
        (HELPS, "Aspirin and behaviour therapy produce similar outcomes."),
        (SAFE, "Aspirin is associated with a substantial reduction in the risk of death."),
        (HELPS, "Further trials are needed to show that aspirin is effective."),
        (SAFE, "Aspirin is effective for migraine."),
        (SAFE, "Aspirin was well tolerated but increased bleeding."),
        (SAFE, "Aspirin caused no more bleeding than warfarin."),
        (LOWERS, "Aspirin reduced headache."),
        (LOWERS, "Aspirin reduced minor stroke but did not affect fatal stroke."),
        (LOWERS, "Aspirin did not increase stroke."),
        (LOWERS, "There was a trend towards fewer strokes with aspirin."),
        (RAISES, "Stopping aspirin increased the risk of stroke."),
        ("Does stopping aspirin increase the risk of stroke?", "Aspirin reduced the risk of stroke."),
        ("Is aspirin or ibuprofen more effective?", "Aspirin was more effective than ibuprofen."),
        (HELPS, "High doses of aspirin were more effective than low doses of aspirin."),
        (HELPS, "Aspirin was more effective in women than in men."),
        (HELPS, "Aspirin was only numerically better than placebo."),
        (HELPS, "Aspirin reduced migraine (P = 0.2)."),
        (SAFE, "Aspirin was associated with a low rate of bleeding."),
        (LOWERS, "Knowledge of aspirin toxicity should reduce stroke."),
        (LOWERS, "Aspirin reduced deaths in patients with stroke."),
        (CAUSES, "The belief that aspirin is associated with asthma is not supported."),
        (CAUSES, "A lower incidence of asthma was reported with coated aspirin."),
        ("Does aspirin worsen asthma?", "Aspirin is effective for migraine in patients with asthma."),
        ("Does aspirin worsen asthma?", "Aspirin is poorly tolerated in asthma, with a risk of admission."),
        ("Does aspirin improve sleep in migraine?", "Aspirin is effective for migraine."),
        ("Is aspirin necessary for migraine?", "Aspirin is effective for migraine."),
        ("Is aspirin ineffective for migraine?", "Aspirin is effective for migraine."),
    ],
)
def test_is_not_sure_of_anything_else(question, conclusion):
    answer = stance(question, [conclusion])
    assert not answer.sure or answer.label == "maybe"


def test_a_study_may_use_its_own_name_for_the_subject():
    asked = ("Do statins prevent stroke?", ["Atorvastatin reduced the risk of stroke."])
    assert not stance(*asked).sure
    assert stance(*asked, Wording(subject=("atorvastatin",))) == ("yes", True, False)


def test_nothing_to_read_is_unclear():
    assert stance(HELPS, []) == stance("", [" "]) == ("maybe", False, False)


@pytest.mark.parametrize(
    ("question", "conclusion", "is_null"),
    [
        (LOWERS, "Aspirin did not significantly reduce stroke.", True),
        (SAFE, "Aspirin did not increase the risk of birth defects.", True),
        (BETTER, "There was no difference between aspirin and ibuprofen.", True),
        (HELPS, "Aspirin is not effective for migraine.", False),
        (LOWERS, "Aspirin increased the risk of stroke.", False),
    ],
)
def test_finding_no_difference_is_told_from_finding_against(question, conclusion, is_null):
    assert stance(question, [conclusion])[1:] == (True, is_null)


@pytest.mark.parametrize(
    ("sentence", "worth"),
    [
        ("Aspirin reduced the risk of stroke.", Worth.BENEFIT),
        ("Aspirin and heparin were both superior to placebo.", Worth.BENEFIT),
        ("Aspirin was more effective than heparin.", Worth.BENEFIT),
        ("Heparin was more effective than aspirin.", Worth.BEATEN),
        ("Aspirin was as effective as heparin in preventing stroke.", Worth.TIE),
        ("There was no difference between aspirin and heparin.", Worth.TIE),
        ("Aspirin was no better than placebo.", Worth.NO_BENEFIT),
        ("There is insufficient evidence to recommend aspirin.", Worth.UNCERTAIN),
        ("The risks of aspirin outweigh its benefits.", None),
        ("Aspirin increased the risk of stroke.", None),
        ("Aspirin is recommended.", None),
        ("Heparin, added to aspirin, reduced stroke.", None),
        ("Among patients taking aspirin, heparin reduced stroke.", None),
    ],
)
def test_a_treatment_is_credited_only_with_what_is_said_of_it(sentence, worth):
    assert stated_worth(sentence, Wording(("aspirin",), treatments=("heparin",), ailments=("stroke",))) is worth


@pytest.mark.parametrize(("degree", "worth"), [("more", Worth.BENEFIT), ("less", None)])
def test_less_favourable_results_are_no_benefit(degree, worth):
    sentence = f"Aspirin leads to {degree} favourable pain results than surgery."
    assert stated_worth(sentence, Wording(subject=("aspirin",))) is worth
