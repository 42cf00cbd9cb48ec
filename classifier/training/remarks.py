"""Rebuilds the weights that judge a remark on a drug: `python -m classifier.training.remarks MODELS_FOLDER`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from classifier.linear_head import LinearHead
from classifier.patient.remarks import WEIGHTS, remark_features
from classifier.training.fitting import common_keys, cue_matrix, vector_matrix
from medtext.datafiles import lines
from medtext.toolkit import Toolkit

STRENGTH = 10


def examples() -> Iterator[tuple[str, str, bool]]:
    """The words before the drug, those after it, and whether they speak against it."""
    for line in lines(Path(__file__).with_name("remark_examples.txt")):
        label, _, remarks = line.partition(": ")
        for before, _, after in (remark.partition("X") for remark in remarks.split(" | ")):
            yield before, after, label == "against"


def main(models: Path) -> None:
    encoder, written = Toolkit(models).encoder, list(examples())
    rows = [remark_features(before, after, encoder) for before, after, _ in written]
    keys = common_keys(rows, at_least=1)
    matrix = sparse.hstack([cue_matrix(rows, keys), vector_matrix(rows)], format="csr")
    model = LogisticRegression(C=STRENGTH, solver="liblinear", random_state=0)
    model.fit(matrix, [is_against for _, _, is_against in written])
    of_cues, of_meaning = np.split(model.coef_.T.astype(np.float32), [len(keys)])
    head = LinearHead(("against",), keys, of_cues.astype(np.float16), of_meaning, model.intercept_.astype(np.float32))
    WEIGHTS.write_bytes(head.to_bytes())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
