"""Rebuilds the answer-type and medical-type weights: `python -m classifier.training.answer_types MODELS_FOLDER`.

The examples are model-written and model-labelled; the classes are those of Cruchet, Gaudinat and Boyer.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from classifier.answer_types import FOLDER
from classifier.answer_types.features import features_of
from classifier.answer_types.yes_no import is_yes_or_no
from classifier.ely import ElyClassifier
from classifier.languages import to_english
from classifier.linear_head import LinearHead
from classifier.question import AnswerType, Task
from classifier.taxonomy import TAXONOMY
from classifier.training.ely_data import FOLDER as DATA
from classifier.training.ely_data import everyday_examples, written_examples
from classifier.training.fitting import common_keys, cue_head, cue_matrix
from medtext.datafiles import lines
from medtext.toolkit import Toolkit

_BORROWED_WEIGHT = 0.3


class Example(Struct, frozen=True):
    group: int  # shared by a question's three languages; -1 if borrowed
    text: str
    language: str
    task: Task
    answer: str
    medical: str


def read_examples(toolkit: Toolkit) -> list[Example]:
    ely, examples = ElyClassifier(toolkit), []
    for group, line in enumerate(lines(DATA / "answer_examples.txt")):
        answer, medical, *texts = line.split("|")
        for language, text in zip(("en", "fr", "it"), texts, strict=True):
            english = to_english(text, language, toolkit).text
            task = ely.classify(english, toolkit.find_concepts(english)).task
            examples.append(Example(group, text, language, task, answer, medical))
    return examples


def borrowed_examples() -> Iterator[Example]:
    """The Ely model's written examples, labelled with these types or implying them. An empty label teaches nothing."""
    rows = (line.split("|") for line in lines(DATA / "answer_types_of_ely.txt"))
    implied = {code: types for codes, *types in rows for code in codes.split()}
    for row in written_examples():
        answer, medical = implied.get(row.code, ("", ""))
        answer = AnswerType.BOOLEAN if is_yes_or_no(row.text) else answer
        yield Example(-1, row.text, "en", TAXONOMY[row.code].task, answer, medical)
    for row in everyday_examples():
        yield Example(-1, row.text, "en", TAXONOMY[row.code].task, row.answer_type, "")


def fit_heads(examples: Sequence[Example]) -> tuple[LinearHead, LinearHead]:
    """For the answer type and the medical type."""
    examples = [*examples, *borrowed_examples()]
    return (
        _fit([(example, example.answer) for example in examples if example.answer], fewest_examples=2),
        _fit([(example, example.medical) for example in examples if example.medical], fewest_examples=1),
    )


def _fit(labelled: Sequence[tuple[Example, str]], fewest_examples: int) -> LinearHead:
    """A support vector machine, as in the paper. Each example is shown twice: with and without its task."""
    rows, labels, trust = zip(
        *(
            (features_of(example.text, gloss, task), label, _BORROWED_WEIGHT if example.group < 0 else 1.0)
            for example, label in labelled
            for gloss in [to_english(example.text, example.language, None).text]
            for task in (example.task, None)
        ),
        strict=True,
    )
    keys = common_keys(rows, at_least=2 * fewest_examples)
    model = LinearSVC(class_weight="balanced", random_state=0).fit(cue_matrix(rows, keys), labels, trust)
    return cue_head(tuple(model.classes_.tolist()), keys, model.coef_.T, model.intercept_.tolist())


if __name__ == "__main__":
    with threadpool_limits(1):
        heads = fit_heads(read_examples(Toolkit(Path(sys.argv[1]))))
    for name, head in zip(("answer", "medical"), heads, strict=True):
        (FOLDER / f"{name}.npz").write_bytes(head.to_bytes())
