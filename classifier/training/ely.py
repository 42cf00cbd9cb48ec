"""Rebuilds the Ely weights: `python -m classifier.training.ely MODELS_FOLDER QUESTIONS_FOLDER`.

The data: NLM's ClinicalQuestions Collection, gathered and coded by Ely, D'Alessandro and colleagues; more of it from
Ben Abacha and Demner-Fushman, model-labelled; consumers' questions typed by Roberts and colleagues (GARD) and by
Ben Abacha and colleagues (medication); and model-written examples.
"""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.decomposition import TruncatedSVD
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from classifier.ely import SHIPPED_HEAD
from classifier.ely.features import features_of
from classifier.linear_head import Features, LinearHead
from classifier.taxonomy import CODES, TAXONOMY, branch
from classifier.training.ely_data import Example, Origin, Rows, all_examples
from classifier.training.fitting import common_keys, cue_matrix, vector_matrix
from medtext.toolkit import Toolkit

# Chosen on the first two folds of benchmarks/ely.py.
_COMPONENTS = 400
_CONSUMER_WEIGHT = 0.4
_RARE_TYPE_BOOST, _USUAL_TYPE_SIZE = 0.3, 200
_REGRESSION_SHARE = 0.88
_MACHINES = (  # a machine's share of the score, and the group that it puts each type in
    (0.6, CODES),
    (0.5, [TAXONOMY[code].task for code in CODES]),
    (0.3, [branch(code, 2) for code in CODES]),
)
_STEP = 1 / 16  # of a cue's weight; rounded so, the file is a third of the size


def features_by_text(examples: Iterable[Example], toolkit: Toolkit) -> dict[str, Features]:
    texts = {example.text for example in examples}
    return {text: features_of(text, toolkit.find_concepts(text), toolkit.encoder) for text in texts}


def fit_head(examples: Sequence[Example], features: Mapping[str, Features]) -> LinearHead:
    """An ensemble that is still one linear head: the sum of four linear models' scores.

    A logistic regression on the encoder's vectors and the cues' main components generalises. Support vector machines
    on the cues know exact phrases: one tells the types apart, one the tasks and one the branches, so that a rare type
    learns from its neighbours. Their shares of the sum also calibrate it.
    """
    examples = list({(example.question_id, example.text): example for example in examples}.values())
    rows = [features[example.text] for example in examples]
    labels = np.array([CODES.index(example.code) for example in examples])
    weights = (np.bincount(labels)[labels] / _USUAL_TYPE_SIZE) ** -_RARE_TYPE_BOOST
    weights *= [_CONSUMER_WEIGHT if example.origin is Origin.CONSUMER else 1 for example in examples]
    keys = common_keys(rows, at_least=3)
    cues = cue_matrix(rows, keys)
    rarity = (np.log(len(rows) / cues.getnnz(axis=0)) / 5).astype(np.float32)
    cues = cues @ sparse.diags(rarity)

    components = TruncatedSVD(_COMPONENTS, n_iter=2, random_state=0).fit(cues).components_.astype(np.float32)
    components /= np.linalg.norm(cues @ components.T, axis=1).mean()
    dense = np.hstack([cues @ components.T, vector_matrix(rows)])
    centre = dense.mean(axis=0)
    regression = LogisticRegression(C=1.5, tol=3e-4).fit(dense - centre, labels, sample_weight=weights)
    on_components, on_vectors = np.split(_REGRESSION_SHARE * regression.coef_.T, [_COMPONENTS])
    on_cues = components.T @ on_components
    bias = _REGRESSION_SHARE * (regression.intercept_ - regression.coef_ @ centre)

    for share, groups in _MACHINES:
        group_of = np.unique(groups, return_inverse=True)[1]
        machine = LinearSVC(C=0.2, tol=1e-2, dual=True, random_state=0).fit(cues, group_of[labels], weights)
        on_cues += share * machine.coef_[group_of].T
        bias += share * machine.intercept_[group_of]
    cue_weights = np.round(rarity[:, None] * on_cues / _STEP).astype(np.int16) * np.float16(_STEP)
    return LinearHead(
        CODES, keys, cue_weights.astype(np.float16), on_vectors.astype(np.float32), bias.astype(np.float32)
    )


def main(models: str, questions: str) -> None:
    def read(name: str) -> Rows:
        with Path(questions, name).open(encoding="utf-8") as lines:
            return [json.loads(line) for line in lines]

    examples = all_examples(read)
    SHIPPED_HEAD.write_bytes(fit_head(examples, features_by_text(examples, Toolkit(Path(models)))).to_bytes())


if __name__ == "__main__":
    with threadpool_limits(1):  # sums come out differently with each number of threads
        main(*sys.argv[1:])
