"""Harms, with their reported rates or ratios."""

from evidence.answer import Row
from evidence.compose.cards import pico_text
from evidence.compose.inquiry import Inquiry
from evidence.compose.levels import UNPLACED, oxford_level
from evidence.compose.quoting import quote
from evidence.compose.sources import CONDITIONS, TREATMENTS, Statement, falls_under
from evidence.compose.views.rows import by_subject, is_of_the_other_arm, values_on
from evidence.read.cues import Cues, plain
from evidence.reading import Direction
from medtext.concept import Mention
from medtext.message import Message

CUES = Cues("harms")
REACH = 160  # characters before a condition's name


def harm_rows(inquiry: Inquiry) -> list[Row]:
    strongest_first = sorted(
        inquiry.selection.answering, key=lambda s: oxford_level(s.source, inquiry.task) or UNPLACED
    )
    return [
        Row(
            name=mention.name,
            quote=quote(best, inquiry, graded=False),
            direction=Message("No significant difference") if _did_not_differ(best) else None,
            values=() if is_of_the_other_arm(best, inquiry) else values_on(best, mention),
            population=pico_text(best.source, "P"),
            other_pmids=others,
        )
        for mention, best, others in by_subject(strongest_first, lambda statement: _harms(inquiry, statement))
    ]


def _did_not_differ(statement: Statement) -> bool:
    """Of one harm, and not between two drugs that may both cause it."""
    is_simple = len(statement.named(CONDITIONS)) == 1 and len(statement.named(TREATMENTS)) == 1
    return is_simple and statement.sentence.direction is Direction.NO_DIFFERENCE


def _harms(inquiry: Inquiry, statement: Statement) -> list[Mention]:
    """Conditions in a sentence about harms, or said to be caused; never what the drug was given for."""
    source, vocabulary = statement.source, inquiry.vocabulary
    predications = source.reading.predications
    caused = {p.object for p in predications if p.predicate == "CAUSES" and not p.negated}
    treated = {p.object for p in predications if p.predicate in ("TREATS", "PREVENTS")}
    treated |= {mention.id for mention in source.title.mentions if _is_not_an_event(mention, source.title)}
    feared = {term.concept_id for term in inquiry.frame.outcome}
    given_for = (treated - caused) | {term.concept_id for term in (*inquiry.frame.problem, *inquiry.frame.population)}
    events = [mention for mention in statement.mentions if not _is_not_an_event(mention, statement)]
    is_a_list = statement.sentence.states_harm and CUES.has("befell", plain(statement.text))
    listed = {one.id for one in events if is_a_list and not one.negated and not _follows("denied", one, statement)}
    if is_of_the_other_arm(statement, inquiry):
        listed.clear()
    asked_about = {one.id for one in events if falls_under(one.id, feared, vocabulary)}
    return [mention for mention in statement.named(CONDITIONS) if mention.id in asked_about | (listed - given_for)]


def _is_not_an_event(mention: Mention, statement: Statement) -> bool:
    """It describes the patients, or is what the drug treats or relieves."""
    after = plain(statement.source.text[mention.end : statement.sentence.end])
    return _follows("had_before", mention, statement) or bool(CUES.exactly("people").match(after))


def _follows(cue: str, mention: Mention, statement: Statement) -> bool:
    start = max(mention.start - REACH, statement.sentence.start)
    return CUES.has(cue, plain(statement.source.text[start : mention.start]))
