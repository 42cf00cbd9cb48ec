"""Fits a `LinearHead` with scikit-learn."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from classifier.linear_head import Features, Floats, Keys, LinearHead, known_rows


def common_keys(rows: Sequence[Features], at_least: int) -> Keys:
    keys, counts = np.unique(np.concatenate([row.keys for row in rows]), return_counts=True)
    common: Keys = keys[counts >= at_least]
    return common


def cue_matrix(rows: Sequence[Features], keys: Keys) -> sparse.csr_matrix:
    columns = [known_rows(keys, row.keys) for row in rows]
    lengths = [len(found) for found in columns]
    values = np.repeat([row.cue_value for row in rows], lengths).astype(np.float32)
    return sparse.csr_matrix((values, np.concatenate(columns), np.cumsum([0, *lengths])), (len(rows), len(keys)))


def cue_head(labels: tuple[str, ...], keys: Keys, weights: NDArray[np.float64], bias: list[float]) -> LinearHead:
    no_vector = np.zeros((0, len(labels)), np.float32)
    return LinearHead(labels, keys, weights.astype(np.float16), no_vector, np.array(bias, np.float32))


def vector_matrix(rows: Sequence[Features]) -> Floats:
    return np.stack([row.vector for row in rows])
