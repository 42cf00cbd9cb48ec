"""Rebuild the weights that tell questions from background and that find the focus.

    python -m classifier.training.decomposition MODELS_FOLDER gard_sentences.jsonl gard_requests.jsonl

The data are the GARD requests annotated by Roberts and colleagues at the US National Library of Medicine, and
model-written sentences.
"""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from classifier.decomposition import focus, sentences
from classifier.enquiry import Enquiry
from classifier.linear_head import Features, LinearHead
from classifier.question import Corrections
from classifier.training.ely_data import everyday_examples, grouped
from classifier.training.fitting import common_keys, cue_head, cue_matrix
from medtext.sentences import split_sentences
from medtext.toolkit import Toolkit

Row = Mapping[str, Any]
Choice = list[tuple[Features, bool]]  # a text's candidates, and which of them are its focus
FOCUS_PENALTY = 0.03
MARKED_WEIGHT, WRITTEN_WEIGHT = 0.1, 0.5


def written_sentences() -> Iterator[tuple[str, bool]]:
    """Requests and notes as people type them, and the cases that doctors tell before a question."""
    yield from ((text, label == "QUESTION") for label, text in grouped("sentence_examples.txt"))
    for example in everyday_examples():
        *case, last = (span.of(example.text) for span in split_sentences(example.text))
        yield from ((sentence, False) for sentence in case if "?" in last and "?" not in sentence)


def fit_sentences(rows: Sequence[Row]) -> LinearHead:
    """Only sentences without a question mark reach the model, so those with one count for little."""
    taught = [(row["text"], row["label"] == "QUESTION", MARKED_WEIGHT if "?" in row["text"] else 1) for row in rows]
    texts, labels, trust = zip(*taught, *((*written, WRITTEN_WEIGHT) for written in written_sentences()), strict=True)
    features = [sentences.sentence_features(text) for text in texts]
    keys = common_keys(features, at_least=2)
    model = LogisticRegression(C=30, max_iter=1000).fit(cue_matrix(features, keys), labels, trust)
    weights = np.stack([model.coef_[0], np.zeros(len(keys))], axis=1)
    return cue_head(("question", "background"), keys, weights, [model.intercept_[0], 0])


def focus_choice(row: Row, toolkit: Toolkit) -> Choice:
    enquiry = Enquiry(row["text"], toolkit, Corrections())
    candidates = focus.focus_candidates(enquiry.passage, enquiry.parse.identifiers)
    return [(features, [span.start, span.end] in row["focus"]) for span, features in candidates]


def fit_focus(choices: Sequence[Choice]) -> LinearHead:
    """Maximises the share of each text's softmax that falls on a right candidate."""
    choices = [choice for choice in choices if any(right for _, right in choice)]
    features = [features for choice in choices for features, _ in choice]
    is_right = np.array([right for choice in choices for _, right in choice])
    text_of = np.repeat(np.arange(len(choices)), [len(choice) for choice in choices])
    keys = common_keys(features, at_least=3)
    matrix = cue_matrix(features, keys)

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        powers = np.exp(matrix @ weights)
        total, on_right = np.bincount(text_of, powers), np.bincount(text_of, powers * is_right)
        slope = powers / total[text_of] - powers * is_right / on_right[text_of]
        penalty = FOCUS_PENALTY * weights @ weights / 2
        return float(np.log(total / on_right).sum() + penalty), matrix.T @ slope + FOCUS_PENALTY * weights

    fitted = minimize(loss, np.zeros(len(keys)), jac=True, method="L-BFGS-B")
    return cue_head(("focus",), keys, fitted.x[:, None], [0])


def main(models: Path, *files: Path) -> None:
    labelled, requests = ([json.loads(line) for line in path.read_text("utf-8").splitlines()] for path in files)
    toolkit = Toolkit(models)
    sentences.WEIGHTS.write_bytes(fit_sentences(labelled).to_bytes())
    focus.WEIGHTS.write_bytes(fit_focus([focus_choice(row, toolkit) for row in requests]).to_bytes())


if __name__ == "__main__":
    with threadpool_limits(1):
        main(*map(Path, sys.argv[1:]))
