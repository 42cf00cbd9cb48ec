"""Meaning: the stored vectors against the question's, and against the best hits'."""

import numpy as np

from evidence.rank.pool import Pool, Signals
from evidence.rank.texts import Numbers

LEADERS = 10
NEIGHBOURS = 4
LEAST_SPREAD = 0.05  # or a few nearly equal candidates would be pulled far apart
NEARNESS = 0.1  # a neighbour's say falls by e for each step of this much in cosine


def signals(pool: Pool) -> Signals:
    _, to_names, to_aspect = pool.need.vectors.astype(np.float64) @ pool.vectors.T
    spread = max(pool.closeness.std(), LEAST_SPREAD)
    return {
        "closeness": pool.closeness,
        "closer_than_most": (pool.closeness - pool.closeness.mean()) / spread / 10,
        "close_to_terms": to_names,
        "close_to_aspect": to_aspect,
    }


def feedback_signals(pool: Pool, scores: Numbers) -> Signals:
    """`scores` are log odds from a first pass."""
    order = np.argsort(-scores, kind="stable")
    leaders = order[:LEADERS]
    trust = np.exp((scores - scores.max()) / 2)
    likeness = pool.vectors @ pool.vectors.T
    # A leader must not vouch for itself: it gets its likeness to its nearest neighbour instead.
    np.fill_diagonal(likeness, 0)
    nearest = np.argsort(-likeness, axis=1, kind="stable")[:, :NEIGHBOURS]
    say = np.exp(likeness / NEARNESS)
    np.fill_diagonal(likeness, likeness.max(axis=1))
    return {
        "like_best": likeness[:, order[:3]].mean(axis=1),
        "like_leaders": likeness[:, leaders] @ trust[leaders] / trust[leaders].sum(),
        "good_neighbours": trust[nearest].mean(axis=1),
        "good_company": say @ (scores - scores.max()) / say.sum(axis=1) / 5,
    }
