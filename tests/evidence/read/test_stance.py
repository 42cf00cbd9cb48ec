import pytest

from evidence.read.stance import stance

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
        ("Does aspirin improve survival?", "Aspirin increased survival.", "yes"),
    ],
)
def test_is_sure_of_a_plain_answer(question, conclusion, label):
    assert stance(question, [conclusion]) == (label, True)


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
        (LOWERS, "Aspirin did not increase stroke."),
        (LOWERS, "There was a trend towards fewer strokes with aspirin."),
        (RAISES, "Stopping aspirin increased the risk of stroke."),
        ("Does stopping aspirin increase the risk of stroke?", "Aspirin reduced the risk of stroke."),
        ("Is aspirin or ibuprofen more effective?", "Aspirin was more effective than ibuprofen."),
        ("Is aspirin ineffective for migraine?", "Aspirin is effective for migraine."),
    ],
)
def test_is_not_sure_of_anything_else(question, conclusion):
    answer = stance(question, [conclusion])
    assert not answer.sure or answer.label == "maybe"


def test_a_study_may_use_its_own_name_for_the_subject():
    asked = ("Do statins prevent stroke?", ["Atorvastatin reduced the risk of stroke."])
    assert not stance(*asked).sure
    assert stance(*asked, subject_names=["atorvastatin"]) == ("yes", True)


def test_nothing_to_read_is_unclear():
    assert stance(HELPS, []) == stance("", [" "]) == ("maybe", False)
