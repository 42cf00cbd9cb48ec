"""Which other studies say the same of a treatment, and which say the opposite."""

from evidence.compose.cues import umbrellas
from evidence.compose.inquiry import Inquiry
from evidence.compose.sources import TREATMENTS, Source, Statement, Verdict, falls_under
from evidence.reading import Role
from medtext.concept import Mention
from retrieval.templates import View


def others_on(
    statement: Statement, inquiry: Inquiry, subject: Mention | None = None
) -> tuple[list[Statement], list[Statement]]:
    """Other studies' main sentences on the same treatment: those that agree, and those of good studies that do not."""
    subject = subject or next((one for one in inquiry.subjects(statement) if one.name not in umbrellas()), None)
    verdict = plain_verdict(statement)
    if inquiry.view is not View.OPTIONS or verdict is None or subject is None or subject.name in umbrellas():
        return [], []
    if not (inquiry.frame.problem or inquiry.frame.outcome):  # then the studies may be of different conditions
        return [], []
    main: dict[Source, Statement] = {}
    for other in inquiry.selection.answering:
        if other in other.source.summary and any(one.id == subject.id for one in other.treatments):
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
    return agreeing, [other for other in opposing if inquiry.is_good(other.source) and _sums_up(statement, other)]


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
    return Verdict.NO_BENEFIT if is_plain else None


def is_head_to_head(statement: Statement) -> bool:
    rivals = {mention.id for one in (statement, statement.source.title) for mention in one.named(TREATMENTS)}
    distinct = [one for one in rivals if not falls_under(one, rivals - {one}, statement.source.vocabulary)]
    return len(distinct) > 1 or statement.says("against_usual_care")
