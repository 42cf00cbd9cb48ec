"""What the slot model may and may not do to a frame, shown with a model that has only one opinion."""

import numpy as np
import pytest

from classifier.frame import review
from classifier.frame.candidates import SLOTS
from classifier.frame.lists import identity
from classifier.linear_head import LinearHead
from classifier.question import Term
from classifier.training.fitting import cue_head
from classifier.training.frame_labels import Wanted, matches


@pytest.fixture
def insist(monkeypatch):
    def on(slot):
        head = cue_head(SLOTS, np.zeros(1, np.uint32), np.zeros((1, len(SLOTS))), [50 * (one == slot) for one in SLOTS])
        monkeypatch.setattr(review, "shipped_head", lambda: head)

    return on


def test_the_shipped_weights_know_every_slot():
    assert LinearHead.from_bytes(review.WEIGHTS.read_bytes()).labels == SLOTS


def test_a_term_of_the_background_can_become_a_problem_and_reaches_the_encoder(insist, analyse, slots):
    insist("problem")
    question = analyse("She had pneumonia. What causes a cough?").questions[0]
    assert slots(question)["problem"] == ["cough", "pneumonia"]
    assert "pneumonia" in question.english


@pytest.mark.parametrize("slot", SLOTS)
@pytest.mark.parametrize(
    "text",
    [
        "Does warfarin interact with aspirin?",
        "Is aspirin better than ibuprofen for migraine?",
        "Does metformin cause diarrhea?",
        "Does aspirin help migraine in pregnancy?",
        "He takes warfarin. What is the dose of metformn?",
    ],
)
def test_no_opinion_turns_a_plain_question_into_another(insist, analyse, slots, monkeypatch, text, slot):
    insist(slot)
    insisted = slots(analyse(text).questions[0])
    monkeypatch.setattr(review, "reviewed", lambda frame, *_: frame)
    assert insisted == slots(analyse(text).questions[0])


@pytest.mark.parametrize("slot", ["problem", "intervention"])
@pytest.mark.parametrize(
    ("text", "unwanted"),
    [
        ("She is allergic to penicillin. What is the treatment of pneumonia?", "penicillin"),
        ("She has no cough. What is the treatment of migraine?", "cough"),
        ("Her husband has pneumonia. What is the treatment of migraine?", "pneumonia"),
        ("What is the treatment of migraine? What causes pneumonia?", "pneumonia"),
    ],
)
def test_what_is_excluded_denied_or_not_of_this_question_never_joins(insist, analyse, slots, slot, text, unwanted):
    insist(slot)
    assert unwanted not in str(slots(analyse(text).questions[0]))


def test_a_correction_outranks_the_model(insist, analyse, slots):
    insist("problem")
    question = analyse("She had pneumonia. What causes a cough?", slots={0: {"problem": "asthma"}}).questions[0]
    assert slots(question)["problem"] == ["asthma"]


@pytest.mark.parametrize(("found", "is_right"), [("a", True), ("b c", True), ("", False), ("c", False), ("a d", False)])
def test_a_slot_matches_with_one_of_each_required_term_and_nothing_unlisted(found, is_right):
    wanted = [Wanted("problem", ("a", "b"), True), Wanted("problem", ("c",), False)]
    assert matches({identity(Term(word)) for word in found.split()}, wanted) is is_right
