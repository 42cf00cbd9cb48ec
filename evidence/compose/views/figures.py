"""Rates: how common a condition is, and what becomes of those who have it."""

from collections.abc import Iterator

from classifier.question import Task
from evidence.answer import Row
from evidence.compose.cards import follow_up, population
from evidence.compose.inquiry import Inquiry
from evidence.compose.quoting import quote
from evidence.compose.sources import Statement
from evidence.compose.views.naming import places_of
from evidence.compose.views.rows import MOST_ROWS, of_the_whole_question, values
from evidence.read.cues import Cues
from evidence.reading import Figure

CUES = Cues("tabulated")
JUST_BEFORE, JUST_AFTER = 10, 30  # characters from a measure to its number, and to what it is of


def figure_rows(inquiry: Inquiry) -> list[Row]:
    findings = of_the_whole_question(inquiry.selection.answering, inquiry)
    rows = [row for statement in findings for row in _rows(statement, inquiry)]
    return sorted(rows[:MOST_ROWS], key=lambda row: not row.values)


def _rows(statement: Statement, inquiry: Inquiry) -> Iterator[Row]:
    source = statement.source
    rates = [figure for figure in statement.figures if figure.kind == "rate" and _is_asked(figure, statement, inquiry)]
    if rates and not CUES.has("subgroup", statement.plain):
        for rate in rates:
            yield Row(
                name=rate.subject.of(source.text) if rate.subject else "",
                quote=quote(statement, inquiry),
                values=values(statement, [rate]),
                population=population(source),
                detail=follow_up(source),
            )
        return
    measure = CUES[_measure(inquiry)].search(statement.plain)
    has_a_number = measure and CUES["percent"].search(statement.plain, max(measure.start() - JUST_BEFORE, 0))
    if measure and has_a_number and _is_of_it(measure.end(), statement, inquiry):
        # Only the sentence says whose each number is.
        yield Row(statement.text[slice(*measure.span())], quote(statement, inquiry, graded=False, titled=True))


def _is_of_it(end: int, statement: Statement, inquiry: Inquiry) -> bool:
    """In a study of retinopathy, "the prevalence of diabetes" is not."""
    if inquiry.task is not Task.FREQUENCY or not statement.plain.startswith(" of ", end):
        return True
    asked = places_of((*inquiry.frame.problem, *inquiry.frame.outcome), statement)
    return any(end < start < end + JUST_AFTER for start, _ in asked)


def _measure(inquiry: Inquiry) -> str:
    return "frequency" if inquiry.task is Task.FREQUENCY else "course"


def _is_asked(rate: Figure, statement: Statement, inquiry: Inquiry) -> bool:
    """Asked how common a condition is, its mortality is no answer; nor, asked its course, is another's prevalence."""
    if rate.subject is None:
        return False
    frame, (start, end) = inquiry.frame, statement.place(rate.subject)
    if any(start <= at < end for at, _ in places_of(frame.outcome, statement)):
        return True
    if inquiry.task is Task.FREQUENCY and frame.problem:
        is_named = any(start <= at < end for at, _ in places_of(frame.problem, statement))
        return is_named or CUES["frequency"].fullmatch(statement.plain, start, end) is not None
    return not CUES.has("frequency", statement.plain[:start]) or not frame.problem
