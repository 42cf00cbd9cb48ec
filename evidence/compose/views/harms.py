"""Harms, with their reported rates or ratios."""

from typing import NamedTuple

from evidence.answer import Row
from evidence.compose.cards import population
from evidence.compose.inquiry import Inquiry
from evidence.compose.levels import UNPLACED, oxford_level
from evidence.compose.naming import spelled_out
from evidence.compose.quoting import quote
from evidence.compose.sources import CONDITIONS, TREATMENTS, Statement
from evidence.compose.views.rows import MOST_ROWS, figures_on, grouped, other_pmids, spans_one, values
from evidence.compose.views.scope import is_of_another_case, is_of_the_other_arm
from evidence.read.cues import Cues
from evidence.read.figures import RATIOS
from evidence.reading import Direction
from medtext.concept import Kind, Mention
from medtext.message import Message

CUES = Cues("harms")
REACH = 160  # characters before a condition's name


class Harm(NamedTuple):
    statement: Statement
    mention: Mention


def harm_rows(inquiry: Inquiry) -> list[Row]:
    findings = [
        one for one in inquiry.selection.answering if not (_says_nothing(one) or is_of_another_case(one, inquiry))
    ]
    findings.sort(key=lambda statement: oxford_level(statement.source, inquiry.task) or UNPLACED)
    harms = (Harm(statement, mention) for statement in findings for mention in _harms(statement, inquiry))
    return [_row(group, inquiry) for group in grouped(harms, lambda harm: harm.mention.id)[:MOST_ROWS]]


def _says_nothing(statement: Statement) -> bool:
    return statement.says("calls_for_research") or CUES.has("aim", statement.plain)


def _row(group: list[Harm], inquiry: Inquiry) -> Row:
    first = next((harm for harm in group if not (inquiry.frame.outcome and _is_a_contest(harm.statement))), group[0])
    own = (harm for harm in group[group.index(first) :] if harm.statement.source is first.statement.source)
    statement, mention = harm = max(own, key=lambda harm: bool(figures_on(*harm)))
    return Row(
        name=spelled_out(mention, statement),
        quote=quote(statement, inquiry, graded=False),
        direction=Message("No significant difference") if _did_not_differ(harm) else None,
        values=() if is_of_the_other_arm(statement, inquiry) else values(statement, figures_on(*harm)),
        population=population(statement.source),
        other_pmids=other_pmids(statement, (one.statement for one in group)),
    )


def _is_a_contest(statement: Statement) -> bool:
    """ "Less cough with A than with B" does not say whether either causes it."""
    return any(len(one.named({Kind.DRUG})) > 1 for one in (statement, statement.source.title))


def _did_not_differ(harm: Harm) -> bool:
    """Of one harm, and not between two drugs that may both cause it."""
    statement = harm.statement
    if len(statement.named(TREATMENTS)) > 1:
        return False
    if ratios := [figure for figure in figures_on(*harm) if figure.kind in RATIOS]:
        return all(map(spans_one, ratios))
    if _follows("not_raised", harm.mention, statement):
        return True
    return len(statement.named(CONDITIONS)) == 1 and statement.sentence.direction is Direction.NO_DIFFERENCE


def _harms(statement: Statement, inquiry: Inquiry) -> list[Mention]:
    """The harm that was asked about; if none was, those that a sentence about harms lays to this drug."""
    named = statement.named(CONDITIONS)
    if not inquiry.frame.outcome:
        return [mention for mention in named if mention.id in _listed(statement, inquiry)]
    exact = {term.concept_id for term in inquiry.frame.outcome}
    feared = (one for one in statement.mentions_of(inquiry.frame.outcome) if _is_an_event(one, statement))
    # Asked about cancer, a row for each site that a study looked at would read as a finding.
    found = {one.id for one in feared if _is_found(one, statement) or (one.id in exact and _is_weighed(one, statement))}
    return [mention for mention in named if mention.id in found]


def _is_weighed(mention: Mention, statement: Statement) -> bool:
    """Not "no tumour was seen", which under the heading of harms would read as one."""
    is_absent = _follows("denied", mention, statement) and not _follows("not_raised", mention, statement)
    return not is_absent and (statement.says("harms") or CUES.has("befell", statement.plain))


def _is_found(mention: Mention, statement: Statement) -> bool:
    ratios = [figure for figure in statement.figures if figure.kind in RATIOS]
    is_doubted = any(map(spans_one, ratios)) or statement.says("denied")
    return bool(figures_on(statement, mention)) or (CUES.has("befell", statement.plain) and not is_doubted)


def _listed(statement: Statement, inquiry: Inquiry) -> set[str]:
    if not (statement.sentence.states_harm and CUES.has("befell", statement.plain)):
        return set()
    if is_of_the_other_arm(statement, inquiry) or not _is_of_the_drug(statement, inquiry):
        return set()
    events = (one for one in statement.mentions if _is_an_event(one, statement) and not one.negated)
    owned = (
        one for one in events if not _follows("denied", one, statement) and not _is_disowned(one, statement, inquiry)
    )
    return {mention.id for mention in owned} - _given_for(statement, inquiry)


def _is_of_the_drug(statement: Statement, inquiry: Inquiry) -> bool:
    """In a trial of two drugs, a sentence that names neither may be of either."""
    title, ours = statement.source.title, statement.source.title.mentions_of(inquiry.asked)
    if not inquiry.asked or any(map(statement.names, inquiry.asked)):
        return True
    classes = {one for mention in ours for one in inquiry.vocabulary.broader(mention.id)}
    return not CUES.has("compares", title.plain) and all(
        mention in ours or mention.id in classes for mention in title.named({Kind.DRUG})
    )


def _given_for(statement: Statement, inquiry: Inquiry) -> set[str | None]:
    title, predications = statement.source.title, statement.source.reading.predications
    caused = {p.object for p in predications if p.predicate == "CAUSES" and not p.negated}
    treated = {p.object for p in predications if p.predicate in ("TREATS", "PREVENTS")}
    treated |= {mention.id for mention in title.mentions if not _is_an_event(mention, title)}
    return {*(treated - caused), *(term.concept_id for term in (*inquiry.frame.problem, *inquiry.frame.population))}


def _is_disowned(mention: Mention, statement: Statement, inquiry: Inquiry) -> bool:
    """It was rarer with this drug, or is put down to chance or to another."""
    text, end = statement.plain, statement.place(mention)[1]
    if _follows("lessened", mention, statement) or CUES.exactly("disowned").match(text, end):
        return True
    ours = statement.mentions_of(inquiry.asked)
    others = (statement.place(one)[0] for one in statement.mentions if one.kind is Kind.DRUG and one not in ours)
    return bool(inquiry.asked) and any(CUES.exactly("blamed_on").match(text, end, at) for at in others if at > end)


def _is_an_event(mention: Mention, statement: Statement) -> bool:
    """It does not describe the patients, and is not what the drug treats or relieves."""
    describes = CUES.exactly("people").match(statement.plain, statement.place(mention)[1])
    return not describes and not _follows("had_before", mention, statement)


def _follows(cue: str, mention: Mention, statement: Statement) -> bool:
    start = statement.place(mention)[0]
    return CUES.has(cue, statement.plain[max(start - REACH, 0) : start])
