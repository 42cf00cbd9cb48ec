"""Doses that were studied, which are not doses that are recommended."""

from collections.abc import Iterator
from typing import NamedTuple

from evidence.answer import Row, Value
from evidence.compose.cards import population
from evidence.compose.inquiry import Inquiry
from evidence.compose.quoting import quote
from evidence.compose.sources import Source, Statement
from evidence.compose.views.naming import spelled_out
from evidence.compose.views.rows import MOST_ROWS, grouped, other_pmids
from evidence.read.cues import Cues
from evidence.reading import Design, Figure, Role
from medtext.concept import Mention

CUES = Cues("regimens")
# A case report's dose is often the one that did harm.
UNSUITABLE = frozenset({Design.CASE_REPORT, Design.CASE_SERIES})


class Regimen(NamedTuple):
    statement: Statement
    drug: Mention
    dose: str  # empty when it cannot be set apart from its sentence
    route: str


def dose_rows(inquiry: Inquiry) -> list[Row]:
    sources = [source for source in inquiry.relevant if _is_suitable(source, inquiry)]
    sources.sort(key=inquiry.cautions.misses_the_patient)
    fullest = (max(_regimens(source, inquiry), key=_fullness, default=None) for source in sources)
    alike = grouped(filter(None, fullest), lambda one: (one.drug.id, one.dose or one.statement, one.route))
    return sorted((_row(group, inquiry) for group in alike[:MOST_ROWS]), key=lambda row: not row.values)


def _is_suitable(source: Source, inquiry: Inquiry) -> bool:
    """A dose for "reflux without esophagitis" is not one for esophagitis."""
    is_ruled_out = any(mention.negated for mention in source.title.mentions_of(inquiry.frame.problem))
    is_experimental = CUES.has("experimental", source.title.plain)
    return source.reading.likely_design not in UNSUITABLE and not is_ruled_out and not is_experimental


def _fullness(regimen: Regimen) -> tuple[bool, ...]:
    """The methods give every arm's dose, where a result may give only the highest."""
    role = regimen.statement.sentence.role
    return role is Role.METHODS, role is not Role.TITLE, bool(regimen.dose), CUES.has("often", regimen.dose.lower())


def _row(group: list[Regimen], inquiry: Inquiry) -> Row:
    statement, drug, dose, route = group[0]
    # Beside a child's question, an adult's dose must not stand out from the caution that goes with it.
    is_shown = dose and not inquiry.cautions.misses_the_patient(statement.source)
    return Row(
        name=spelled_out(drug, statement),
        quote=quote(statement, inquiry, graded=False),
        drug=inquiry.cautions.drug(drug.id, drug.name),
        values=(Value("dose", dose),) if is_shown else (),
        population=population(statement.source) or statement.source.citation.title,
        detail=route,
        other_pmids=other_pmids(statement, (one.statement for one in group)),
    )


def _regimens(source: Source, inquiry: Inquiry) -> Iterator[Regimen]:
    for statement in source.statements:
        if statement.sentence.role not in (Role.BACKGROUND, Role.OTHER) and statement.figures:
            for drug in statement.mentions_of(inquiry.asked):
                doses = (f for f in statement.figures if f.kind == "dose" and f.subject and f.subject.overlaps(drug))
                for dose in doses:
                    yield Regimen(statement, drug, _in_full(dose, statement, inquiry), dose.route or _form(statement))


def _in_full(dose: Figure, statement: Statement, inquiry: Inquiry) -> str:
    """With the doses listed beside it and how often they were taken; nothing if it is only a part of the regimen."""
    text, (start, end) = statement.plain, statement.place(dose)
    if rest := CUES.exactly("goes_on").match(text, end):
        end = rest.end()
    ours = statement.mentions_of(inquiry.asked)
    rivals = (f for f in statement.figures if f.kind == "dose" and f.subject and not any(map(f.subject.overlaps, ours)))
    placed = [range(start, end), *(range(*statement.place(figure)) for figure in rivals)]
    cues = ("amount",) if CUES.has("often", text[start:end]) else ("amount", "often")
    is_left_out = any(not any(m.start() in one for one in placed) for cue in cues for m in CUES[cue].finditer(text))
    if is_left_out or CUES.exactly("not_alone").search(text[:start]) or CUES.has("excessive", text):
        return ""
    return statement.text[start:end]


def _form(statement: Statement) -> str:
    """What its sentence, or else its title, says of the route. 6 mg injected is not 6 mg swallowed."""
    for one in (statement, statement.source.title):
        if forms := dict.fromkeys(CUES["form"].findall(one.plain)):
            return next(iter(forms)) if len(forms) == 1 else ""
    return ""
