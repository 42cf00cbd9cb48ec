"""For a yes-or-no question: which studies say yes, which say no, and which do not say."""

from evidence.answer import Stances
from evidence.compose.agreement import is_head_to_head
from evidence.compose.inquiry import Inquiry
from evidence.compose.levels import UNPLACED, oxford_level
from evidence.compose.quoting import quote
from evidence.compose.sources import Statement, Verdict
from evidence.read.stance import stance
from retrieval.templates import View

MOST_STUDIES = 8


def take_sides(inquiry: Inquiry) -> dict[str, list[Statement]]:
    """Each study's best sentence under "yes", "no" or "maybe", strongest design first.

    The side is read from the sentence that is shown, so a reader can check it.
    """
    best: dict[int, Statement] = {}
    for statement in inquiry.answering:
        if statement in statement.source.summary and len(best) < MOST_STUDIES:
            best.setdefault(statement.source.position, statement)
    sides: dict[str, list[Statement]] = {"yes": [], "no": [], "maybe": []}
    for statement in sorted(best.values(), key=lambda s: oxford_level(s.source, inquiry.task) or UNPLACED):
        frame = inquiry.frame
        names = (statement.words_for(frame.intervention), statement.words_for(frame.outcome))
        found = stance(inquiry.question.english, [statement.text], *names)
        sure = found.sure and statement.verdict is not Verdict.UNCERTAIN and _addresses_all(inquiry, statement)
        is_only_no_better = found.label == "no" and _asks_if_it_works(inquiry) and is_head_to_head(statement)
        sides[found.label if sure and not is_only_no_better else "maybe"].append(statement)
    return sides


def _asks_if_it_works(inquiry: Inquiry) -> bool:
    return inquiry.view is View.OPTIONS and not inquiry.frame.comparison


def _addresses_all(inquiry: Inquiry, statement: Statement) -> bool:
    frame = inquiry.frame
    slots = (frame.intervention, frame.comparison, frame.outcome)
    return not statement.source.ranked.missing and all(any(map(statement.names, slot)) for slot in slots if slot)


def good_on_both_sides(inquiry: Inquiry, sides: dict[str, list[Statement]]) -> list[Statement]:
    """The best sentence of a good study on each side, or nothing if one side has none."""
    good = [inquiry.best_first([s for s in sides[side] if inquiry.is_good(s.source)]) for side in ("yes", "no")]
    return [side[0] for side in good] if all(good) else []


def quoted(inquiry: Inquiry, sides: dict[str, list[Statement]]) -> Stances | None:
    if not sides["yes"] and not sides["no"]:
        return None
    return Stances(*(tuple(quote(s, inquiry, graded=False) for s in sides[side]) for side in ("yes", "no", "maybe")))
