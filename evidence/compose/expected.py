"""What a question's form expects of its answer: "how common" a rate, "which triptan" a triptan by name."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from evidence.compose.cues import says
from evidence.compose.sources import CONDITIONS, Statement, Verdict
from retrieval.templates import View

if TYPE_CHECKING:
    from evidence.compose.inquiry import Inquiry

Test = Callable[[Statement], bool]


def expectation(inquiry: "Inquiry") -> Test:
    """Whether a sentence holds the sort of thing that was asked for."""
    question, view, frame = inquiry.question.english, inquiry.view, inquiry.frame
    if view in (View.HARMS, View.FIGURES) and says("asks_a_rate", question):
        return lambda statement: statement.says("a_rate")
    if says("asks_a_time", question):
        return lambda statement: statement.says("a_time")
    if view is View.TESTS and says("asks_accuracy", question):
        return lambda statement: statement.says("an_accuracy")
    if inquiry.asks_which_harms:
        return lambda statement: _names_a_harm(statement, inquiry)
    if view is not View.OPTIONS or inquiry.is_yes_or_no:
        return lambda _: True
    if not inquiry.asked:
        return _names_a_treatment
    classes = {term.concept_id for term in frame.intervention if inquiry.vocabulary.is_class(term.concept_id or "")}
    if classes and not frame.comparison and says("asks_which", question):
        return lambda statement: any(one.id not in classes for one in statement.mentions_of(frame.intervention))
    return lambda _: True


def _names_a_harm(statement: Statement, inquiry: "Inquiry") -> bool:
    """Beside a word of praise, an ailment may be what the drug is good for."""
    if statement.says("denies_a_risk"):
        return False
    ailments = inquiry.unasked(statement, CONDITIONS)
    if statement.says("praises") or statement.verdict is Verdict.BENEFIT:
        ailments = [one for one in ailments if says("blames", statement.text[: statement.place(one)[0]])]
    return bool(ailments) or statement.says("names_a_harm")


def _names_a_treatment(statement: Statement) -> bool:
    tagged = (span for span in statement.source.reading.pico if span.label == "I")
    return bool(statement.treatments) or any(map(statement.sentence.holds, tagged))
