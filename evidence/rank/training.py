"""Fits the fusion's weights to questions whose relevant papers are known. Run by `benchmarks.ranking --train`."""

from collections.abc import Collection, Sequence

import numpy as np
from msgspec import Struct

from evidence.rank.pool import Pool
from evidence.rank.relevance import relevant
from evidence.rank.scoring import all_signals
from evidence.rank.texts import Numbers
from evidence.rank.weights import Weights, single_rankers

SHRINKAGE = 0.00005
RIVALS = 35  # a cited paper is compared with the uncited ones that rank this high
LEAST_STAKE = 0.03


class Example(Struct, frozen=True):
    """One question's candidates."""

    names: tuple[str, ...]
    signals: Numbers  # one row a candidate; the last column says whether it is relevant, not a near miss
    is_cited: Numbers


def example(pool: Pool, cited: Collection[str]) -> Example:
    signals = all_signals(pool)
    table = np.column_stack([*signals.values(), relevant(pool, signals)])
    return Example(tuple(signals), table, pool.each(study.citation.pmid in cited for study in pool.studies))


def fit(examples: Sequence[Example], shrinkage: float = SHRINKAGE) -> Weights:
    """Logistic regression on pairs of a cited and an uncited paper, weighted as in LambdaRank.

    Citations say little about the worth of a strong design, a recent year or the right patients, and a collection can
    even reward the opposite. So `[least]` in rankers.toml bounds those weights, and every other is at least 0.
    """
    from scipy.optimize import minimize

    names, least = (*examples[0].names, "relevant"), single_rankers()["least"]
    start = np.array([single_rankers()["fit"].get(name, 0) for name in names], np.float64)
    pairs = [_pairs(one, start) for one in examples if one.is_cited.any()]
    differences, stakes = (np.concatenate(parts) for parts in zip(*pairs, strict=True))
    stakes /= stakes.sum()

    def loss(weights: Numbers) -> tuple[float, Numbers]:
        leads = differences @ weights
        value = stakes @ np.logaddexp(0, -leads) + shrinkage * weights @ weights
        return float(value), 2 * shrinkage * weights - stakes / (1 + np.exp(leads)) @ differences

    bounds = [(None, bound) if (bound := least.get(name, 0)) < 0 else (bound, None) for name in names]
    found = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x
    return {name: round(float(weight), 3) for name, weight in zip(names[:-1], found, strict=False)}


def _pairs(one: Example, weights: Numbers) -> tuple[Numbers, Numbers]:
    """Each pair's difference in signals, and about how much nDCG hangs on its order."""
    ranks = np.argsort(np.argsort(-one.signals @ weights, kind="stable"))
    worth = 1 / np.log2(np.minimum(ranks, RIVALS) + 2)
    cited, rivals = np.flatnonzero(one.is_cited), np.flatnonzero((one.is_cited == 0) & (ranks < RIVALS))
    differences = one.signals[cited, None] - one.signals[rivals]
    stakes = (np.abs(worth[cited, None] - worth[rivals]) + LEAST_STAKE) / np.sort(worth)[-len(cited) :].sum()
    return differences.reshape(-1, len(weights)), stakes.ravel()
