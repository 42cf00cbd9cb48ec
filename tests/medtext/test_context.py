import pytest

from medtext.concept import Span
from medtext.context import TextContext


def status(marked):
    start = marked.index("[")
    return TextContext(marked.replace("[", "").replace("]", "")).of(Span(start, marked.index("]") - 1))


@pytest.mark.parametrize(
    "text",
    [
        "Cough with no [fever]: is a chest film needed?",
        "She denies chest pain, dyspnea and [fever].",
        "No fever, chills or [cough].",
        "A woman without diabetes, gout or [asthma]",
        "She isn’t [pregnant].",
        "He doesn't have [asthma]",
        "[Pneumonia] was ruled out.",
        "The film was negative for [pneumonia].",
        "No evidence of H. pylori or [ulcer].",
        "non-[diabetic] adults",
        "[Fever]: none",
    ],
)
def test_negated(text):
    assert status(text).negated


@pytest.mark.parametrize(
    "text",
    [
        "[Cough] with no fever",
        "no improvement in her [asthma]",
        "no response to amoxicillin or [azithromycin]",
        "no fever but a bad [cough]",
        "child with no fever, [cough] for a week",
        "No fever. [Cough] persists.",
        "no fever after [amoxicillin]",
        "with or without [aura]",
        "[Pneumonia] cannot be ruled out.",
        "Rule out [pneumonia]",
        "Is there no treatment for [gout]?",
        "Does aspirin in people without diabetes prevent [stroke]?",
        "not responding to [prednisone]",
        "- no fever\n- [cough]",
    ],
)
def test_not_negated(text):
    assert not status(text).negated


@pytest.mark.parametrize(
    ("text", "historical", "family"),
    [
        ("h/o [stroke]", True, False),
        ("a [stroke] two years ago", True, False),
        ("a 3-day history of [cough]", False, False),
        ("the natural history of [gout]", False, False),
        ("Family history is significant for gout and [stroke].", False, True),
        ("Her mother died of [breast cancer].", False, True),
        ("Her mother had gout, and she has [asthma].", False, False),
        ("My mother has [gout].", False, False),
        ("a nursing mother with [mastitis]", False, False),
    ],
)
def test_past_and_family(text, historical, family):
    assert status(text)[1:] == (historical, family)


def test_a_negation_inside_a_name_negates_nothing(toolkit):
    mentions = toolkit.find_concepts("migraine without aura or asthma")
    assert [(one.name, one.negated) for one in mentions] == [("Migraine without Aura", False), ("Asthma", False)]


def test_a_negative_test_was_still_done(toolkit):
    [film] = toolkit.find_concepts("The chest film was negative.")
    assert not film.negated
