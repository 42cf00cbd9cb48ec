"""Rebuilds the answer-type and medical-type weights: `python -m classifier.training.answer_types MODELS_FOLDER`.

The examples are model-written and model-labelled; the classes are those of Cruchet, Gaudinat and Boyer.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from sklearn.svm import LinearSVC

from classifier.answer_types import FOLDER
from classifier.answer_types.features import features_of
from classifier.answer_types.yes_no import is_yes_or_no
from classifier.ely import ElyClassifier
from classifier.languages import to_english
from classifier.linear_head import LinearHead
from classifier.question import Task
from classifier.taxonomy import TAXONOMY
from classifier.training.ely_data import written_examples
from classifier.training.fitting import common_keys, cue_matrix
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
    lines = Path(__file__).with_name("answer_examples.txt").read_text(encoding="utf-8").splitlines()
    for group, line in enumerate(lines[1:]):
        answer, medical, *texts = line.split("|")
        for language, text in zip(("en", "fr", "it"), texts, strict=True):
            english = to_english(text, language, toolkit).text
            task = ely.classify(english, toolkit.find_concepts(english)).task
            examples.append(Example(group, text, language, task, answer, medical))
    return examples


def borrowed_examples() -> list[Example]:
    """The Ely model's written examples, where their type implies these. An empty answer type teaches nothing."""
    lines = Path(__file__).with_name("answer_types_of_ely.txt").read_text(encoding="utf-8").splitlines()
    implied = {code: types for codes, *types in (line.split("|") for line in lines[1:]) for code in codes.split()}
    return [
        Example(-1, row.text, "en", TAXONOMY[row.code].task, "boolean" if is_yes_or_no(row.text) else answer, medical)
        for row in written_examples()
        if row.code in implied
        for answer, medical in [implied[row.code]]
    ]


def fit_heads(examples: Sequence[Example]) -> tuple[LinearHead, LinearHead]:
    """Support vector machines, as in the paper. Each example is shown with and without its task."""
    examples = [*examples, *borrowed_examples()]
    glosses = [to_english(example.text, example.language, None).text for example in examples]
    rows = [
        features_of(example.text, gloss, task)
        for example, gloss in zip(examples, glosses, strict=True)
        for task in (example.task, None)
    ]
    keys = common_keys(rows, at_least=1)
    matrix = cue_matrix(rows, keys)
    trust = np.repeat([_BORROWED_WEIGHT if example.group < 0 else 1.0 for example in examples], 2)

    def fit(labels: NDArray[np.str_]) -> LinearHead:
        known = labels != ""
        model = LinearSVC(class_weight="balanced", random_state=0).fit(matrix[known], labels[known], trust[known])
        no_vector = np.zeros((0, len(model.classes_)), np.float32)
        weights, bias = model.coef_.T.astype(np.float16), model.intercept_.astype(np.float32)
        return LinearHead(tuple(model.classes_.tolist()), keys, weights, no_vector, bias)

    answers, subjects = np.repeat([(example.answer, example.medical) for example in examples], 2, axis=0).T
    return fit(answers), fit(subjects)


if __name__ == "__main__":
    heads = fit_heads(read_examples(Toolkit(Path(sys.argv[1]))))
    for name, head in zip(("answer", "medical"), heads, strict=True):
        (FOLDER / f"{name}.npz").write_bytes(head.to_bytes())
