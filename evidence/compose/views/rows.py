"""What the tables share."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from evidence.answer import Value
from evidence.compose.inquiry import Inquiry
from evidence.compose.pertinence import SAME_SUBJECT
from evidence.compose.reservations import treats_another_condition
from evidence.compose.sources import TREATMENTS, Source, Statement
from evidence.reading import Figure
from medtext.concept import Mention

MOST_ROWS = 10

Entry = TypeVar("Entry")


def grouped(entries: Iterable[Entry], key: Callable[[Entry], Hashable]) -> list[list[Entry]]:
    """The entries that would make the same row, in the order in which each row first comes."""
    groups: dict[Hashable, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(key(entry), []).append(entry)
    return list(groups.values())


def other_pmids(shown: Statement, statements: Iterable[Statement]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(one.source.citation.pmid for one in statements if one.source is not shown.source))


def of_the_whole_question(statements: Sequence[Statement], inquiry: Inquiry) -> list[Statement]:
    """A number or a cause from a study that lacks one of the question's terms is one of something else."""
    return [one for one in statements if set(inquiry.unmentioned(one.source)) <= set(inquiry.findings.dropped)]


def is_of_another_case(statement: Statement, inquiry: Inquiry) -> bool:
    """Its study was confined to other patients, or treated another condition."""
    source = statement.source
    if inquiry.cautions.is_of_others(source):
        return True
    return source.ranked.closeness < SAME_SUBJECT and treats_another_condition(statement, inquiry)


def is_of_a_minority(source: Source, inquiry: Inquiry) -> bool:
    """It is confined to children or to pregnancy, say, and neither the question nor most of its studies are."""
    whom = inquiry.cautions.other_population(source)
    alike = [inquiry.cautions.other_population(other) == whom for other in inquiry.relevant if other is not source]
    return whom is not None and 2 * sum(alike) <= len(alike)


def trusted_findings(inquiry: Inquiry) -> list[Statement]:
    """All the findings of the studies that tables may draw on, those that answer first."""
    selection = inquiry.selection
    rest = (one for source in inquiry.relevant if source in selection.trusted for one in source.findings)
    return of_the_whole_question(list(dict.fromkeys([*selection.answering, *rest])), inquiry)


def values(statement: Statement, figures: Iterable[Figure]) -> tuple[Value, ...]:
    return tuple(Value(figure.kind, figure.of(statement.source.text)) for figure in figures)


def figures_on(statement: Statement, mention: Mention) -> list[Figure]:
    """The sentence's numbers that are surely about this thing."""
    return [f for f in statement.figures if f.kind not in ("dose", "NNT") and f.subject and f.subject.overlaps(mention)]


def spans_one(ratio: Figure) -> bool:
    return ratio.low is not None and ratio.high is not None and ratio.low < 1 < ratio.high


def is_of_the_other_arm(statement: Statement, inquiry: Inquiry) -> bool:
    """The drug asked about is only what another is compared with, so a ratio would read the wrong way round."""
    named = {mention.id for mention in statement.named(TREATMENTS)}
    ours = named.intersection(mention.id for mention in statement.mentions_of(inquiry.frame.intervention))
    return bool(ours) and ours.isdisjoint(mention.id for mention in statement.treatments)
