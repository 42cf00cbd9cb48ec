"""A linear model's second opinion on the frame that the rules built. It moves a term only when it is sure."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from classifier.frame.candidates import INTERVENTION, NO_SLOT, POPULATION, PROBLEM, Setting, find_candidates
from classifier.frame.lists import distinct
from classifier.frame.moves import Move, safe_moves
from classifier.frame.problems import MOST_PROBLEMS
from classifier.frame.roles import MOST_MODIFIERS
from classifier.linear_head import Features, LinearHead
from classifier.question import Frame, Term
from medtext.words import base_form

WEIGHTS = Path(__file__).with_name("slots.npz")
PRIOR = 1.5  # the log odds that the rules' slot starts with, in training too
MARGIN = 0.5  # and those by which another slot must then beat it


@cache
def shipped_head() -> LinearHead:
    return LinearHead.from_bytes(WEIGHTS.read_bytes())


def reviewed(frame: Frame, setting: Setting, head: LinearHead) -> Frame:
    opinions = [(one, _likeliest(one.features, one.ruled, head)) for one in find_candidates(setting, frame)]
    moves = safe_moves([(one, slot) for one, slot in opinions if slot != one.ruled], frame, setting)
    return _after(moves, frame) if moves else frame


def _likeliest(features: Features, ruled: str, head: LinearHead) -> str:
    scores = head.scores(features)
    scores[head.labels.index(ruled)] += PRIOR + MARGIN
    return head.labels[int(scores.argmax())]


def _after(moves: list[Move], frame: Frame) -> Frame:
    def filled(slot: str) -> tuple[Term, ...]:
        kept = distinct(getattr(frame, slot), unless=(one.phrase.term for one, _ in moves))
        return (*kept, *(one.phrase.term for one, to in moves if to == slot))

    problem, intervention, population = map(filled, (PROBLEM, INTERVENTION, POPULATION))
    problem = tuple(term for term in problem if not any(_is_short_for(term, other) for other in problem))
    if not (problem or intervention) or len(problem) > max(len(frame.problem), MOST_PROBLEMS):
        return frame
    narrowing = [term for one, slot in moves if slot != NO_SLOT for term in one.phrase.modifiers]
    demoted = [one.phrase.term for one, slot in moves if slot == NO_SLOT]
    modifiers = distinct([*frame.modifiers, *narrowing, *demoted], unless=(*problem, *intervention, *population))
    return replace(
        frame,
        problem=problem,
        population=population,
        intervention=intervention,
        modifiers=modifiers[:MOST_MODIFIERS],
        either_problem=frame.either_problem and len(problem) > 1,
    )


def _is_short_for(term: Term, other: Term) -> bool:
    """ "These lesions" are the "toe lesions" of the sentence before."""
    return f" {base_form(term.text)} " in f" {' '.join(map(base_form, other.text.split()[1:]))} "
