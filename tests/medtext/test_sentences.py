import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medtext.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Pain fell (2.5 vs. 3.1; P < .05).", "Sleep did not."],
        ["It was 12% vs. 9%, P < .05.", "H. pylori was cleared."],
        ["Some, e.g. Asian patients, did better.", "Others did not."],
        ["They took vitamin D.", "Patients then improved."],
        ["Smith et al. (1999) used St. John's wort.", "It failed."],
        ["It is rare in the U.S. Army.", "The dose was 5 mg b.i.d. for a week."],
        ["It helped (mean 2. SD 1).", "mRNA levels rose."],
        ["74-year-old man with dyspnea.", "what else could it be?", "any treatment?"],
        ["Rats had 5 mg./kg. i.v. for 48 h.", "NT-3 rose."],
        ["1. Heart failure.", "2. Gout."],
        ["- asthma", "- gout"],
    ],
)
def test_splits_only_between_sentences(sentences):
    text = ("\n" if sentences[0][0] in "-1" else " ").join(sentences)
    assert [span.of(text) for span in split_sentences(text)] == sentences


def test_a_wrapped_line_goes_on():
    assert (
        len(split_sentences("The treatment was given for twelve weeks to all the patients in\nBoston and Leeds.")) == 1
    )


@settings(derandomize=True, deadline=None)
@given(st.text(alphabet='aB1 .?!\n()"é', max_size=80))
def test_sentences_hold_every_character_once(text):
    pieces = [span.of(text) for span in split_sentences(text)]
    assert all(piece and piece == piece.strip() for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())


def test_a_question_typed_without_a_capital_starts_after_an_abbreviation():
    text = "He had an ulcer last yr. what else works?"
    assert [span.of(text) for span in split_sentences(text)] == ["He had an ulcer last yr.", "what else works?"]
