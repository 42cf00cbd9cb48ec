"""Fits the fusion's weights to questions whose relevant papers are known. Run by `benchmarks.ranking --train`."""

from collections.abc import Collection, Sequence

import numpy as np
from msgspec import Struct

from evidence.rank.pool import Pool
from evidence.rank.relevance import relevant
from evidence.rank.scoring import all_signals
from evidence.rank.texts import Numbers
from evidence.rank.weights import Weights, single_rankers

SHRINKAGE = 0.0003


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
    """Softmax regression over each question's candidates.

    Citations say little about the worth of a strong design, a recent year or the right patients, and a collection can
    even reward the opposite. So `[least]` in rankers.toml bounds those weights, and every other is at least 0.
    """
    from scipy.optimize import minimize

    examples = [one for one in examples if one.is_cited.any()]
    names, least = examples[0].names, single_rankers()["least"]
    table = np.concatenate([one.signals - one.signals.mean(axis=0) for one in examples])
    target = np.concatenate([one.is_cited / one.is_cited.sum() for one in examples])
    sizes = [len(one.is_cited) for one in examples]
    starts = np.cumsum([0, *sizes[:-1]])

    def loss(weights: Numbers) -> tuple[float, Numbers]:
        scores = table @ weights
        chances = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        chances /= np.repeat(np.add.reduceat(chances, starts), sizes)
        value = -target @ np.log(chances + 1e-300) / len(examples) + shrinkage * weights @ weights
        return value, (chances - target) @ table / len(examples) + 2 * shrinkage * weights

    bounds = [(None, bound) if (bound := least.get(name, 0)) < 0 else (bound, None) for name in (*names, "")]
    found = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return {name: round(float(weight), 3) for name, weight in zip(names, found, strict=False)}
