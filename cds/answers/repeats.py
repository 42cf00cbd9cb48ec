"""What the page leaves out, or says once, so that nothing is read over and over."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import astuple, replace

from evidence.answer import Answer, Part, Quote, Row, Stances


def by_study(quotes: Sequence[Quote]) -> list[tuple[Quote, list[str]]]:
    """Each quote with the further sentences that share its source, grade, harm and cautions."""
    shared = [replace(quote, text="", needs_title=False) for quote in quotes]
    groups: dict[int, list[Quote]] = {}
    for quote, labels in zip(quotes, shared, strict=True):
        groups.setdefault(shared.index(labels), []).append(quote)
    return [
        (replace(group[0], needs_title=any(one.needs_title for one in group)), [one.text for one in group[1:]])
        for group in groups.values()
    ]


def without_repeats(part: Part) -> Part:
    return replace(part, rows=_rows(part), stances=_stances(part))


def twin_of(position: int, answer: Answer) -> int | None:
    """The position of an earlier part that says just the same."""
    *earlier, gist = (_gist(part, answer) for part in answer.parts[: position + 1])
    return earlier.index(gist) if gist in earlier else None


def _gist(part: Part, answer: Answer) -> tuple[object, ...]:
    said = (part.bottom_line, part.rows, part.stances, part.notices, part.drugs, part.definition)
    # Finding nothing twice is one answer only if the same thing was looked for.
    studies = {pmid for pmid in part.studies if answer.cards[pmid].relevant}
    sought = None if part.bottom_line else (part.question.pico, part.question.task, studies)
    return part.status, part.view, said, sought


def _rows(part: Part) -> tuple[Row, ...]:
    """Neighbours that differ only in name become one row. A table that only repeats the bottom line goes."""
    quoted = {quote.text for quote in part.bottom_line}
    if all(row.quote.text in quoted and not row.values and not (row.drug and row.drug.cautions) for row in part.rows):
        return ()
    alike = groupby(part.rows, key=lambda row: replace(row, name=""))
    return tuple(replace(shared, name="; ".join(row.name for row in named)) for shared, named in alike)


def _stances(part: Part) -> Stances | None:
    """One side alone would read as a verdict, and adds nothing once the bottom line speaks for it."""
    sides = [side for side in astuple(part.stances) if side] if part.stances else []
    quoted = {quote.pmid for quote in part.bottom_line}
    return None if len(sides) == 1 and any(quote.pmid in quoted for quote in sides[0]) else part.stances
