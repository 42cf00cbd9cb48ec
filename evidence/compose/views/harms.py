"""Harms: a treatment's side effects, or what each study found of the one harm that was asked about."""

from typing import NamedTuple

from evidence.answer import Row
from evidence.compose.cards import population
from evidence.compose.inquiry import Inquiry
from evidence.compose.levels import UNPLACED, oxford_level
from evidence.compose.naming import places_of, spelled_out
from evidence.compose.quoting import quote
from evidence.compose.sources import CONDITIONS, Statement
from evidence.compose.views.blame import CUES, findings_on_it, gave_nothing_else, named_in, side_effects
from evidence.compose.views.rows import figures_on, has_numbers, spans_one, values
from evidence.compose.views.scope import is_feared, is_of_a_minority, is_of_the_other_arm
from evidence.compose.views.side_effects import side_effect_rows
from evidence.read.figures import RATIOS
from evidence.read.places import Place, any_begins_in
from evidence.reading import Design, Direction
from medtext.concept import Mention
from medtext.message import Message

MOST_STUDIES = 6


class Harm(NamedTuple):
    statement: Statement
    place: Place
    mention: Mention | None


def harm_rows(inquiry: Inquiry) -> list[Row]:
    if not inquiry.frame.outcome:
        return side_effect_rows(inquiry)
    return [harm_row(harm, inquiry, _name(harm)) for harm in harms_found(inquiry)]


def harms_found(inquiry: Inquiry) -> list[Harm]:
    """Each study's best sentence on the outcome that was asked about."""
    naming = (one for one in findings_on_it(inquiry) if any(map(one.names, inquiry.frame.outcome)))
    findings = (one for one in naming if _is_of_the_treatment(one, inquiry))
    harms = sorted(filter(None, (_harm(one, inquiry) for one in findings)), key=lambda harm: _rank(harm, inquiry))
    best = {harm.statement.source: harm for harm in reversed(harms)}
    shown = [harm for harm in harms if best[harm.statement.source] is harm and not _had_it_before(harm, inquiry)]
    shown = sorted(shown[:MOST_STUDIES], key=_reassures)  # a hurried reader stops at the first rows
    return [] if all(map(_reassures, shown)) and is_feared(inquiry) else shown


def _is_of_the_treatment(statement: Statement, inquiry: Inquiry) -> bool:
    """Not of a remedy for its harm. "Less cough with A than with B" does not say how much either causes."""
    source, named = statement.source, named_in(statement, inquiry)
    if CUES.has("remedy", source.title.plain) or CUES.has("aside", statement.plain):
        return False
    if source.reading.design is Design.CASE_REPORT or is_of_a_minority(source, inquiry):
        return False
    if any(map(statement.says, ("describes_itself", "calls_for_research", "about_the_study"))):
        return False
    if not named.ours:
        return has_numbers(statement) and not named.others and gave_nothing_else(source, inquiry)
    title = source.title
    if not named.others and named_in(title, inquiry).others and not CUES.has("compares", title.plain):
        return False  # the bleeding of those on "aspirin and omeprazole"
    if named.others and named.others[0] < named.ours[0]:
        return CUES.has("than", statement.plain) and len(CUES["percent"].findall(statement.plain)) > 1
    return not named.others or CUES.has("percent", statement.plain) or not CUES.has("less", statement.plain)


def _harm(statement: Statement, inquiry: Inquiry) -> Harm | None:
    """Where it says that the harm befell someone, or did not."""
    text, listed = statement.plain, side_effects(statement, inquiry)
    mentions = {statement.place(one): one for one in statement.mentions_of(inquiry.frame.outcome)}
    exact = {term.concept_id for term in inquiry.frame.outcome}
    places = places_of(inquiry.frame.outcome, statement)
    own = [place for place in places if place not in mentions or mentions[place].id in exact]
    for start, end in own or (place for place in places if mentions[place].kind in CONDITIONS):
        is_counted = CUES.has("before_harm", text[:start]) or CUES.exactly("after_harm").match(text, end)
        is_listed = any(any_begins_in([(start, end)], item) for item in listed)
        if is_listed or (is_counted and not CUES.exactly("only_describes").match(text, end)):
            return Harm(statement, (start, end), mentions.get((start, end)))
    return None


def _reassures(harm: Harm) -> bool:
    return _did_not_differ(harm) or harm.statement.says("reassures")


def _had_it_before(harm: Harm, inquiry: Inquiry) -> bool:
    """Nearly all cough again, if they were chosen for having coughed."""
    told = (one for one in harm.statement.source.statements if not one.sentence.is_finding)
    before = (one.plain[:start] for one in told for start, _ in places_of(inquiry.frame.outcome, one))
    return any(CUES.has("had_before", words) for words in before)


def _rank(harm: Harm, inquiry: Inquiry) -> tuple[int, ...]:
    statement = harm.statement
    level = oxford_level(statement.source, inquiry.task) or UNPLACED
    return bool(named_in(statement, inquiry).others), not has_numbers(statement), level, not statement.figures


def _name(harm: Harm) -> str:
    statement, place, mention = harm
    return spelled_out(mention, statement) if mention else statement.text[slice(*place)]


def harm_row(harm: Harm, inquiry: Inquiry, name: str) -> Row:
    statement, _, mention = harm
    is_alone = not named_in(statement, inquiry).others and not is_of_the_other_arm(statement, inquiry)
    return Row(
        name=name,
        quote=quote(statement, inquiry, graded=False, titled=True),
        direction=Message("No significant difference") if is_alone and _did_not_differ(harm) else None,
        values=values(statement, figures_on(statement, mention)) if mention and is_alone else (),
        population=population(statement.source),
    )


def _did_not_differ(harm: Harm) -> bool:
    statement, (start, _), mention = harm
    if ratios := [one for one in (figures_on(statement, mention) if mention else ()) if one.kind in RATIOS]:
        return all(map(spans_one, ratios))
    if CUES.has("not_raised", statement.plain[:start]):
        return True
    is_plain = CUES.has("differ", statement.plain) and not CUES.has("excepts", statement.plain)
    return (
        is_plain and len(statement.named(CONDITIONS)) == 1 and statement.sentence.direction is Direction.NO_DIFFERENCE
    )
