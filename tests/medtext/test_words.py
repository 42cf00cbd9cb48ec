import pytest

from medtext.words import base_form, is_everyday_word, stem, words


def test_words_keep_apostrophes_and_part_at_hyphens():
    text = "Crohn’s low-dose B12"
    assert [span.of(text) for span in words(text)] == ["Crohn’s", "low", "dose", "B12"]


@pytest.mark.parametrize(
    "pair", ["Diarrhoea diarrhea", "oedema edema", "Ménière's meniere", "therapies therapy", "stenoses stenosis"]
)
def test_spellings_of_one_word_share_a_form(pair):
    first, second = pair.split()
    assert base_form(first) == base_form(second)


def test_inflections_share_a_stem():
    assert len(set(map(stem, ["treat", "treats", "treated", "treating", "treatment"]))) == 1
    assert stem("hydroxyzine") != stem("hydralazine")


def test_names_are_not_everyday_words():
    assert all(map(is_everyday_word, ["Swollen", "kitchen", "isn't"]))
    assert not any(map(is_everyday_word, ["Mary", "boston", "Kowalski", "apixaban"]))
