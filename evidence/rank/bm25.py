"""Plain word matching."""

from collections.abc import Iterable

import numpy as np

from evidence.rank.pool import ABSTRACT, TITLE, Pool, Signals
from evidence.rank.texts import Numbers, Word

K1, B = 1.2, 0.6
USUAL_LENGTH = 240


def saturate(pool: Pool, counts: Numbers) -> Numbers:
    """From 0 to 1: repeats count for less and less, and for less in a long text."""
    frequency = 2 * counts[:, TITLE] + counts[:, ABSTRACT]
    length = pool.texts.lengths[:, TITLE] + pool.texts.lengths[:, ABSTRACT]
    saturated: Numbers = frequency / (frequency + K1 * (1 - B + B * length / USUAL_LENGTH))
    return saturated


def bm25(pool: Pool, words: Iterable[Word]) -> Numbers:
    return sum((word.rarity * saturate(pool, pool.word_counts(word)) for word in words), np.zeros(len(pool)))


def signals(pool: Pool) -> Signals:
    need = pool.need
    most = sum(word.rarity for word in need.topic_words or need.other_words) or 1
    return {"topic_words": bm25(pool, need.topic_words) / most, "other_words": bm25(pool, need.other_words) / most}
