"""What the page leaves out, or says once, so that nothing is read over and over."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise

from msgspec.structs import astuple, replace

from cds.answers.outcome import found_no_study, is_one_sided, on_the_topic
from evidence.answer import Answer, Card, Notice, Part, Quote, Row, Stances, Status

PRINTED_ROWS = 3


def by_study(quotes: Sequence[Quote]) -> list[tuple[Quote, list[str]]]:
    """Each quote with the further sentences that share its source, grade, harm and cautions; a study at a time."""
    shared = [replace(quote, text="", needs_title=False, abbreviations={}) for quote in quotes]
    groups: dict[int, list[Quote]] = {}
    for quote, labels in zip(quotes, shared, strict=True):
        groups.setdefault(shared.index(labels), []).append(quote)
    pmids = [quote.pmid for quote in quotes]
    found: list[tuple[Quote, list[str]]] = []
    for first, *further in sorted(groups.values(), key=lambda group: pmids.index(group[0].pmid)):
        was_titled = bool(found) and found[-1][0].pmid == first.pmid and found[-1][0].needs_title
        needs_title = any(one.needs_title for one in (first, *further)) and not was_titled
        spelled = {short: long for one in (first, *further) for short, long in one.abbreviations.items()}
        found.append((replace(first, needs_title=needs_title, abbreviations=spelled), [one.text for one in further]))
    return found


def warnings_among(notices: Iterable[Notice], quotes: Iterable[Quote]) -> list[Notice]:
    beside_quotes = (notice for quote in quotes for notice in quote.cautions)
    return [notice for notice in (*notices, *beside_quotes) if notice.kind == "drug_warning"]


def already_quoted(part: Part) -> set[str]:
    return {sentence for quote in part.bottom_line for sentence in (quote.text, quote.harm) if sentence}


def without_repeats(part: Part, cards: Mapping[str, Card]) -> Part:
    rows = tuple(_title_once(row, cards[row.quote.pmid]) for row in _rows(part))
    if part.status == Status.ANSWERED:
        return replace(part, rows=rows, stances=_stances(part))
    # Where no answer was given, a grade, a side or a plot would be taken for one.
    ungraded = tuple(replace(row, quote=replace(row.quote, grade=None)) for row in rows)
    return replace(part, rows=() if found_no_study(part) else ungraded, stances=None, effects=())


def is_grouped(rows: Sequence[Row]) -> bool:
    """A heading over each single row groups nothing."""
    return any(first.group and first.group == second.group for first, second in pairwise(rows))


def twin_of(position: int, answer: Answer) -> int | None:
    """The position of an earlier part that says just the same."""
    *earlier, gist = (_gist(part, answer) for part in answer.parts[: position + 1])
    return earlier.index(gist) if gist in earlier else None


def _gist(part: Part, answer: Answer) -> tuple[object, ...]:
    said = (part.bottom_line, part.rows, part.stances, part.notices, part.drugs, part.definition)
    # Finding nothing twice is one answer only if the same thing was looked for.
    studies = set(on_the_topic(part, answer.cards))
    sought = None if part.bottom_line else (part.question.pico, part.question.task, studies)
    return part.status, part.view, said, sought


def _rows(part: Part) -> tuple[Row, ...]:
    """Neighbours that differ only in name become one row. A table that only repeats the bottom line goes."""
    quoted = {quote.text for quote in part.bottom_line}
    if all(row.quote.text in quoted and not row.values and not (row.drug and row.drug.cautions) for row in part.rows):
        return ()
    alike = groupby(part.rows, key=lambda row: replace(row, name=""))
    return tuple(replace(shared, name="; ".join(row.name for row in named)) for shared, named in alike)


def _title_once(row: Row, card: Card) -> Row:
    """A study whose patients could not be read is described by its title, which belongs with the quotation."""
    return (
        replace(row, population="", quote=replace(row.quote, needs_title=True)) if row.population == card.title else row
    )


def _stances(part: Part) -> Stances | None:
    """One side alone would read as a verdict, and adds nothing once the bottom line speaks for it."""
    if part.stances is None:
        return None
    quoted = {quote.pmid for quote in part.bottom_line}
    # A study that is quoted as the answer is not also called unclear.
    stances = replace(part.stances, unclear=tuple(one for one in part.stances.unclear if one.pmid not in quoted))
    return None if not any(astuple(stances)) or (is_one_sided(part) and not stances.unclear) else stances
