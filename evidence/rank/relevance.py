"""Whether a study may be shown as an answer. This is a safety decision, apart from any score."""

import numpy as np
from numpy.typing import NDArray

from classifier.question import Term
from evidence.rank.pool import ABSTRACT, FINDING, HEADING, TITLE, Pool
from evidence.rank.texts import Numbers

Flags = NDArray[np.bool_]
LEAST_CLOSENESS = 0.3


def relevant(pool: Pool) -> Flags:
    """It names the problem and the drug, and is about them."""
    need = pool.need
    flags = np.full(len(pool), bool(need.plan.essentials) and not need.question.unknown)
    central = np.zeros(len(pool), bool)
    for facet in need.plan.essentials:
        counts = pool.facet_counts(facet)
        flags &= counts.any(axis=1)
        central |= _is_central(counts)
        if facet.slot == "intervention" or facet is need.plan.essentials[0]:
            flags &= _is_central(counts) | (counts[:, FINDING] > 0) | (counts[:, ABSTRACT] + counts[:, HEADING] > 1)
    return flags & central & (pool.closeness >= LEAST_CLOSENESS)


def _is_central(counts: Numbers) -> Flags:
    return (counts[:, TITLE] > 0) | (counts[:, HEADING] > 1) | (counts[:, ABSTRACT] + counts[:, FINDING] > 2)


def missing_terms(pool: Pool) -> list[tuple[Term, ...]]:
    """For each study, the frame's terms that it does not name. One of several alternatives is enough."""
    named = [(facet, pool.facet_counts(facet).any(axis=1).tolist()) for facet in pool.need.plan.facets]
    return [tuple(term for facet, rows in named if not rows[row] for term in facet.terms) for row in range(len(pool))]
