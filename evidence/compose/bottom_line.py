"""Choose the few sentences that answer the question."""

from evidence.compose.agreement import others_on
from evidence.compose.inquiry import Inquiry
from evidence.compose.sources import Statement

MOST_QUOTES = 3
WORST_SHORTFALL = 1.0  # a sentence this far below the best one would only pad the answer
REPETITION_ALLOWED = 0.4
CONSIDERED = 30


def choose(inquiry: Inquiry, both_sides: list[Statement]) -> tuple[list[Statement], bool]:
    """The sentences, and whether good studies disagree. `both_sides` are sentences already known to."""
    pool = [statement for statement in inquiry.quotable[:CONSIDERED] if inquiry.may_lead(statement)]
    covering = [statement for statement in pool if not inquiry.cautions.uncovered(statement.source)]
    pool = covering or pool
    both_sides = [statement for statement in both_sides if statement in pool]
    disagree = len(both_sides) == 2
    chosen = inquiry.best_first(both_sides) if disagree else []
    floor = inquiry.score(pool[0]) - WORST_SHORTFALL if pool else 0.0
    leaders = [statement for statement in pool if inquiry.score(statement) >= floor]
    while len(chosen) < (MOST_QUOTES - inquiry.is_indirect):
        worth = {s: inquiry.score(s) - _repetition(s, chosen, inquiry) for s in leaders if s not in chosen}
        best = max(worth, key=worth.__getitem__, default=None)
        if best is None or worth[best] < floor - REPETITION_ALLOWED:
            break
        chosen.append(best)
        opposing = [other for other in others_on(best, inquiry)[1] if other in pool]
        if opposing and not disagree and inquiry.is_good(best.source):
            disagree = True
            if opposing[0] not in chosen:
                chosen = [*chosen[:-1][: MOST_QUOTES - 2], best, opposing[0]]
    return chosen, disagree


def _repetition(statement: Statement, chosen: list[Statement], inquiry: Inquiry) -> float:
    subjects = {mention.id for mention in inquiry.subjects(statement)}
    worst = 0.0
    for earlier in chosen:
        shared = len(statement.stems & earlier.stems) / max(len(statement.stems | earlier.stems), 1)
        same_subject = bool(subjects) and subjects <= {mention.id for mention in inquiry.subjects(earlier)}
        worst = max(
            worst,
            (10.0 if shared > 0.7 else shared)
            + 0.6 * (statement.source is earlier.source)
            + 0.4 * (same_subject and not inquiry.asked),
        )
    return worst
