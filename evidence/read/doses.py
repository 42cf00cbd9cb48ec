"""Doses that stand next to the name of one drug."""

import re
from collections.abc import Sequence

from evidence.read.estimates import CUES, number
from evidence.read.lines import Line
from evidence.reading import Figure
from medtext.concept import Kind, Mention, Span

ROUTES = (
    *("oral", "intravenous", "intramuscular", "subcutaneous", "inhaled", "intranasal", "topical", "transdermal"),
    *("rectal", "vaginal", "sublingual", "intrathecal", "epidural"),
)


def dose_figures(lines: Sequence[Line]) -> list[Figure]:
    """Each drug's dose once, in its first wording."""
    found: dict[tuple[str, str], Figure] = {}
    for line in lines:
        drugs = [mention for mention in line.mentions if mention.kind in (Kind.DRUG, Kind.SUBSTANCE)]
        for dose in CUES["dose"].finditer(line.plain) if drugs else ():
            if drug := _drug_of(line, dose, drugs):
                span = line.span(*dose.span())
                value, route = number(dose["value"]), _route(line, dose, drug)
                figure = Figure(span.start, span.end, "dose", value, subject=Span(drug.start, drug.end), route=route)
                found.setdefault((drug.id, dose[0]), figure)
    return list(found.values())


def _drug_of(line: Line, dose: re.Match[str], drugs: Sequence[Mention]) -> Mention | None:
    text, offset = line.plain, line.start
    before = next(
        (
            d
            for d in drugs
            if d.end - offset < dose.start()
            and CUES.exactly("drug_then_dose").fullmatch(text, d.end - offset, dose.start())
        ),
        None,
    )
    for drug in drugs:
        if drug.start - offset > dose.end() and (
            link := CUES.exactly("dose_then_drug").fullmatch(text, dose.end(), drug.start - offset)
        ):
            # In "A, 5 mg B" the dose is B's; in "A 5 mg B 10 mg" nothing says whose it is.
            is_clear = (
                link["of"] or before is None or before.id == drug.id or "," in text[before.end - offset : dose.start()]
            )
            return drug if is_clear and not _is_combined(line, drug) else None
    return before if before and not _is_combined(line, before) else None


def _is_combined(line: Line, drug: Mention) -> bool:
    """In "amoxicillin-clavulanate 875 mg" the dose is not the clavulanate's."""
    start, end = drug.start - line.start, drug.end - line.start
    return line.plain[:start].endswith(("/", "-", "+")) or re.match(r"[/+-][a-z]", line.plain[end:]) is not None


def _route(line: Line, dose: re.Match[str], drug: Mention) -> str:
    start = min(dose.start(), drug.start - line.start)
    end = max(dose.end(), drug.end - line.start)
    previous = line.plain[:start].split()[-1:]
    following = line.plain[end:].split()[:1] if drug.start - line.start > dose.start() else []
    words = " ".join([*previous, line.plain[start:end], *following])
    routes = [route for route in ROUTES if CUES.has(route, words)]
    return routes[0] if len(routes) == 1 else ""
