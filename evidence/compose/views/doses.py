"""Doses that were studied, which are not doses that are recommended."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from evidence.answer import Row, Value
from evidence.compose.cards import population
from evidence.compose.inquiry import Inquiry
from evidence.compose.levels import is_small
from evidence.compose.naming import spelled_out
from evidence.compose.quoting import quote
from evidence.compose.sources import Source, Statement, content_stems
from evidence.compose.views.rows import grouped, other_pmids
from evidence.compose.views.scope import all_studies, of_the_usual_case
from evidence.read.cues import Cues
from evidence.read.places import Place
from evidence.reading import Design, Figure, Role
from medtext.concept import Kind, Mention

CUES = Cues("regimens")
# A case report's dose is often the one that did harm.
UNSUITABLE = frozenset({Design.CASE_REPORT, Design.CASE_SERIES, Design.ECONOMIC})
MOST_REGIMENS, ENOUGH = 6, 2


class Regimen(NamedTuple):
    statement: Statement
    drug: Mention
    dose: str  # empty when it cannot be set apart from its sentence
    route: str


def dose_rows(inquiry: Inquiry) -> list[Row]:
    if CUES.has("asks_a_limit", inquiry.question.english.lower()):
        return []  # the lowest or highest dose that was studied would be read as the limit
    further = (one for one in all_studies(inquiry) if _is_a_large_trial_of_it(one, inquiry))
    sources = [source for source in dict.fromkeys([*inquiry.relevant, *further]) if _is_suitable(source, inquiry)]
    sources.sort(key=inquiry.cautions.misses_the_patient)
    fullest = (max(_regimens(source, inquiry), key=_fullness, default=None) for source in sources)
    alike = grouped(filter(None, fullest), lambda one: (one.drug.id, _amounts(one.dose) or one.statement, one.route))
    alike.sort(key=lambda group: _rank(group, inquiry))
    plain = [group for group in alike if group[0].dose]
    return [_row(group, inquiry) for group in (plain if len(plain) >= ENOUGH else alike)[:MOST_REGIMENS]]


def _is_a_large_trial_of_it(source: Source, inquiry: Inquiry) -> bool:
    is_clinical = not is_small(source) and source.reading.patient_oriented is not False
    return is_clinical and all(map(source.title.names, (*inquiry.asked, *inquiry.frame.problem)))


def _amounts(dose: str) -> str:
    """So that "5-20 mg/d" and "5 to 20 mg/day" are one."""
    return re.sub(r"[\s-]|\b(?:to|of)\b", "", CUES.exactly("a_day").sub("/d", dose.lower()))


def _rank(group: list[Regimen], inquiry: Inquiry) -> tuple[int, ...]:
    """The dose that most studies gave comes first."""
    return inquiry.cautions.misses_the_patient(group[0].statement.source), not group[0].dose, -len(group)


def _is_suitable(source: Source, inquiry: Inquiry) -> bool:
    """A dose for "reflux without esophagitis" is not one for esophagitis."""
    words = content_stems(" ".join(term.text for term in inquiry.frame.problem))
    is_ruled_out = not words.isdisjoint(content_stems(source.title.plain.partition(" without ")[2]))
    is_experimental = CUES.has("experimental", source.title.plain) or _is_for_another_use(source.title, inquiry)
    return source.reading.likely_design not in UNSUITABLE and not is_ruled_out and not is_experimental


def _is_for_another_use(statement: Statement, inquiry: Inquiry) -> bool:
    return CUES.has("another_use", statement.plain) and not CUES.has(
        "asks_another_use", inquiry.question.english.lower()
    )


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
        quote=quote(statement, inquiry, graded=False, titled=True),
        drug=inquiry.cautions.drug(drug.id, drug.name),
        values=(Value("dose", dose),) if is_shown else (),
        population=population(statement.source),
        detail=route,
        other_pmids=other_pmids(statement, (one.statement for one in group)),
    )


def _regimens(source: Source, inquiry: Inquiry) -> Iterator[Regimen]:
    dosed = (one for one in source.statements if one.figures and one.sentence.role not in (Role.BACKGROUND, Role.OTHER))
    for statement in of_the_usual_case((one for one in dosed if not _is_for_another_use(one, inquiry)), inquiry):
        for drug in _asked_drugs(statement, inquiry):
            doses = (f for f in statement.figures if f.kind == "dose" and f.subject and f.subject.overlaps(drug))
            for dose in doses:
                yield Regimen(statement, drug, _in_full(dose, statement, inquiry), dose.route or _form(statement, drug))


def _asked_drugs(statement: Statement, inquiry: Inquiry) -> list[Mention]:
    """MeSH files liothyronine under thyroxine, and esomeprazole under omeprazole. Only a class takes in other drugs."""
    classes = [term for term in inquiry.asked if inquiry.vocabulary.is_class(term.concept_id or "")]
    members, ids = statement.mentions_of(classes), {term.concept_id for term in inquiry.asked}
    words = content_stems(" ".join(term.text for term in inquiry.asked))
    named = statement.mentions_of(inquiry.asked)
    return [one for one in named if one in members or one.id in ids or content_stems(one.name) & words]


def _in_full(dose: Figure, statement: Statement, inquiry: Inquiry) -> str:
    """With the doses listed beside it and how often they were taken; nothing if it is only a part of the regimen."""
    text, (start, end) = statement.plain, statement.place(dose)
    if rest := CUES.exactly("goes_on").match(text, end):
        end = rest.end()
    ours = _asked_drugs(statement, inquiry)
    rivals = (f for f in statement.figures if f.kind == "dose" and f.subject and not any(map(f.subject.overlaps, ours)))
    placed = [range(start, end), *(range(*statement.place(figure)) for figure in rivals)]
    cues = ("amount",) if CUES.has("often", text[start:end]) else ("amount", "often")
    is_left_out = any(not any(m.start() in one for one in placed) for cue in cues for m in CUES[cue].finditer(text))
    if is_left_out or CUES.exactly("not_alone").search(text[:start]) or CUES.has("not_usual", text):
        return ""
    return statement.text[start:end]


def _form(statement: Statement, drug: Mention) -> str:
    """What its sentence, or else its title, says of the route. 6 mg injected is not 6 mg swallowed."""
    for one in (statement, statement.source.title):
        if forms := {form[0] for form in CUES["form"].finditer(one.plain) if _is_of(drug, form.span(), one)}:
            return forms.pop() if len(forms) == 1 else ""
    return ""


def _is_of(drug: Mention, form: Place, statement: Statement) -> bool:
    """No other drug stands nearer to these words."""
    drugs = (one for one in statement.mentions if one.kind is Kind.DRUG)
    gaps = {one: min(abs(edge - own) for edge in form for own in statement.place(one)) for one in drugs}
    return min(gaps, key=gaps.__getitem__, default=drug).id == drug.id
