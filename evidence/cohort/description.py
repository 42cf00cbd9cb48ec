"""A cohort's description as criteria: "women over 60 | with heart failure | on a loop diuretic"."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from classifier.demographics import NUMBERS
from evidence.cohort.lists import FOLDER, patterns
from evidence.cohort.people import Person, wanted_person
from evidence.cohort.profile import Standing, mentions_in, standing_in
from medtext.concept import Kind, Span
from medtext.context import TextContext
from medtext.datafiles import word_set
from medtext.errors import CurbsideError
from medtext.toolkit import Toolkit
from medtext.words import WORD, is_stop_word, stem, words

MAX_LENGTH = 1000
NUMBER = "|".join(NUMBERS)
AGE_IN_WORDS = re.compile(rf"\b(over|above|under|below|than|aged?) ({NUMBER})(?:[ -]({NUMBER}))?\b", re.IGNORECASE)
JOINED = re.compile(r"[ -]*")


class Term(NamedTuple):
    span: Span
    key: str  # a concept's id, or a word's stem
    name: str
    kind: Kind | None  # None for a word
    standing: Standing
    excluded: bool  # charts that have it in that standing are dropped


class Phrase(NamedTuple):
    """Terms that must share a sentence ("knee pain"), and words that only make it a better match ("right")."""

    text: str
    required: tuple[Term, ...]
    modifiers: tuple[Term, ...]


class Criterion(NamedTuple):
    alternatives: tuple[Phrase, ...]
    standing: Standing
    excluded: bool

    @property
    def text(self) -> str:
        return " or ".join(phrase.text for phrase in self.alternatives)

    @property
    def meaning(self) -> tuple[Standing, bool, frozenset[str]]:
        keys = frozenset(term.key for phrase in self.alternatives for term in phrase.required)
        return self.standing, self.excluded, keys

    @property
    def has_concept(self) -> bool:
        return any(term.kind for phrase in self.alternatives for term in phrase.required)


class Description(NamedTuple):
    person: Person
    criteria: tuple[Criterion, ...]
    unchecked: tuple[str, ...]  # limits other than on age in years: "over 9" of an HbA1c


def parse_description(text: str, toolkit: Toolkit) -> Description:
    if len(text) > MAX_LENGTH:
        raise CurbsideError(f"The description is longer than {MAX_LENGTH:,} characters.")
    text = _spelled_out(text)
    person, used = wanted_person(text)
    if person.ages and person.ages[0] > person.ages[1]:
        raise CurbsideError("No one can be of the ages described.")
    limits = [one for one in patterns("cues.tsv")["threshold"].finditer(text) if one.end() - 1 not in used]
    used.update(*(range(*one.span()) for one in limits))
    terms = sorted(_terms(text, toolkit, used), key=lambda term: term.span.start)
    # A number alone, as in "stage 3 or 4", is in nearly every chart.
    runs = [run for run in _runs(text, terms) if not all(term.name.isdecimal() for term in run)]
    stated = (_criterion(text, group) for group in _alternatives(text, runs))
    criteria = tuple({one.meaning: one for one in stated}.values())  # what is said twice counts once
    if not criteria and person == Person():
        raise CurbsideError('Describe the patients to find, such as "women over 60 with heart failure".')
    return Description(person, criteria, tuple(one[0] for one in limits))


def _spelled_out(text: str) -> str:
    for meant, typed in patterns("shorthand.tsv").items():
        text = typed.sub(meant, text)
    return AGE_IN_WORDS.sub(_in_figures, text)


def _in_figures(age: re.Match[str]) -> str:
    limit, *numbers = age.groups()
    return f"{limit} {sum(NUMBERS[number.lower()] for number in numbers if number)}"


def _terms(text: str, toolkit: Toolkit, used: set[int]) -> Iterator[Term]:
    mentions = mentions_in(text, toolkit)
    seen = set()
    for one in mentions:
        negated = one.negated or bool(patterns("cues.tsv")["excluding"].search(text[: one.start]))
        is_repeat = (one.id, negated) in seen and one.kind is not Kind.ANATOMY and text[one.start - 1] == "("
        seen.add((one.id, negated))
        own = WORD.finditer(text, one.start, one.end)
        if not (
            is_repeat or _is_filler(one.of(text)) or all(word.start() in used or _is_filler(word[0]) for word in own)
        ):
            standing = standing_in(text, one, one.kind, False, one.family)
            if patterns("cues.tsv")["off"].search(text[: one.start]):  # "off warfarin" need never have been on it
                standing, negated = Standing.PRESENT, True
            yield Term(Span(one.start, one.end), one.id, one.name, one.kind, standing, negated)
    context = TextContext(text, mentions)
    for span in words(text):
        word = span.of(text)
        if not (span.start in used or is_stop_word(word) or _is_filler(word) or any(map(span.overlaps, mentions))):
            status = context.of(span)
            yield Term(
                span, stem(word), word, None, standing_in(text, span, Kind.OTHER, False, status.family), status.negated
            )


def _runs(text: str, terms: list[Term]) -> Iterator[list[Term]]:
    """Adjacent terms, with at most one concept that is not a part of the body."""
    run: list[Term] = []
    for term in terms:
        is_second_head = _is_head(term) and any(map(_is_head, run))
        if run and not JOINED.fullmatch(text[run[-1].span.end : term.span.start]):
            yield run
            run = []
        elif is_second_head:  # what lies between two concepts describes the second
            after_head = 1 + next(at for at, one in enumerate(run) if _is_head(one))
            yield run[:after_head]
            run = run[after_head:]
        run.append(term)
    if run:
        yield run


def _alternatives(text: str, runs: list[list[Term]]) -> list[list[list[Term]]]:
    """Read from the right, since only its closing "or" makes "A, B or C" a list of alternatives."""
    groups: list[list[list[Term]]] = []
    cues = patterns("cues.tsv")
    for run in reversed(runs):
        gap = text[run[-1].span.end : groups[0][0][0].span.start] if groups else ""
        gap = WORD.sub(lambda word: "" if _is_filler(word[0]) else word[0], gap)
        if groups and (cues["alternative"].match(gap) or (len(groups[0]) > 1 and cues["comma"].match(gap))):
            groups[0].insert(0, run)
        else:
            groups.insert(0, [run])
    return groups


def _criterion(text: str, runs: list[list[Term]]) -> Criterion:
    phrases = []
    shared_head = [term for term in runs[-1] if _is_head(term) and any(one.kind is Kind.ANATOMY for one in runs[-1])]
    for run in runs:
        label = text[run[0].span.start : run[-1].span.end]
        concepts = [term for term in run if term.kind]
        if concepts and not any(map(_is_head, run)) and shared_head:  # "hip or knee surgery"
            concepts += shared_head
        modifiers = [term for term in run if not term.kind]
        is_complete = any(map(_is_head, concepts))  # in "ankle injury" the plain word is what happened
        phrases.append(Phrase(label, tuple(concepts if is_complete else run), tuple(modifiers if is_complete else ())))
    first = phrases[0].required[0]
    return Criterion(tuple(phrases), first.standing, first.excluded)


def _is_head(term: Term) -> bool:
    return term.kind not in (None, Kind.ANATOMY)


def _is_filler(word: str) -> bool:
    return stem(word) in _filler()


@cache
def _filler() -> frozenset[str]:
    return frozenset(map(stem, word_set(FOLDER / "filler.txt")))
