import msgspec
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from classifier.analyser import MAX_LENGTH, BadQuestion
from tests.cpu_time import cpu_seconds


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "empty"),
        (" \n\t\u200b", "empty"),
        ("asdf qwer zxcv", "does not read"),
        ("?!?!", "does not read"),
        ("gout " * 801, "4,000"),
    ],
)
def test_bad_input_gets_a_clear_message(analyse, text, reason):
    with pytest.raises(BadQuestion, match=reason):
        analyse(text)


@pytest.mark.parametrize(
    "text", ['("gout") AND [', "<b>gout</b> treatment", "gout\x00 \x1b treatment", "gout \ud83d treatment", "{gout}*"]
)
def test_marks_and_markup_stay_harmless(analyse, slots, text):
    question = analyse(text)
    assert slots(question.questions[0]) == {"problem": ["gout"]}
    assert question.focus.of(question.text) == text[question.focus.start : question.focus.end] == "gout"
    assert msgspec.json.encode(question)


@pytest.mark.parametrize(
    ("text", "pmids"),
    [
        ("15640463", ("15640463",)),
        ("15640463, 11687054", ("15640463", "11687054")),
        ("PMID: 123", ("123",)),
        ("What did pmid 15640463 find?", ("15640463",)),
        ("https://pubmed.ncbi.nlm.nih.gov/15640463/", ("15640463",)),
        ("Patient 15640463 has gout, what helps?", ()),
    ],
)
def test_only_a_pasted_pmid_is_looked_up(analyse, text, pmids):
    question = analyse(text)
    assert question.pmids == pmids
    assert not question.questions[0].needs_detail
    assert bool(question.held_back) is not bool(pmids)


FRAGMENTS = "gout aspirin it and or , ? . ( ) - ' \" \n Mr Rose 5 yo what is allergic to causes including é İ la du"


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(FRAGMENTS.split(" ")) | st.text(max_size=3), max_size=20), st.sampled_from([" ", ""]))
def test_offsets_stay_inside_any_text(analyse, fragments, gap):
    text = "gout " + gap.join(fragments)
    try:
        question = analyse(text)
    except BadQuestion:  # gibberish
        reject()
    assert len(question.text) == len(text)
    assert question.questions
    spans = [*question.concepts, *question.background, *filter(None, [question.focus])]
    assert all(0 <= span.start <= span.end <= len(text) for span in spans)


@pytest.mark.parametrize("unit", ["aspirin, ", "asthma causes gout ", "Mr Rose ", "1 ", "a-", "cause, treatment, "])
def test_the_longest_text_is_analysed_quickly(analyse, unit):
    analyse("What causes gout?")
    assert cpu_seconds(lambda: analyse(("gout " + unit * MAX_LENGTH)[:MAX_LENGTH])) < 1.5


@pytest.mark.parametrize("blank", [" ", "\n"])
def test_a_long_blank_between_two_terms_costs_no_time(analyse, blank):
    analyse("What causes gout?")
    assert cpu_seconds(lambda: analyse(f"Gout{blank * 1000}What treats gout?")) < 1.5
