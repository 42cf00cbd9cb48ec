"""What to give next: whether a study is of patients in whom the patient's own treatment had failed."""

from collections.abc import Sequence
from enum import IntEnum

from classifier.question import AnswerType, SubQuestion, Term
from evidence.read.cues import Cues, plain
from evidence.reading import Role, Study
from medtext.concept import Span
from medtext.vocabulary import Vocabulary

CUES = Cues("tried")
REACH = 80  # characters
DESCRIBING = frozenset({Role.TITLE, Role.AIM, Role.METHODS, Role.CONCLUSION})


class Line(IntEnum):
    """The place of a study's treatment in its patients' care."""

    FIRST = -1
    UNTOLD = 0
    LATER = 1
    AFTER_THE_SAME = 2


def is_told_as_tried(text: str, drug: Span) -> bool:
    """As metformin is in "inadequately controlled on metformin", and platinum in "platinum-resistant"."""
    before, after = plain(text[max(0, drug.start - REACH) : drug.start]), plain(text[drug.end : drug.end + REACH])
    return CUES.has("before", before) or CUES.exactly("after").match(after) is not None


def tells_of_a_later_line(text: str) -> bool:
    return CUES.has("later_line", plain(text))


def as_a_next_step(question: SubQuestion, tried: Sequence[Term]) -> str:
    """An open question in the words of the studies that answer it: the models make nothing of "what now?"."""
    frame = question.pico
    if not (tried and frame.problem) or frame.intervention or question.answer_type is AnswerType.BOOLEAN:
        return ""
    problem, drugs = (" and ".join(term.text for term in terms) for terms in (frame.problem, tried))
    return f"What is the best second-line or add-on treatment for {problem} not responding to {drugs}?"


class Tried:
    """The treatments that have failed the patient. Their nearest class counts as the same."""

    def __init__(self, terms: Sequence[Term], vocabulary: Vocabulary) -> None:
        ids = {term.concept_id for term in terms if term.concept_id}
        ids |= {same for one in ids for same in vocabulary.equivalents(one)}
        self._ids, self._vocabulary = ids, vocabulary
        self._classes = {found.id for one in ids for found in vocabulary.drug_classes(one)[:1]}

    def line_of(self, study: Study) -> Line:
        text, title = study.citation.text, plain(study.citation.title)
        if CUES.has("first_line", title) and not tells_of_a_later_line(title):
            return Line.FIRST
        # A background sentence or a result may tell of the failure in passing.
        describing = [one for one in study.reading.sentences if one.role in DESCRIBING]
        same = (one for one in study.reading.concepts if self._is_the_same(one.id))
        told = (one for one in same if one.end <= len(title) or any(sentence.holds(one) for sentence in describing))
        if any(is_told_as_tried(text, one) for one in told):
            return Line.AFTER_THE_SAME
        return Line.LATER if tells_of_a_later_line(title) else Line.UNTOLD

    def _is_the_same(self, concept_id: str) -> bool:
        is_named = concept_id in self._ids or concept_id in self._classes
        return is_named or not self._ids.isdisjoint(self._vocabulary.broader(concept_id))
