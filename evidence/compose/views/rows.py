"""What the tables share."""

import re
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from evidence.answer import Value
from evidence.compose.sources import CONDITIONS, Statement
from evidence.read.cues import Cues
from evidence.reading import Figure
from medtext.concept import Mention

NAME = re.compile(r"^(?:a?[ORH]R|(?:odds|hazard|risk) ratio|relative risk)(?: \[\w+\])?[ ,:=]+(?=\d)")
RATES = Cues("rate_rows")
MOST_ROWS = 10
MOST_OF_A_STUDY = 2  # sentences

Entry = TypeVar("Entry")


def grouped(entries: Iterable[Entry], key: Callable[[Entry], Hashable]) -> list[list[Entry]]:
    """The entries that would make the same row, in the order in which each row first comes."""
    groups: dict[Hashable, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(key(entry), []).append(entry)
    return list(groups.values())


def first_of_each_study(statements: Iterable[Statement]) -> list[Statement]:
    """One study's many numbers must not crowd out the others'."""
    return [one for own in grouped(statements, lambda one: one.source) for one in own[:MOST_OF_A_STUDY]]


def other_pmids(shown: Statement, statements: Iterable[Statement]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(one.source.citation.pmid for one in statements if one.source is not shown.source))


def values(statement: Statement, figures: Iterable[Figure]) -> tuple[Value, ...]:
    """A value is labelled with its kind, so its own words for that are left off."""
    return tuple(Value(figure.kind, NAME.sub("", figure.of(statement.source.text))) for figure in figures)


def figures_on(statement: Statement, mention: Mention) -> list[Figure]:
    """The sentence's numbers that are surely about this thing."""
    others = [one for one in statement.named(CONDITIONS) if not one.overlaps(mention)]
    figures = (one for one in statement.figures if one.kind not in ("dose", "NNT"))
    return [
        f for f in figures if f.subject and f.subject.overlaps(mention) and not any(map(f.subject.overlaps, others))
    ]


def has_numbers(statement: Statement) -> bool:
    return bool(statement.figures) or RATES.has("percent", statement.plain)


def spans_one(ratio: Figure) -> bool:
    return ratio.low is not None and ratio.high is not None and ratio.low < 1 < ratio.high
