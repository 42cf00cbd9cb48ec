"""What differs between two answers to one question, as far as a clinician would care."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from evidence.answer import Answer, Card, Notice, Part, Status
from evidence.compose.whole import quotes
from evidence.reading import Design
from medtext.message import Message

STRONG_DESIGNS = (Design.META_ANALYSIS, Design.SYSTEMATIC_REVIEW, Design.RANDOMIZED_TRIAL, Design.GUIDELINE)
STRONG_LEVEL = 2  # Oxford's: it admits the cohort that is the best design for a prognosis


class Change(Struct, frozen=True):
    kind: str  # lapse, warning, bottom_line, grade or study
    message: Message
    card: Card | None = None


def lapsed(card: Card) -> Change:
    return Change("lapse", Message("A paper that the answer cites has been retracted, withdrawn or deleted."), card)


def search_failed(answer: Answer) -> bool:
    """Half a search gives a different answer, and that is no news."""
    return any(
        part.status == Status.UNAVAILABLE
        or any(notice.kind == "unavailable" for notice in part.notices)
        or any(search.count is None for search in part.searches)
        for part in answer.parts
    )


def compare(before: Answer, after: Answer, known: Collection[str]) -> list[Change]:
    """A study in `known` was listed by some earlier run, so it is not new when it comes back."""
    earlier = _warnings(before)
    changes = [Change("warning", notice.message) for words, notice in _warnings(after).items() if words not in earlier]
    for old, new in zip(before.parts, after.parts, strict=False):
        changes += _conclusions(old, new)
    return changes + [
        Change("study", Message("A strong study is new to the answer."), card)
        for pmid, card in after.cards.items()
        if pmid not in known and pmid not in before.cards and _is_strong(card)
    ]


def _is_strong(card: Card) -> bool:
    is_strong = card.design in STRONG_DESIGNS or (card.level is not None and card.level <= STRONG_LEVEL)
    return is_strong and card.relevant and not card.preprint


def _warnings(answer: Answer) -> dict[str, Notice]:
    notices = list(answer.notices)
    for part in answer.parts:
        notices += [*part.notices, *(notice for quote in quotes(part) for notice in quote.cautions)]
        notices += [notice for drug in part.drugs for notice in drug.cautions]
    return {str(notice.message): notice for notice in notices if notice.kind == "drug_warning"}


def _conclusions(old: Part, new: Part) -> Iterator[Change]:
    if old.status != Status.ANSWERED and new.status == Status.ANSWERED:
        yield Change("bottom_line", Message("There is now an answer where there was none."))
    elif old.status == Status.ANSWERED and new.status != Status.ANSWERED:
        yield Change("bottom_line", Message("The search no longer finds evidence that answers the question."))
    elif {quote.text for quote in old.bottom_line} != {quote.text for quote in new.bottom_line}:
        yield Change("bottom_line", Message("The bottom line now quotes different sentences."))
    was, now = _grades(old), _grades(new)
    for name in [name for name in now if name in was and was[name] != now[name]]:
        values: dict[str, str | int] = {"name": name, "old": was[name], "new": now[name]}
        if name:
            yield Change("grade", Message("The grade for %(name)s went from %(old)s to %(new)s.", values))
        else:
            yield Change("grade", Message("The bottom line’s best grade went from %(old)s to %(new)s.", values))


def _grades(part: Part) -> dict[str, str]:
    """By the name of each row; the bottom line has no name."""
    letters = [quote.grade.letter for quote in part.bottom_line if quote.grade]
    rows = {row.name: row.quote.grade.letter for row in part.rows if row.quote.grade}
    return ({"": min(letters)} if letters else {}) | rows
