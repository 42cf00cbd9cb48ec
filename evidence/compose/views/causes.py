"""Candidate causes and risk factors."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from classifier.question import Term
from evidence.answer import Row
from evidence.compose.candidates import SURVEYS
from evidence.compose.cards import population
from evidence.compose.inquiry import Inquiry
from evidence.compose.naming import ABBREVIATION, places_of, spelled_out
from evidence.compose.quoting import quote
from evidence.compose.sources import CONDITIONS, Source, Statement
from evidence.compose.views.harms import harm_row, harms_found
from evidence.compose.views.rows import MOST_ROWS, grouped, other_pmids, spans_one, values
from evidence.compose.views.scope import is_of_a_minority, of_the_usual_case, titled_studies, trusted_findings
from evidence.read.factors import stated_factors
from evidence.read.figures import RATIOS
from evidence.read.places import Place, any_begins_in
from evidence.reading import Design, Figure, Role
from medtext.concept import Kind, Mention, Span

ASIDE = re.compile(r" ?[(\[][^()\[\]]*")


class Factor(NamedTuple):
    statement: Statement
    name: str
    mention: Mention | None  # the one concept in its name
    ratios: list[Figure]


def cause_rows(inquiry: Inquiry) -> list[Row]:
    if inquiry.frame.outcome and inquiry.asked:  # "Does smoking cause gout?"
        return [harm_row(harm, inquiry, _exposure(harm.statement, inquiry)) for harm in harms_found(inquiry)]
    if not inquiry.selection.trusted:  # a list's wording is then all that there is to go by
        return []
    further = (one for one in titled_studies(inquiry) if not inquiry.unasked(one.title, CONDITIONS))
    surveys = [one for one in dict.fromkeys([*inquiry.relevant, *further]) if one.reading.design in SURVEYS]
    general = [one for source in surveys for one in source.statements if one.sentence.role is Role.BACKGROUND]
    statements = of_the_usual_case([*trusted_findings(inquiry, surveys), *general], inquiry)
    statements = [one for one in statements if _is_of_the_usual_causes(one.source, inquiry)]
    factors = [factor for statement in statements for factor in _factors(statement, inquiry)]
    known = {_letters(factor.name): factor.mention.id for factor in factors if factor.mention}
    alike = grouped(factors, lambda factor: known.get(_letters(factor.name), _letters(factor.name)))
    return [_row(group, inquiry) for group in alike[:MOST_ROWS]]


def _is_of_the_usual_causes(source: Source, inquiry: Inquiry) -> bool:
    return source.reading.design is not Design.CASE_REPORT and not is_of_a_minority(source, inquiry)


def _exposure(statement: Statement, inquiry: Inquiry) -> str:
    shown = (statement, statement.source.title)
    named = (spelled_out(own, one) for one in shown for own in one.mentions_of(inquiry.asked))
    return next(named, inquiry.asked[0].text)


def _letters(name: str) -> str:
    """So that "bed sharing" and "bedsharing" are one, as are "postnasal drip" and its syndrome."""
    return re.sub(r" syndrome$|\W", "", name.lower())


def _row(group: list[Factor], inquiry: Inquiry) -> Row:
    statement, name, mention, ratios = group[0]
    return Row(
        name=name,
        quote=quote(statement, inquiry, graded=False, titled=True),
        drug=inquiry.cautions.drug(mention.id, mention.name) if mention and mention.kind is Kind.DRUG else None,
        values=values(statement, ratios),
        population=population(statement.source),
        other_pmids=other_pmids(statement, (factor.statement for factor in group)),
    )


def _effects(inquiry: Inquiry) -> tuple[Term, ...]:
    """In "scarring in children with a urinary infection", the second condition only says in whom."""
    frame = inquiry.frame
    return frame.outcome or (frame.problem if frame.either_problem else frame.problem[:1])


def _factors(statement: Statement, inquiry: Inquiry) -> Iterator[Factor]:
    effects, title = _effects(inquiry), statement.source.title
    is_implied = any(map(title.names, effects)) and not statement.sentence.refers_back
    places = stated_factors(statement.text, places_of(effects, statement), title=title.text, is_implied=is_implied)
    known = [statement.place(one) for one in statement.mentions]
    if not statement.sentence.is_finding and not any(any_begins_in(known, place) for place in places):
        return  # a review's loose talk of "risk factors" names nothing that MeSH knows
    for place in places:
        ratios = _ratios_after(place, statement)
        if any(ratio.value < 1 or spans_one(ratio) for ratio in ratios):
            continue
        within = [one for one in statement.mentions if Span(*statement.place(one)).overlaps(Span(*place))]
        name, mention = statement.text[slice(*place)], within[0] if len(within) == 1 else None
        if mention and Span(*statement.place(mention)).holds(Span(*place)):
            name = spelled_out(mention, statement)
        if not ABBREVIATION.fullmatch(name) or name.islower():
            yield Factor(statement, name, mention, ratios)


def _ratios_after(place: Place, statement: Statement) -> list[Figure]:
    aside = ASIDE.match(statement.text, place[1])
    ratios = (figure for figure in statement.figures if figure.kind in RATIOS)
    return [ratio for ratio in ratios if aside and aside.start() <= statement.place(ratio)[0] <= aside.end()][:1]
