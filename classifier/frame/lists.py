"""Phrases that stand in one list: "A, B or C"."""

from collections.abc import Iterable, Sequence

from classifier.passage import Found
from classifier.question import Term
from classifier.words import cue


def in_lists(text: str, phrases: Sequence[Found]) -> list[list[Found]]:
    lists: list[list[Found]] = []
    for phrase in phrases:
        if lists and cue("listed").fullmatch(text, lists[-1][-1].end, phrase.start):
            lists[-1].append(phrase)
        else:
            lists.append([phrase])
    return lists


def listed_with(text: str, phrases: Sequence[Found], member: Found) -> list[Found]:
    return next(listed for listed in in_lists(text, phrases) if member in listed)


def identity(term: Term) -> str:
    return term.concept_id or term.text.lower()


def distinct(terms: Iterable[Term], unless: Iterable[Term] = ()) -> tuple[Term, ...]:
    """The first term for each concept or wording."""
    unwanted = set(map(identity, unless))
    first: dict[str, Term] = {}
    for term in terms:
        first.setdefault(identity(term), term)
    return tuple(term for key, term in first.items() if key not in unwanted)
