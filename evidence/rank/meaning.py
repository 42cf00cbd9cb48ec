"""Meaning: the stored vectors against the question's, and against the best hits'."""

from collections import defaultdict

import numpy as np

from evidence.rank.bm25 import saturate
from evidence.rank.pool import Pool, Signals
from evidence.rank.texts import Numbers, Word, word_of
from retrieval.facets import content_words

LEADERS = 10
FEEDBACK_WORDS = 10
NEIGHBOURS = 4


def signals(pool: Pool) -> Signals:
    return {"closeness": pool.closeness}


def feedback_signals(pool: Pool, scores: Numbers) -> Signals:
    """`scores` are log odds from a first pass."""
    order = np.argsort(-scores, kind="stable")
    leaders = order[:LEADERS]
    trust = np.exp((scores - scores.max()) / 2)
    likeness = pool.vectors @ pool.vectors.T
    # A leader must not vouch for itself: it gets its likeness to its nearest neighbour instead.
    np.fill_diagonal(likeness, 0)
    nearest = np.argsort(-likeness, axis=1, kind="stable")[:, :NEIGHBOURS]
    np.fill_diagonal(likeness, likeness.max(axis=1))
    return {
        "like_best": likeness[:, order[:3]].mean(axis=1),
        "like_leaders": likeness[:, leaders] @ trust[leaders] / trust[leaders].sum(),
        "good_neighbours": trust[nearest].mean(axis=1),
        "leaders_words": _leaders_words(pool, {int(row): trust[row] for row in leaders}),
    }


def _leaders_words(pool: Pool, trust: dict[int, float]) -> Numbers:
    """The rare words that the leaders' titles share find papers that word the topic otherwise."""
    votes: defaultdict[Word, list[float]] = defaultdict(list)
    for row, weight in trust.items():
        for word in dict.fromkeys(map(word_of, content_words(pool.studies[row].citation.title))):
            votes[word].append(weight * word.rarity)
    weights = {word: sum(each) for word, each in votes.items() if word.root and len(each) > 1}
    best = sorted(weights, key=weights.__getitem__, reverse=True)[:FEEDBACK_WORDS]
    found = sum((weights[word] * saturate(pool, pool.word_counts(word)) for word in best), np.zeros(len(pool)))
    return found / (sum(weights[word] for word in best) or 1)
