"""Concept and phrase search, after Essie (Ide and colleagues, 2007).

Synonyms count, phrases beat single words, the title beats the abstract, distinct concepts beat repeats,
and negated mentions are not counted.
"""

import numpy as np

from classifier.question import Term
from evidence.rank.bm25 import saturate
from evidence.rank.pool import FINDING, HEADING, TITLE, Pool, Signals, term_words
from evidence.rank.texts import Numbers


def signals(pool: Pool) -> Signals:
    need = pool.need
    counts = {facet.terms[0]: pool.facet_counts(facet) for facet in need.plan.facets}
    counts = {term: pool.term_counts[term] for term in need.question.pico.modifiers} | counts
    weights = np.array([_rarity(term) for term in counts])
    weights /= weights.sum() or 1
    tables = np.array(list(counts.values())).reshape(len(counts), len(pool), 4)
    words = {**need.topic_words, **need.other_words}
    rarity = sum(word.rarity for word in words) or 1
    nothing = np.zeros(len(pool))
    return {
        "concepts_named": weights @ tables.any(axis=2),
        "concepts_in_title": weights @ (tables[:, :, TITLE] > 0),
        "concepts_in_finding": weights @ (tables[:, :, FINDING] > 0),
        "concepts_indexed": weights @ np.minimum(tables[:, :, HEADING], 2) / 2,
        "concepts_repeated": sum(
            (w * saturate(pool, table) for w, table in zip(weights, tables, strict=True)), nothing
        ),
        "words_in_title": sum((w.rarity * (pool.word_counts(w)[:, TITLE] > 0) for w in words), nothing) / rarity,
        "phrases": _phrases(pool),
    }


def _rarity(term: Term) -> float:
    return max((word.rarity for word in term_words(term)), default=1)


def _phrases(pool: Pool) -> Numbers:
    found, most = np.zeros(len(pool)), 0.0
    for pair in pool.need.pairs:
        weight = min(word.rarity for word in pair)
        found += weight * saturate(pool, pool.texts.count(pool.texts.together(pair, reach=2)))
        most += weight
    return found / (most or 1)
