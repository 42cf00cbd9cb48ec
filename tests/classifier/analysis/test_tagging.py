"""What no verdict of the tagger may do to a frame, shown with a tagger that has only one opinion."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from classifier.frame.tagger import Tag, Tagger, Tagging
from classifier.meaning import meanings_within
from classifier.training.frame_labels import written_questions
from classifier.training.frame_targets import example_of
from classifier.training.frame_variants import variants
from medtext.words import words


@pytest.fixture
def insist(monkeypatch):
    def on(tag, joins=0.0, words=None):
        def tagging(self, tokens, setting):
            tags = [tag if words is None or token.text in words else Tag.NONE for token in tokens]
            return Tagging(np.eye(len(Tag), dtype=np.float32)[tags], np.full(len(tokens), joins, np.float32))

        monkeypatch.setattr(Tagger, "tag", tagging)

    return on


@pytest.mark.parametrize("joins", [0.0, 1.0])
@pytest.mark.parametrize("tag", list(Tag)[1:])
@pytest.mark.parametrize(
    ("text", "unwanted"),
    [
        ("No cough. Migraine?", "cough"),
        ("Treatment of migraine? What causes pneumonia?", "pneumonia"),
        ("Mrs Rose gout", "rose"),
        ("gout rose", "rose"),
        ("gout MRN 4482913", "448"),
        ("gout, lives in Boston", "boston"),
    ],
)
def test_nothing_private_denied_or_of_another_question_gets_in(insist, analyse, slots, tag, joins, text, unwanted):
    insist(tag, joins)
    assert unwanted not in str(slots(analyse(text).questions[0]))


@pytest.mark.parametrize("joins", [0.0, 1.0])
@pytest.mark.parametrize("tag", list(Tag)[1:])
@pytest.mark.parametrize("word", ["blorptex", "bud", "spike", "blessing", "phoenix", "long"])
def test_no_tags_get_an_unknown_word_or_a_namesake_sent(insist, analyse, sendable, tag, joins, word):
    insist(tag, joins)
    assert word not in sendable(analyse(f"colchicine gout {word}"))


@pytest.mark.parametrize("tag", list(Tag)[1:])
def test_an_excluded_drug_never_gets_in(insist, analyse, slots, tag):
    insist(tag, words={"penicillin", "pneumonia"})
    found = str(slots(analyse("She is allergic to penicillin. What is the treatment of pneumonia?").questions[0]))
    assert "pneumonia" in found
    assert "penicillin" not in found


def test_a_word_of_a_term_that_may_be_a_name_is_asked_about_and_not_dropped(insist, analyse, slots, sendable):
    insist(Tag.INTERVENTION, 1.0, {"basil"})
    text = "is basil safe with warfarin?"
    question = analyse(text)
    assert [word.text for word in question.held_back] == slots(question.questions[0])["intervention"] == ["basil"]
    assert "basil" not in sendable(question) and "basil" in sendable(analyse(text, confirmed=("basil",)))


def test_a_term_is_never_a_long_piece_of_the_question(insist, analyse):
    insist(Tag.PROBLEM, 1.0)
    (term,) = analyse("scaly crusted weeping annular plaque lesion").questions[0].pico.problem
    assert len(term.text.split()) == 4


def test_effects_that_are_not_listed_together_are_both_required(insist, analyse, slots):
    insist(Tag.OUTCOME, words={"edema", "asthma"})
    assert slots(analyse("Does it cause edema in asthma?").questions[0]) == {
        "problem": ["asthma"],
        "outcome": ["edema"],
    }


@pytest.mark.parametrize(("text", "together"), [("aspirin after warfarin", True), ("aspirin or warfarin", False)])
def test_drugs_are_alternatives_only_in_a_list(insist, analyse, text, together):
    insist(Tag.INTERVENTION, words={"aspirin", "warfarin"})
    assert analyse(text, types={0: "2.1.2.1"}).questions[0].pico.together is together


def test_the_tagged_problem_replaces_a_wrong_referent(insist, analyse):
    insist(Tag.PROBLEM, words={"cough"})
    question = analyse("He presents with gout. He has a cough too. What is the best treatment?").questions[0]
    assert question.text == question.english == "What is the best treatment for cough?"


def test_a_correction_outranks_the_tagger(insist, analyse, slots):
    insist(Tag.PROBLEM)
    question = analyse("She had pneumonia. What causes a cough?", slots={0: {"problem": "asthma"}}).questions[0]
    assert slots(question)["problem"] == ["asthma"]


@settings(max_examples=30)
@example("it😀nono ")
@given(st.text("gout é中,'_\n\u0301?", min_size=1, max_size=400))
def test_every_word_of_any_text_gets_a_vector(toolkit, text):
    vectors = meanings_within(f"a {text}", spans := words(f"a {text}"), toolkit.encoder)
    assert len(vectors) == len(spans)
    assert np.isfinite(vectors).all()


def test_marks_and_variants_keep_their_labels_on_whole_terms(toolkit):
    questions = written_questions()[:40]
    terms = {label.spans[0].of(one.text).lower() for one in questions for label in one.labels}
    varied = list(variants(questions, 1))
    assert "bullous myringitis" in terms
    assert {label.spans[0].of(one.text).lower() for one in varied for label in one.labels} <= terms
    assert {one.text for one in varied}.isdisjoint(one.text for one in questions)
    assert example_of(questions[1], toolkit).allowed.argmax(axis=1).tolist() == [Tag.PROBLEM, Tag.PROBLEM, Tag.NONE]
