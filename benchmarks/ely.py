"""Ely type and its calibration on NLM's ClinicalQuestions Collection: `python -m benchmarks.ely`.

Five folds; a question's three forms stay together, and model-labelled questions are only ever trained on. The model's
settings were chosen on the first two folds, so the other three are also reported by themselves.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from statistics import mean

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.data import rows
from benchmarks.throwaway import models_folder
from classifier.ely import Classification
from classifier.linear_head import Features, softmax
from classifier.taxonomy import CODES, TAXONOMY, branch
from classifier.training.ely import features_by_text, fit_head
from classifier.training.ely_data import FORMS, Example, Origin, all_examples
from medtext.toolkit import Toolkit

FOLDS = 5
TUNING_FOLDS = 2
Results = list[tuple[Example, Classification]]


def open_toolkit() -> Toolkit:
    return Toolkit(models_folder())


def read_examples() -> list[Example]:
    return all_examples(lambda name: rows(f"questions/{name}"))


def fold_of(example: Example) -> int | None:
    return zlib.crc32(example.question_id.encode()) % FOLDS if example.origin is Origin.COLLECTION else None


def without_twins(train: Sequence[Example], test: Sequence[Example]) -> list[Example]:
    """Drops each model-labelled question that has the words of a test question in any form."""
    tested = {_letters(example.text) for example in test}
    twins = {example.question_id or example.text for example in train if _letters(example.text) in tested}
    return [e for e in train if e.origin is Origin.COLLECTION or (e.question_id or e.text) not in twins]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def splits(examples: Sequence[Example]) -> Iterator[tuple[list[Example], list[Example]]]:
    for fold in range(FOLDS):
        test = [example for example in examples if fold_of(example) == fold]
        yield without_twins([example for example in examples if fold_of(example) != fold], test), test


def ours(train: Sequence[Example], test: Sequence[Example], features: Mapping[str, Features]) -> Results:
    head = fit_head(train, features)
    return [(example, Classification.of(head.probabilities(features[example.text]))) for example in test]


def baseline(train: Sequence[Example], test: Sequence[Example]) -> Results:
    coded = [example for example in train if example.origin is Origin.COLLECTION]
    model = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True), LinearSVC(random_state=0))
    model.fit([example.text for example in coded], [example.code for example in coded])
    shares = softmax(model.decision_function([example.text for example in test]))
    unseen = dict.fromkeys(CODES, 0.0)
    return [
        (example, Classification.of(unseen | dict(zip(model.classes_, row, strict=True))))
        for example, row in zip(test, shares, strict=True)
    ]


def accuracy(results: Results, top: int, forms: Sequence[str] = FORMS) -> float:
    return mean(
        mean(e.code in [guess.code for guess in result.types[:top]] for e, result in results if e.form == form)
        for form in forms
    )


def calibration_error(guesses: Sequence[tuple[float, bool]]) -> float:
    """The gap between confidence and accuracy, over ten equal-width bins."""
    confidence, right = np.array(guesses, dtype=float).T
    bins = np.minimum(confidence * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(guesses))


def print_levels(results: Results) -> None:
    levels = {
        f"level {level}": [
            (best.probability, best.code == branch(example.code, level))
            for example, result in results
            for best in result.branches(level)[:1]
        ]
        for level in (1, 2, 3, 4)
    }
    tasks = [(r.task_probabilities[r.task], r.task is TAXONOMY[example.code].task) for example, r in results]
    for name, guesses in (levels | {"task": tasks}).items():
        print(f"{name:10} accuracy {mean(right for _, right in guesses):.3f}, ECE {calibration_error(guesses):.3f}")


def main() -> None:
    examples = read_examples()
    features = features_by_text(examples, open_toolkit())
    results: Results = []
    baseline_results: Results = []
    for train, test in splits(examples):
        results += ours(train, test, features)
        baseline_results += baseline(train, test)
    untuned = [(example, result) for example, result in results if fold_of(example) not in range(TUNING_FOLDS)]
    print(f"{'':24}top-1  top-3")
    for name, scored in (("TF-IDF SVM", baseline_results), ("Curbside", results), ("  untuned folds", untuned)):
        print(f"{name:24}{accuracy(scored, 1):.3f}  {accuracy(scored, 3):.3f}")
    for form in FORMS:
        print(f"{'  ' + form + ' form':24}{accuracy(results, 1, [form]):.3f}  {accuracy(results, 3, [form]):.3f}")
    print_levels(results)


if __name__ == "__main__":
    main()
