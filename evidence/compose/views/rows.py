"""What the tables share."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from evidence.answer import Value
from evidence.compose.inquiry import Inquiry
from evidence.compose.sources import TREATMENTS, Statement, falls_under
from evidence.reading import Figure
from medtext.concept import Mention

MOST_ROWS = 10


class Subject(NamedTuple):
    mention: Mention
    best: Statement
    other_pmids: tuple[str, ...]


def by_subject(statements: Iterable[Statement], named: Callable[[Statement], Iterable[Mention]]) -> list[Subject]:
    """Each thing that the statements name, with the first statement to name it and the other studies that do."""
    found: dict[str, tuple[Mention, Statement, dict[str, None]]] = {}
    for statement in statements:
        for mention in named(statement):
            found.setdefault(mention.id, (mention, statement, {}))[2][statement.source.citation.pmid] = None
    return [Subject(mention, best, tuple(pmids)[1:]) for mention, best, pmids in found.values()][:MOST_ROWS]


def values(statement: Statement, figures: Iterable[Figure]) -> tuple[Value, ...]:
    return tuple(Value(figure.kind, figure.of(statement.source.text)) for figure in figures)


def values_on(statement: Statement, mention: Mention) -> tuple[Value, ...]:
    """The sentence's numbers that are surely about this thing."""
    tied = (f for f in statement.figures if f.kind != "dose" and f.subject and f.subject.overlaps(mention))
    return values(statement, tied)


def is_of_the_other_arm(statement: Statement, inquiry: Inquiry) -> bool:
    """The drug asked about is only what another is compared with, so a ratio would read the wrong way round."""
    asked = {term.concept_id for term in inquiry.frame.intervention}
    ours = {m.id for m in statement.named(TREATMENTS) if falls_under(m.id, asked, inquiry.vocabulary)}
    return bool(ours) and ours.isdisjoint(mention.id for mention in statement.treatments)
