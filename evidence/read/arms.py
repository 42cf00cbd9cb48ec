"""Whom a statement of effect is made of, and what that is compared with."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from evidence.read import effects
from evidence.read.claim import CUES
from evidence.read.effects import Effect
from evidence.read.places import Place

_LONGEST_RIVAL, _LEAD = 70, 200  # characters


class Against(Enum):
    NOTHING = auto()  # that the sentence names
    CONTROL = auto()
    RIVAL = auto()  # the one that was asked about
    OTHER = auto()  # another treatment
    ITSELF = auto()  # in another dose or form


class Arms(NamedTuple):
    """Where a sentence names the subject, its rival and any other treatment."""

    ours: Sequence[Place]
    theirs: Sequence[Place]
    others: Sequence[Place]


def sides(text: str, effect: Effect, end: int, arms: Arms) -> tuple[int, Against]:
    """1 if said of the subject, -1 if of something compared with it, otherwise 0. The clause stops at `end`."""
    compared = _compared(text, effect, end)
    ours, theirs, others = ([place for place in arm if place[0] not in compared] for arm in arms)
    if any(start in compared for start, _ in arms.ours):
        if ours:
            return 0, Against.ITSELF
        if _is_said_of(text, effect, end, theirs, others):
            return -1, Against.RIVAL
        return -int(_is_said_of(text, effect, end, others, theirs)), Against.OTHER
    side = int(_is_said_of(text, effect, end, ours, [*theirs, *others]))
    if any(start in compared for start, _ in arms.theirs):
        return side, Against.RIVAL
    if compared:
        words = text[compared.start : compared.stop]
        is_control = effects.CUES.has("control", words) or CUES.exactly("untreated").match(words)
        if is_control:
            return side, Against.CONTROL
        # "More effective in A than in B" compares no treatments.
        is_elsewhere = CUES.has("elsewhere", text[effect.end : compared.stop])
        return side * (not is_elsewhere or any(start in compared for start, _ in arms.others)), Against.OTHER
    if not (effect.is_null and CUES.has("comparative", text[effect.start : effect.end])):
        return side, Against.NOTHING
    return _tied(text, effect, end, arms)


def _tied(text: str, effect: Effect, end: int, arms: Arms) -> tuple[int, Against]:
    """A tie needs no "than": "no difference between A and B", "A and B were equally effective"."""
    ours, theirs, others = ([at for at in arm if effect.clause <= at[0] < end] for arm in arms)
    ours = [place for place in ours if not stands_by(text, place)]
    if ours and theirs:
        is_pair = any(_shares_a_verb(text, place, [*ours, *others]) for place in theirs) or any(
            _shares_a_verb(text, place, [*theirs, *others]) for place in ours
        )
        return int(is_pair), Against.RIVAL
    if effects.CUES.has("control", text[effect.clause : end]):
        return int(bool(ours) and not others), Against.CONTROL
    return int(bool(ours) and bool(others)), Against.OTHER


def _compared(text: str, effect: Effect, end: int) -> range:
    """The words after "than", or after "compared with" even where that opens the sentence."""
    marks = [
        mark
        for mark in effects.CUES["than"].finditer(text, effect.clause, end)
        if mark[0] != "over" or _is_advantage(text, effect, mark)
    ]
    alike = CUES["alike"].match(text, effect.start, end) if effect.is_null else None
    later = [mark for mark in marks if mark.end() > effect.start]
    if not (mark := alike or next(iter(later or marks), None)):
        return range(0)
    limit = min(end, mark.end() + _LONGEST_RIVAL)
    cut = CUES.exactly("rival_ends").search(text, mark.end() + len(" for "), limit)
    stop = cut.start() if cut else limit
    return range(mark.end(), min(stop, effect.start) if mark.end() <= effect.start else stop)


def _is_advantage(text: str, effect: Effect, over: re.Match[str]) -> bool:
    """Not "over 6 weeks"."""
    return effect.kind == "good" and 0 < over.start() - effect.end < 12 and text[over.end() + 1 :][:1].isalpha()


def _is_said_of(text: str, effect: Effect, end: int, named: Sequence[Place], rest: Sequence[Place]) -> bool:
    named = [place for place in named if not stands_by(text, place)]
    rest = [place for place in rest if not stands_by(text, place) and not is_occasion(text, place)]
    # "A relieved pain but did not shorten illness": the second clause has no subject of its own.
    start = 0 if CUES.exactly("goes_on").fullmatch(text, effect.clause, effect.start) else effect.clause
    before, beside = ([place for place in arm if start <= place[0] < effect.start] for arm in (named, rest))
    if not before:
        follows = (at for at, _ in named if effect.end < at < end)
        return not beside and any(CUES.exactly("agent").fullmatch(text, effect.end, at) for at in follows)
    if CUES.exactly("by_another").match(text, effect.end):
        return False
    between = (before[-1][1], effect.start)
    if CUES["breaks"].search(text, *between) and not CUES.exactly("is_a").match(text, *between):
        return False
    is_second_verb = CUES.has("and_then", text[max(effect.start - 60, 0) : effect.start])
    later = [other for other in beside if other > before[-1] and not is_second_verb]
    if not all(_shares_a_verb(text, other, [*before, *beside]) for other in later):
        return False
    return any(_is_subject(text, start, place, [*before, *beside]) for place in before) or _is_seen_with(
        text, effect, before[-1]
    )


def _is_subject(text: str, clause: int, place: Place, treatments: Sequence[Place]) -> bool:
    """ "Treatment with A" is A, but "knowledge of A" and "women who gained weight on A" are not."""
    earlier = [other for other in treatments if other[1] <= place[0]]
    if joined := [other for other in earlier if _shares_a_verb(text, place, [other])]:
        return _is_subject(text, clause, joined[0], earlier)
    if CUES.exactly("fronted").fullmatch(text, clause, place[0]):
        return False
    is_alone = not earlier or "," in text[max(earlier)[1] : place[0]]
    return is_alone and CUES.exactly("opens").fullmatch(text, max(clause, place[0] - _LEAD), place[0]) is not None


def _is_seen_with(text: str, effect: Effect, place: Place) -> bool:
    """As in "after A, there was less pain" and "no effect of A on"."""
    return bool(CUES.exactly("there_was").match(text, place[1], effect.start))


def is_the_only_treatment(text: str, arms: Arms) -> bool:
    """In a study of the subject, an effect is then the subject's, wherever and however the sentence names that."""
    others = [place for place in (*arms.theirs, *arms.others) if not is_occasion(text, place)]
    return not others and not any(stands_by(text, place) for place in arms.ours)


def is_occasion(text: str, place: Place) -> bool:
    return CUES.has("occasion", text[max(place[0] - 60, 0) : place[0]])


def stands_by(text: str, place: Place) -> bool:
    """The sentence names this treatment only in passing: "added to A", "A-induced"."""
    return CUES.has("bystander", text[max(place[0] - 60, 0) : place[0]]) or bool(
        CUES.exactly("not_given").match(text, place[1])
    )


def _shares_a_verb(text: str, place: Place, others: Sequence[Place]) -> bool:
    gaps = (text[end : place[0]] for _, end in others if end <= place[0])
    return any(CUES.exactly("joined").fullmatch(gap) and not CUES.has("verb", gap) for gap in gaps)
