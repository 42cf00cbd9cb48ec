import pytest

from classifier.analyser import BadQuestion
from classifier.question import Task


def test_a_chosen_type_comes_first_and_sets_the_task(analyse):
    question = analyse("What causes gout? What helps asthma?", types={1: "4.3.1.1"})
    first, second = question.questions
    assert (second.types[0].code, second.types[0].probability, second.task) == ("4.3.1.1", 1, Task.PROGNOSIS)
    assert len(second.types) == 3
    assert first.types[0].probability < 1


def test_an_edited_slot_goes_through_concept_finding(analyse):
    (question,) = analyse("What is the best treatment?", slots={0: {"problem": "gout, asthma"}}).questions
    assert [term.name for term in question.pico.problem] == ["Gout", "Asthma"]
    assert not question.needs_detail
    assert "gout" in question.english


def test_an_emptied_slot_stays_empty(analyse, slots):
    (question,) = analyse("Does colchicine help gout?", slots={0: {"intervention": ""}}).questions
    assert slots(question) == {"problem": ["gout"]}


def test_an_edited_slot_obeys_the_privacy_rules(analyse, sendable):
    edits = {"problem": "gout, Mr Parkinson", "intervention": "ginger", "outcome": "blorptex"}
    question = analyse("Mrs Ginger has gout. What helps?", slots={0: edits})
    assert sendable(question) == "gout gout"
    assert {word.text for word in question.held_back} == {"Ginger", "Parkinson", "blorptex"}
    assert question.questions[0].unknown == ("blorptex",)


def test_editing_one_slot_does_not_excuse_an_unknown_word_in_another(analyse):
    text = "Does Zorblax help asthma?"
    assert analyse(text, slots={0: {"problem": "gout"}}).questions[0].unknown == ("Zorblax",)
    assert analyse(text, slots={0: {"intervention": "aspirin"}}).questions[0].unknown == ()


def test_a_chosen_sense_reaches_the_frame(analyse, toolkit):
    stenosis = toolkit.vocabulary.lookup("mitral stenosis").id
    (question,) = analyse("What is the treatment for MS?", senses={"MS": stenosis}).questions
    assert [term.concept_id for term in question.pico.problem] == [stenosis]


@pytest.mark.parametrize(
    "corrections", [{"types": {0: "9.9"}}, {"slots": {0: {"together": "x"}}}, {"slots": {0: {"problem": "gout " * 99}}}]
)
def test_a_bad_correction_is_refused(analyse, corrections):
    with pytest.raises(BadQuestion):
        analyse("What causes gout?", **corrections)
