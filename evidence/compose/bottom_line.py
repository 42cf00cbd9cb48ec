"""Choose the few sentences that answer the question."""

from collections.abc import Sequence
from typing import NamedTuple

from evidence.compose.agreement import others_on
from evidence.compose.inquiry import Inquiry
from evidence.compose.selection import FOLLOWS
from evidence.compose.sources import Statement, Verdict
from evidence.compose.wording import is_untested
from evidence.reading import Role
from retrieval.templates import View

MOST_QUOTES = 3
MOST_OF_ONE_STUDY = 2  # three would look like three studies
WORST_SHORTFALL = 0.8  # a sentence worth this much less than the best one would only pad the answer


class BottomLine(NamedTuple):
    statements: tuple[Statement, ...] = ()
    is_disputed: bool = False  # good studies disagree, and both sides are among the statements


def choose(inquiry: Inquiry, both_sides: list[Statement]) -> BottomLine:
    """`both_sides` are sentences of good studies that are already known to disagree."""
    leading = list(filter(inquiry.may_lead, inquiry.selection.quotable))
    if not leading:
        return BottomLine()
    # The other side of a question is heard at a lower bar than the one that leads.
    pool = list(filter(inquiry.may_lead, dict.fromkeys([*leading, *inquiry.selection.answering])))
    pool = [statement for statement in pool if not inquiry.cautions.misses_the_patient(statement.source)] or pool
    if inquiry.selection.is_indirect:
        chosen, is_disputed = BottomLine((leading[0],))
    else:
        chosen, is_disputed = _best(list(filter(inquiry.selection.answers, leading)), both_sides, pool, inquiry)
    if other_side := _dissent(chosen, pool, inquiry) or _warning(chosen, pool, inquiry):
        chosen = (*chosen[: MOST_QUOTES - 1], other_side)
    return BottomLine(chosen, is_disputed)


def _best(answers: list[Statement], both_sides: list[Statement], pool: list[Statement], inquiry: Inquiry) -> BottomLine:
    floor = inquiry.selection.worth(answers[0]) - WORST_SHORTFALL
    is_disputed = len(both_sides) == 2 and all(statement in pool for statement in both_sides)
    chosen = inquiry.selection.best_first(both_sides) if is_disputed else []
    while len(chosen) < MOST_QUOTES:
        left = (one for one in answers if one not in chosen and (not chosen or _may_follow(one, chosen, inquiry)))
        worth = {one: inquiry.selection.worth(one) - _repetition(one, chosen, inquiry) for one in left}
        best = max(worth, key=worth.__getitem__, default=None)
        if best is None or worth[best] < floor:
            break
        chosen.append(best)
        opposing = [other for other in others_on(best, inquiry)[1] if other in pool]
        if opposing and not is_disputed and inquiry.is_good(best.source):
            is_disputed = True
            if opposing[0] not in chosen:
                chosen = [*chosen[:-1][: MOST_QUOTES - 2], best, opposing[0]]
    return BottomLine(tuple(chosen), is_disputed)


def _may_follow(statement: Statement, chosen: list[Statement], inquiry: Inquiry) -> bool:
    is_bare = inquiry.view is View.OPTIONS and is_untested(statement)
    is_opinion = inquiry.view is View.HARMS and not statement.sentence.is_finding  # it must not soften a study's harm
    is_heard = sum(one.source is statement.source for one in chosen) >= MOST_OF_ONE_STUDY
    if is_bare or is_opinion or is_heard or inquiry.is_in_doubt(statement):
        return False
    return inquiry.selection.passes(statement, *FOLLOWS)


def _dissent(chosen: Sequence[Statement], pool: list[Statement], inquiry: Inquiry) -> Statement | None:
    """Praise for what was asked about does not stand alone while a good study found no benefit."""
    verdicts = {statement.verdict for statement in chosen}
    is_of_one_use = bool(inquiry.asked and (inquiry.frame.problem or inquiry.frame.outcome))
    if inquiry.view is not View.OPTIONS or not is_of_one_use or Verdict.BENEFIT not in verdicts:
        return None
    quoted = {statement.source for statement in chosen}
    dissenting = (
        statement
        for statement in pool
        if statement.verdict is Verdict.NO_BENEFIT
        and statement.sentence.role is Role.CONCLUSION
        and statement.source not in quoted
        and not statement.source.ranked.missing
        and not inquiry.is_in_doubt(statement)
        and inquiry.is_good(statement.source)
    )
    return None if Verdict.NO_BENEFIT in verdicts else next(dissenting, None)


def _warning(chosen: Sequence[Statement], pool: list[Statement], inquiry: Inquiry) -> Statement | None:
    """Reassurance does not stand alone while a study of the same question sums up with a harm."""
    if inquiry.view is not View.HARMS or not chosen or not all(statement.says("reassures") for statement in chosen):
        return None
    summing_up = (one for one in pool if one in one.source.summary and not one.source.ranked.missing)
    return next((one for one in summing_up if one.tells_of_ill_effect), None)


def _repetition(statement: Statement, chosen: list[Statement], inquiry: Inquiry) -> float:
    subjects = {mention.id for mention in inquiry.subjects(statement)}
    worst = 0.0
    for earlier in chosen:
        shared = len(statement.stems & earlier.stems) / max(len(statement.stems | earlier.stems), 1)
        same_subject = bool(subjects) and subjects <= {mention.id for mention in inquiry.subjects(earlier)}
        worst = max(
            worst,
            (10.0 if shared > 0.7 else shared)
            + 0.3 * (statement.source is earlier.source)
            + 0.4 * (same_subject and not inquiry.asked),
        )
    return worst
