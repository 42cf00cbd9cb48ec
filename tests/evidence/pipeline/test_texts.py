import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from evidence.rank.texts import Texts, word_of


def count(word, text):
    texts = Texts([[text]], width=1)
    return texts.count(texts.places(word_of(word))).item()


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("anemia", "Anaemia"),
        ("tumours", "a tumor"),
        ("therapy", "therapies"),
        ("Meniere's", "Ménière"),
        ("ear", "ears"),
    ],
)
def test_a_word_is_found_in_its_other_forms(word, text):
    assert count(word, text) == 1


@pytest.mark.parametrize(
    ("word", "text"),
    [("ear", "early"), ("colon", "colonoscopy"), ("hyperthyroidism", "hyperthermia"), ("B1", "B12"), ("0", "")],
)
def test_a_word_is_not_found_in_another_that_starts_alike(word, text):
    assert count(word, text) == 0


def test_a_phrase_does_not_run_on_into_the_next_text():
    texts = Texts([["the knee", "pain relief"], ["pain in the knee", ""]], width=2)
    assert texts.count(texts.together([word_of("knee"), word_of("pain")], reach=3)).tolist() == [[0, 0], [1, 0]]


@seed(1)
@given(st.lists(st.tuples(st.text(max_size=30), st.integers(0, 3)), min_size=1, max_size=5))
def test_counts_stay_with_their_own_text(rows):
    texts = Texts([[f"{noise} " + "warfarin " * times] for noise, times in rows], width=1)
    assert texts.count(texts.places(word_of("warfarin")))[:, 0].tolist() == [times for _, times in rows]
