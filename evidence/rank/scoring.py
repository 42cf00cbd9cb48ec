"""From a pool's signals to one ranker's scores."""

import numpy as np

from evidence.rank import bm25, cqa, essie, meaning, semrep
from evidence.rank.pool import Pool, Signals
from evidence.rank.texts import Numbers
from evidence.rank.weights import Weights, single_rankers

PLENTY = 20
SPARSE, DENSE = 0.25, 0.5  # the candidates' median cosine with the question
FUSED = ("semrep", "cqa", "essie")


def first_signals(pool: Pool) -> Signals:
    return bm25.signals(pool) | essie.signals(pool) | cqa.signals(pool) | semrep.signals(pool) | meaning.signals(pool)


def all_signals(pool: Pool) -> Signals:
    signals, weights = first_signals(pool), single_rankers()
    # The more studies there are on the problem, the more the rest of the question must decide.
    plenty = min(1, signals["problem_central"].sum() / PLENTY)
    signals |= {f"{name}_among_many": plenty * signals[name] for name in ("close_to_aspect", "other_words")}
    # Where most candidates are close, nearly all have good neighbours, and the weight of the evidence must decide.
    density = float(np.clip((np.median(pool.closeness) - SPARSE) / (DENSE - SPARSE), 0, 1))
    signals |= {f"{name}_if_dense": density * signals[name] for name in ("overview", "size")}
    for guide in (weights["first_pass"], weights["fit"] | weights["second_pass"]):
        signals |= meaning.feedback_signals(pool, weigh(signals, guide))
    for name in ("good_neighbours", "good_company"):
        signals[f"{name}_if_sparse"] = (1 - density) * signals[name]
    return signals


def weigh(signals: Signals, weights: Weights) -> Numbers:
    """Rounded, so that equal studies tie whatever the order of the sums."""
    total: Numbers = np.round(sum(weight * signals[name] for name, weight in weights.items()), 9)
    return total


def score(pool: Pool, signals: Signals, ranker: str, fusion: Weights) -> tuple[Numbers, Signals]:
    """The scores, and what each signal added to them."""
    if ranker == "date":
        return pool.each(study.citation.year or 0 for study in pool.studies), {"recent": signals["recent"]}
    if ranker == "rank-fusion":
        # Sneiderman's fusion: each system's rank order, weighted equally.
        points = sum(_points(weigh(signals, single_rankers()[name])) for name in FUSED)
        weights = {signal: weight for name in FUSED for signal, weight in single_rankers()[name].items()}
        return np.asarray(points), _shares(signals, weights)
    weights = fusion if ranker == "fusion" else single_rankers()[ranker]
    if ranker == "meaning":  # alone, it chooses its own best hits
        signals = signals | meaning.feedback_signals(pool, weights["closeness"] * signals["closeness"])
    return weigh(signals, weights), _shares(signals, weights)


def _shares(signals: Signals, weights: Weights) -> Signals:
    return {name: weight * signals[name] for name, weight in weights.items() if weight}


def _points(scores: Numbers) -> Numbers:
    """The share of the others that each candidate beats."""
    return np.searchsorted(np.sort(scores), scores) / len(scores)
