"""Jindal's comparison of classifiers for Ely's types, on the collection alone: `python -m benchmarks.jindal`.

The features are our word cues and MeSH classes, not his. Scores are top-1 accuracy on the short form, 5-fold.
"""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from benchmarks.data import rows
from benchmarks.ely import FOLDS, fold_of, open_toolkit
from classifier.ely.features import class_cues, word_cues
from classifier.linear_head import Features
from classifier.taxonomy import branch
from classifier.training.ely_data import Example, collection_examples
from classifier.training.fitting import common_keys, cue_matrix

WHAT_CAUSE = re.compile(
    r"\b(?:what|can|could)\b.*\bcaus|\bwhy (?:do|does|did)\b|differential diagnos|distinguish.*possibilit|\bdue to\b",
    re.I,
)
LEARNERS: dict[str, Callable[[], Any]] = {
    "naive Bayes": lambda: MultinomialNB(alpha=0.01),
    "maximum entropy": lambda: LogisticRegression(C=30, tol=1e-3),
    "decision tree": lambda: DecisionTreeClassifier(random_state=0),
    "nearest neighbour": lambda: KNeighborsClassifier(10, weights="distance"),
    "SVM": lambda: LinearSVC(random_state=0),
}
Codes = NDArray[np.str_]


def flat(learner: Callable[[], Any], train: Any, codes: Codes, test: Any) -> Codes:
    guesses: Codes = learner().fit(train, codes).predict(test)
    return guesses


def hierarchical(learner: Callable[[], Any], train: Any, codes: Codes, test: Any) -> Codes:
    """First the top branch, then the type within it."""
    tops = np.array([branch(code, 1) for code in codes])
    chosen, guesses = flat(learner, train, tops, test), np.empty(test.shape[0], codes.dtype)
    for top in set(chosen):
        within = codes[tops == top]
        one_type = len(set(within)) == 1
        guesses[chosen == top] = (
            within[0] if one_type else flat(learner, train[tops == top], within, test[chosen == top])
        )
    return guesses


def print_rules(examples: list[Example]) -> None:
    for form in ("short", "general"):
        asked = [example for example in examples if example.form == form]
        truth = [branch(example.code, 2) == "1.1" for example in asked]
        fired = [bool(WHAT_CAUSE.search(example.text)) for example in asked]
        recall, specificity = recall_score(truth, fired), recall_score(truth, fired, pos_label=False)
        precision = precision_score(truth, fired)
        print(f'"what cause" rules, {form} form: {recall=:.3f}, {specificity=:.3f}, {precision=:.3f}')


def main() -> None:
    toolkit, examples = open_toolkit(), collection_examples(rows("questions/ely.jsonl"))
    print_rules(examples)
    examples = [example for example in examples if example.form == "short"]
    codes, folds = (
        np.array([example.code for example in examples]),
        np.array([fold_of(example) for example in examples]),
    )
    texts = [example.text for example in examples]
    words = [Features.of(word_cues(text)) for text in texts]
    semantic = [Features.of([*word_cues(text), *class_cues(text, toolkit.find_concepts(text))]) for text in texts]
    matrices = [cue_matrix(features, common_keys(features, at_least=2)) for features in (words, semantic)]
    print(f"{'':20}{'words, flat':>16}{'hierarchical':>16}{'semantic, flat':>16}{'hierarchical':>16}")
    for name, learner in LEARNERS.items():
        right = [
            sum(
                (
                    scheme(learner, matrix[folds != fold], codes[folds != fold], matrix[folds == fold])
                    == codes[folds == fold]
                ).sum()
                for fold in range(FOLDS)
            )
            for matrix in matrices
            for scheme in (flat, hierarchical)
        ]
        print(f"{name:20}" + "".join(f"{count / len(codes):16.3f}" for count in right))


if __name__ == "__main__":
    main()
