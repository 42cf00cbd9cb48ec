"""On which side of a yes-or-no question a study is listed."""

import pytest

from evidence.compose.stances import Side
from tests.evidence.compose.studies import study

pytestmark = pytest.mark.usefixtures("every_sentence_passes")

TRIAL = "Aspirin and stroke: a randomized trial."


@pytest.fixture
def placed(answer):
    def placed(title, conclusion):
        record = study(title, "All were followed.", conclusion, "We randomly assigned 500 adults in a blinded trial.")
        stances = answer("Does aspirin prevent stroke?", record, code="2.1.2.1").parts[0].stances
        return [side for side in Side if stances and side is not Side.UNCLEAR and getattr(stances, side)]

    return placed


@pytest.mark.parametrize(
    "conclusion",
    [
        "Aspirin reduces the incidence of stroke, even among people who do not have hypertension.",
        "Aspirin reduces stroke as well as admissions for cardiovascular causes.",
        "Treatment of older women with aspirin reduced stroke.",
        "Aspirin has a small but consistent protective effect against stroke.",
        "Cardiprin was superior to placebo in reducing stroke.",
        "Aspirin is cheap. Aspirin reduced stroke.",
    ],
)
def test_a_plainly_favourable_conclusion_is_for(placed, conclusion):
    assert placed(TRIAL, conclusion) == [Side.FOR]


@pytest.mark.parametrize(
    ("title", "conclusion"),
    [
        ("Aspirin versus Cardiprin to prevent stroke.", "Cardiprin was superior to placebo in reducing stroke."),
        (TRIAL, "Only the placebo arm experienced an increase in stroke."),
        (TRIAL, "Women with a higher income had fewer strokes."),
        (TRIAL, "Warfarin reduced stroke."),
    ],
)
def test_an_effect_that_may_be_anothers_is_on_no_side(placed, title, conclusion):
    assert placed(title, conclusion) == []


def test_a_gain_that_is_lost_later_is_on_no_side(placed):
    assert placed(TRIAL, "Aspirin reduced stroke at six weeks but with poorer outcomes thereafter.") == []
