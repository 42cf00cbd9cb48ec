"""Rebuilds the answer-type and medical-type weights: `python -m classifier.training.answer_types MODELS_FOLDER`.

The examples are model-written and model-labelled; the classes are those of Cruchet, Gaudinat and Boyer.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec import Struct
from sklearn.svm import LinearSVC

from classifier.answer_types import FOLDER
from classifier.answer_types.features import features_of
from classifier.ely import ElyClassifier
from classifier.languages import to_english
from classifier.linear_head import LinearHead
from classifier.question import Task
from classifier.training.fitting import common_keys, cue_matrix
from medtext.toolkit import Toolkit


class Example(Struct, frozen=True):
    group: int  # shared by a question's three languages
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


def fit_heads(examples: Sequence[Example]) -> tuple[LinearHead, LinearHead]:
    """Support vector machines, as in the paper. Each example is shown with and without its task."""
    glosses = [to_english(example.text, example.language, None).text for example in examples]
    rows = [
        features_of(example.text, gloss, task)
        for example, gloss in zip(examples, glosses, strict=True)
        for task in (example.task, None)
    ]
    keys = common_keys(rows, at_least=1)
    matrix = cue_matrix(rows, keys)

    def fit(labels: list[str]) -> LinearHead:
        model = LinearSVC(C=1.0, class_weight="balanced", random_state=0).fit(matrix, np.repeat(labels, 2))
        no_vector = np.zeros((0, len(model.classes_)), np.float32)
        weights, bias = model.coef_.T.astype(np.float16), model.intercept_.astype(np.float32)
        return LinearHead(tuple(model.classes_.tolist()), keys, weights, no_vector, bias)

    return fit([example.answer for example in examples]), fit([example.medical for example in examples])


if __name__ == "__main__":
    heads = fit_heads(read_examples(Toolkit(Path(sys.argv[1]))))
    for name, head in zip(("answer", "medical"), heads, strict=True):
        (FOLDER / f"{name}.npz").write_bytes(head.to_bytes())
