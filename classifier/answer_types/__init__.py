"""Cruchet's type of expected answer and medical type, in English, French and Italian."""

from functools import cache
from pathlib import Path

from classifier.answer_types.features import features_of
from classifier.answer_types.yes_no import is_yes_or_no
from classifier.languages import to_english
from classifier.linear_head import LinearHead
from classifier.question import AnswerType, MedicalType, Task

FOLDER = Path(__file__).parent


def classify_answer(text: str, language: str, task: Task | None = None) -> tuple[AnswerType, MedicalType]:
    """`text` is one question in the asker's language; `task` is the Ely model's, and sharpens the medical type."""
    return types_by(_head("answer"), _head("medical"), text, language, task)


def types_by(
    answer_head: LinearHead, medical_head: LinearHead, text: str, language: str, task: Task | None
) -> tuple[AnswerType, MedicalType]:
    english = to_english(text, language, None).text
    features = features_of(text, english, task)
    answers, subjects = answer_head.probabilities(features), medical_head.probabilities(features)
    # `boolean` switches on the for-and-against view, so the model decides it only where grammar cannot.
    if (by_grammar := is_yes_or_no(english)) is not None:
        answers[AnswerType.BOOLEAN] = float(by_grammar)
    return AnswerType(max(answers, key=answers.__getitem__)), MedicalType(max(subjects, key=subjects.__getitem__))


@cache
def _head(name: str) -> LinearHead:
    return LinearHead.from_bytes((FOLDER / f"{name}.npz").read_bytes())
