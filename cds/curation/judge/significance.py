"""Whether one ranker really differs from another."""

from collections.abc import Mapping

import numpy as np

from evidence.evaluation import Evaluation, p_value

SIGNIFICANT_BELOW = 0.05
EXACT_UP_TO = 50  # questions


def signed_rank_p(one: Evaluation, other: Evaluation, measure: str) -> float:
    """Wilcoxon's two-sided test, exact for a small set.

    With ties, SciPy tries every permutation, which takes a second for each of a report's hundred tests.
    """
    from scipy.stats import rankdata

    ours, theirs = one.by_question[measure], other.by_question[measure]
    if len(ours) > EXACT_UP_TO:
        return p_value(one, other, measure)
    differences = np.round([ours[question] - theirs[question] for question in ours], 12)
    differences = differences[differences != 0]
    ranks = (2 * rankdata(abs(differences))).astype(int)  # doubled, since tied ranks can end in a half
    chances = np.ones(1)  # of each sum of ranks, if every sign were a coin toss
    for rank in ranks:
        chances = (np.pad(chances, (0, rank)) + np.pad(chances, (rank, 0))) / 2
    smaller = min(ranks[differences > 0].sum(), ranks[differences < 0].sum())
    return min(1.0, 2 * float(chances[: smaller + 1].sum()))


def holm(p_values: Mapping[str, float]) -> set[str]:
    """The comparisons that stay significant when all are made at once."""
    passed: set[str] = set()
    for name in sorted(p_values, key=p_values.__getitem__):
        if p_values[name] * (len(p_values) - len(passed)) >= SIGNIFICANT_BELOW:
            break
        passed.add(name)
    return passed
