"""A treatment's side effects, the commonest first."""

import re
from typing import NamedTuple

from evidence.answer import Row
from evidence.compose.cards import population
from evidence.compose.inquiry import Inquiry
from evidence.compose.naming import ABBREVIATION, places_of, spelled_out
from evidence.compose.quoting import quote
from evidence.compose.reservations import other_case
from evidence.compose.sources import CONDITIONS, Source, Statement, content_stems
from evidence.compose.views.blame import CUES, findings_on_it, named_in, side_effects
from evidence.compose.views.rows import MOST_ROWS, figures_on, grouped, other_pmids, values
from evidence.compose.views.scope import is_of_a_minority
from evidence.read.places import Place
from evidence.read.side_effects import induced
from evidence.reading import Design
from medtext.concept import Mention, Span

MOST_OF_A_SENTENCE = 6


class SideEffect(NamedTuple):
    statement: Statement
    name: str
    key: str  # the same for all that share a row
    mention: Mention | None  # if it is the whole name


def side_effect_rows(inquiry: Inquiry) -> list[Row]:
    """One sentence after another, each time the one that adds the most."""
    statements = findings_on_it(inquiry, or_background=True) if inquiry.asked else []
    found = [effect for one in statements for effect in _side_effects(one, inquiry)]
    if all(effect.statement.source.reading.design is Design.CASE_REPORT for effect in found):
        return []  # a rarity on its own would pass for the usual
    alike = {group[0].key: group for group in grouped(found, lambda effect: effect.key)}
    rows: list[Row] = []
    while alike and len(rows) < MOST_ROWS:
        lists = grouped((effect for effect in found if effect.key in alike), lambda effect: effect.statement)
        best = max(lists, key=lambda listed: _worth(listed, alike, inquiry))
        rows += [_row(one, alike.pop(one.key), inquiry) for one in best[:MOST_OF_A_SENTENCE] if one.key in alike]
    return rows[:MOST_ROWS]


def _worth(listed: list[SideEffect], alike: dict[str, list[SideEffect]], inquiry: Inquiry) -> tuple[int, ...]:
    """The common ones come first. A sentence with rates, or a placebo's, counts for more than a bare list."""
    statement = listed[0].statement
    studies = sum(len({one.statement.source for one in alike[effect.key]}) for effect in listed[:MOST_OF_A_SENTENCE])
    source = statement.source
    is_usual = not (inquiry.cautions.misses_the_patient(source) or is_of_a_minority(source, inquiry))
    is_common = CUES.has("commonest", statement.plain) or CUES.has("placebo", statement.plain)
    how_common = is_common - CUES.has("uncommon", statement.plain)
    return is_usual, how_common, studies * (1 + sum(CUES.has(cue, statement.plain) for cue in ("percent", "placebo")))


def _row(effect: SideEffect, group: list[SideEffect], inquiry: Inquiry) -> Row:
    statement, name, _, mention = effect
    is_alone = not named_in(statement, inquiry).others
    return Row(
        name=name,
        quote=quote(statement, inquiry, graded=False, titled=True),
        values=values(statement, figures_on(statement, mention)) if mention and is_alone else (),
        population=population(statement.source),
        other_pmids=other_pmids(statement, (one.statement for one in group)),
    )


def _side_effects(statement: Statement, inquiry: Inquiry) -> list[SideEffect]:
    places = side_effects(statement, inquiry) or _studied(statement, inquiry)
    if places and CUES.has("of_a_device", statement.plain) and other_case(statement, inquiry):
        return []  # the pump's troubles are not the tablet's
    effects = [_side_effect(place, statement) for place in places]
    given_for = _given_for(statement.source, inquiry) if effects else frozenset()
    return [
        effect
        for effect in effects
        if content_stems(effect.name) - given_for and (effect.name.islower() or not ABBREVIATION.fullmatch(effect.name))
    ]


def _studied(statement: Statement, inquiry: Inquiry) -> list[Place]:
    """A study of "clozapine-induced agranulocytosis" lists no harms, but may sum up on that one."""
    title = statement.source.title
    if not CUES.has("blames", title.plain) or CUES.has("remedy", title.plain):
        return []
    if statement not in statement.source.summary or statement.says("denied"):
        return []
    if not any(map(statement.says, ("finds_harm", "forbids", "stopping"))):
        return []
    blamed = induced(title.text, named_in(title, inquiry))
    ids = {one.id for one in title.mentions if title.place(one) in blamed}
    named = [statement.place(one) for one in statement.named(CONDITIONS) if one.id in ids]
    return named if places_of(inquiry.asked, statement) else []


def _side_effect(place: Place, statement: Statement) -> SideEffect:
    within = [one for one in statement.mentions if Span(*statement.place(one)).overlaps(Span(*place))]
    whole = next((one for one in within if Span(*statement.place(one)).holds(Span(*place))), None)
    name = spelled_out(whole, statement) if whole else statement.text[slice(*place)]
    key = next((one.id for one in within if one.kind in CONDITIONS), re.sub(r"\W|s$", "", name.lower()))
    return SideEffect(statement, name, key, whole)


def _given_for(source: Source, inquiry: Inquiry) -> frozenset[str]:
    """The words for what its patients had. A trial in heart failure counts heart failure among its adverse events."""
    title, frame = source.title, inquiry.frame
    had = (one.of(title.text) for one in title.named(CONDITIONS) if CUES.has("treated", title.plain[: one.start]))
    words = " ".join([*had, *(term.text for term in (*frame.problem, *frame.population))])
    return content_stems(f"{words} worsening") if words else frozenset()
