"""Meaning: the stored vectors against the question's, and against the best hits'."""

import numpy as np

from evidence.rank.pool import Pool, Signals
from evidence.rank.texts import Numbers

BEST = 3
LEAST_SPREAD = 0.05  # or a few nearly equal candidates would be pulled far apart


def signals(pool: Pool) -> Signals:
    to_names, to_aspect = pool.need.vectors[2:].astype(np.float64) @ pool.vectors.T
    spread = max(pool.closeness.std(), LEAST_SPREAD)
    return {
        "closeness": pool.closeness,
        "closer_than_most": (pool.closeness - pool.closeness.mean()) / spread / 10,
        "close_to_terms": to_names,
        "close_to_aspect": to_aspect,
    }


def feedback_signals(pool: Pool, scores: Numbers) -> Signals:
    """`scores` are log odds from an earlier pass. A study gains by resembling good ones other than itself."""
    likeness, nearest = pool.likeness, pool.nearest
    trust = np.exp((scores - scores.max()) / 2)
    best = np.argsort(-scores, kind="stable")[:BEST]
    like_best = likeness[:, best]
    like_best[best, range(len(best))] = likeness[best].max(axis=1)  # a study is as like itself as its nearest is
    return {
        "like_best": like_best.mean(axis=1),
        "good_neighbours": trust[nearest].mean(axis=1),
        "good_company": pool.say @ (scores - scores.max()) / 5,
        "crowded": np.take_along_axis(likeness, nearest, axis=1).mean(axis=1),
    }
