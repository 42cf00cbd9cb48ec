from hypothesis import given, settings
from hypothesis import strategies as st

from evidence.compose.judge.pairs import MARKS, QUESTION_PIECES, SENTENCE_PIECES, TITLE_PIECES, Match, Pairs
from medtext.concept import Span
from tests.records import citation


def inputs(toolkit, question, title, sentence):
    record = citation(1, title, {"RESULTS": sentence})
    span = Span(len(record.text) - len(record.abstract), len(record.text))
    return Pairs(question, toolkit).inputs(record, toolkit.find_concepts(record.text), span)


def test_a_word_is_marked_by_where_the_study_has_it_or_a_kind_of_it(toolkit):
    pieces, _, marks = inputs(toolkit, "Penicillins for migraine in pregnancy?", "Migraine.", "Amoxicillin failed.")

    def match(word):
        return marks[pieces.tolist().index(toolkit.encoder.pieces(word)[0])] // 4

    assert [match(word) for word in ("penicillins", "for", "migraine", "pregnancy", "amoxicillin", "failed")] == [
        Match.IN_SENTENCE,
        Match.NONE,
        Match.IN_TITLE,
        Match.NOT_IN_RECORD,
        Match.ASKED,
        Match.NOT_ASKED,
    ]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text(), st.text(), st.text(min_size=1) | st.just("(p < 0.05) 1.5 .5 ( " * 200))
def test_any_text_gives_inputs_that_the_network_can_take(toolkit, question, title, sentence):
    pieces, sides, marks = inputs(toolkit, question, title, sentence)
    assert len(pieces) <= QUESTION_PIECES + TITLE_PIECES + SENTENCE_PIECES + 4
    assert sides.tolist() == sorted(sides)
    assert marks.max() < MARKS
