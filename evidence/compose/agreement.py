"""Which other studies say the same of a treatment, and which say the opposite."""

from collections.abc import Sequence

from evidence.compose.cues import umbrellas
from evidence.compose.inquiry import Inquiry
from evidence.compose.sources import TREATMENTS, Source, Statement, Verdict, falls_under
from evidence.read.claim import CUES
from evidence.read.cues import Cues
from evidence.reading import Role
from medtext.concept import Mention
from retrieval.templates import View

OUTCOMES = Cues("outcomes")


def others_on(
    statement: Statement, inquiry: Inquiry, option: Sequence[Mention] = ()
) -> tuple[list[Statement], list[Statement]]:
    """Other studies' main sentences on the same treatment: those that agree, and those of good studies that do not."""
    option = option or [one for one in inquiry.subjects(statement) if one.name not in umbrellas()][:1]
    verdict = plain_verdict(statement)
    if inquiry.view is not View.OPTIONS or verdict is None or not option or option[0].name in umbrellas():
        return [], []
    if not (inquiry.frame.problem or inquiry.frame.outcome):  # then the studies may be of different conditions
        return [], []
    main: dict[Source, Statement] = {}
    for other in inquiry.selection.answering:
        if other in other.source.summary and {one.id for one in option} <= {one.id for one in other.treatments}:
            main.setdefault(other.source, other)
    verdicts = {
        other: plain_verdict(other)
        for source, other in main.items()
        if source is not statement.source
        and not source.ranked.missing
        and not inquiry.cautions.misses_the_patient(source)
    }
    agreeing = [other for other, theirs in verdicts.items() if theirs is verdict]
    opposing = [other for other, theirs in verdicts.items() if theirs not in (None, verdict)]
    opposing = [other for other in opposing if are_comparable(statement, other)]
    return agreeing, [other for other in opposing if inquiry.is_good(other.source) and _sums_up(statement, other)]


def are_comparable(first: Statement, second: Statement) -> bool:
    """Studies disagree only if they speak of the same treatment and the same kind of outcome."""
    pair = (first, second)
    given = [{one.id for one in statement.treatments or statement.source.title.treatments} for statement in pair]
    measured = [{kind for kind in OUTCOMES.sources if OUTCOMES.has(kind, statement.plain)} for statement in pair]
    return not any(ours and theirs and ours.isdisjoint(theirs) for ours, theirs in (given, measured))


def compares_ways_of_giving(statement: Statement) -> bool:
    """That two doses, courses or kinds of a treatment did alike does not say that it fails."""
    if statement.says("against_nothing"):
        return False
    title, ids = statement.source.title, {one.id for one in statement.treatments}
    is_its_own_yardstick = any(one.id in ids and statement.follows("comparator", one) for one in statement.mentions)
    is_of_two_ways = CUES.has("two_ways", title.plain) and not title.says("against_nothing")
    return is_its_own_yardstick or is_of_two_ways or CUES.has("two_ways", statement.plain)


def is_between_two(statement: Statement) -> bool:
    """It speaks of a difference between two things, of which neither is a placebo."""
    return CUES.has("two_arms", statement.plain) and not statement.says("against_nothing")


def _sums_up(*statements: Statement) -> bool:
    """Each is its study's main sentence: a side remark does not make two studies disagree."""
    return all(statement in statement.source.summary[:1] for statement in statements)


def plain_verdict(statement: Statement) -> Verdict | None:
    """No difference between two treatments says nothing against either, and a hedged sentence takes no side."""
    if statement.verdict is not Verdict.NO_BENEFIT:
        return Verdict.BENEFIT if statement.verdict is Verdict.BENEFIT else None
    concluded = (one for one in statement.source.summary if one.sentence.role is Role.CONCLUSION)
    if any(one.verdict is Verdict.BENEFIT for one in concluded):  # its lowest dose failed, and the others worked
        return None
    is_plain = not is_head_to_head(statement) and not statement.sentence.states_harm and not statement.says("mixed")
    return Verdict.NO_BENEFIT if is_plain and not compares_ways_of_giving(statement) else None


def is_head_to_head(statement: Statement) -> bool:
    rivals = {mention.id for one in (statement, statement.source.title) for mention in one.named(TREATMENTS)}
    distinct = [one for one in rivals if not falls_under(one, rivals - {one}, statement.source.vocabulary)]
    return len(distinct) > 1 or statement.says("against_usual_care")
