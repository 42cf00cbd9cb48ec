"""Three ways to fit a `LinearModel`, each by L-BFGS with an L2 penalty."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from classifier.linear_head import Floats, softmax
from evidence.read.linear import LinearModel, hashed
from evidence.read.roles import FORBIDDEN, marginals

Row = TypeVar("Row")


def folds(rows: Sequence[Row], count: int = 5) -> Iterator[tuple[list[Row], list[Row]]]:
    """Training and held-out rows for each round of cross-validation."""
    for fold in range(count):
        yield [row for at, row in enumerate(rows) if at % count != fold], list(rows[fold::count])


def fit_classes(
    examples: Iterable[Iterable[str]], labels: Sequence[str], penalty: float, min_count: int = 2
) -> LinearModel:
    """Multinomial logistic regression."""
    keys, matrix = _matrix(examples, min_count)
    names = sorted(set(labels))
    truth = np.eye(len(names), dtype=np.float32)[[names.index(label) for label in labels]]

    def loss(scores: Floats) -> tuple[float, Floats]:
        shares = softmax(scores)
        return -float(np.log((shares * truth).sum(axis=1, dtype=np.float64) + 1e-30).sum()), shares - truth

    return LinearModel(keys, _minimise(matrix, len(names), loss, penalty), tuple(names))


def fit_choice(groups: Sequence[Sequence[tuple[list[str], bool]]], penalty: float, min_count: int = 2) -> LinearModel:
    """Scores whose softmax picks one of each group's right candidates."""
    keys, matrix = _matrix((features for group in groups for features, _ in group), min_count)
    right = np.array([is_right for group in groups for _, is_right in group])
    owner = np.repeat(np.arange(len(groups)), [len(group) for group in groups])

    def loss(scores: Floats) -> tuple[float, Floats]:
        powers = np.exp(scores[:, 0].astype(np.float64))
        total, good = np.bincount(owner, powers), np.bincount(owner, powers * right)
        slope = powers / total[owner] - powers * right / good[owner]
        return float(np.log(total / good).sum()), slope[:, None].astype(np.float32)

    return LinearModel(keys, _minimise(matrix, 1, loss, penalty), ("score",))


def fit_chain(
    chains: Sequence[tuple[list[list[str]], list[list[bool]]]], labels: Sequence[str], penalty: float, min_count: int
) -> LinearModel:
    """A linear-chain CRF from partial labels: each step lists the labels that it may have.

    Trained by Adam on the gradient alone, which the product's forward-backward pass already gives.
    """
    keys, matrix = _matrix((step for steps, _ in chains for step in steps), min_count)
    limits = np.where([step for _, allowed in chains for step in allowed], 0, FORBIDDEN).astype(np.float32)
    by_length, at = defaultdict(list), 0
    for steps, _ in chains:
        by_length[len(steps)].append(range(at, at + len(steps)))
        at += len(steps)
    batches = [np.array(rows) for rows in by_length.values()]
    values = np.zeros((len(keys) + len(labels), len(labels)), np.float32)
    mean, square = np.zeros_like(values), np.zeros_like(values)
    weights, transitions = values[: len(keys)], values[len(keys) :]
    for step in range(1, 81):
        scores, gradient = matrix @ weights, penalty * values
        for rows in batches:
            free, free_counts = marginals(scores[rows], transitions)
            held, held_counts = marginals(scores[rows] + limits[rows], transitions)
            scores[rows] = free - held
            gradient[len(keys) :] += free_counts - held_counts
        gradient[: len(keys)] += matrix.T @ scores
        mean += 0.2 * (gradient - mean)
        square += 0.1 * (gradient**2 - square)
        values -= 0.1 * (1.02 - step / 80) * mean / (np.sqrt(square) + 1)
    return LinearModel(keys, weights, tuple(labels), transitions)


def _matrix(examples: Iterable[Iterable[str]], min_count: int) -> tuple[NDArray[np.uint32], Any]:
    rows = [hashed(features) for features in examples]
    keys, columns, counts = np.unique(np.fromiter(chain(*rows), np.uint32), return_inverse=True, return_counts=True)
    matrix = csr_matrix((np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, rows)])))
    return keys[counts >= min_count], matrix[:, counts >= min_count]


def _minimise(matrix: Any, columns: int, loss: Callable[[Floats], tuple[float, Floats]], penalty: float) -> Floats:
    def objective(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        value, slope = loss(matrix @ flat.reshape(-1, columns).astype(np.float32))
        return value + penalty * float(flat @ flat) / 2, (matrix.T @ slope).ravel() + penalty * flat

    start = np.zeros(matrix.shape[1] * columns)
    best = minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": 80, "maxcor": 5})
    weights: Floats = best.x.reshape(-1, columns).astype(np.float32)
    return weights
