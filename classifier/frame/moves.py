"""The limits on the slot model: after no move may a study of something else pass for an answer.

The patient's group, the outcomes, and the sides of an interaction, a comparison or a cause stay as the rules left them.
"""

from classifier.frame.agents import is_in_agents_place, only_showed_it
from classifier.frame.candidates import INTERVENTION, NO_SLOT, OUTCOME, PROBLEM, Candidate, Setting
from classifier.passage import Role
from classifier.question import Frame
from classifier.words import cue, cue_before
from medtext.concept import Kind

Move = tuple[Candidate, str]  # and its new slot


def safe_moves(moves: list[Move], frame: Frame, setting: Setting) -> list[Move]:
    moves = [(one, to) for one, to in moves if _may_leave(one, frame, setting) and _may_enter(one, to, frame, setting)]
    # One of several interventions is enough for the search, so another beside them would loosen it.
    if len(frame.intervention) > sum(one.ruled == INTERVENTION for one, _ in moves):
        moves = [(one, to) for one, to in moves if to != INTERVENTION]
    if any(to == PROBLEM and one.phrase.role is Role.CONDITION for one, to in moves):
        return moves
    # A condition gives way only to another.
    return [(one, to) for one, to in moves if one.ruled != PROBLEM or one.phrase.role is not Role.CONDITION]


def _may_leave(one: Candidate, frame: Frame, setting: Setting) -> bool:
    text, phrase = setting.whole.text, one.phrase
    if one.ruled != INTERVENTION:
        return one.ruled != OUTCOME and phrase.role is not Role.POPULATION
    is_asked = is_in_agents_place(text, phrase) or (one.is_listed and "?" in setting.sentence.of(text))
    is_rare = phrase.role is Role.AGENT and phrase.term.concept_id is None  # so hardly named in passing
    return not (_has_sides(frame) or is_asked or is_rare or setting.whole.usable(Role.UNKNOWN, within=setting.sentence))


def _may_enter(one: Candidate, slot: str, frame: Frame, setting: Setting) -> bool:
    if slot == PROBLEM:
        return _may_be_a_problem(one, frame, setting)
    if slot != INTERVENTION:
        return slot == NO_SLOT and one.ruled in (PROBLEM, INTERVENTION)
    text, phrase = setting.whole.text, one.phrase
    is_treated = phrase.role is Role.TOPIC and cue_before("target_before", text, phrase.start)
    is_stray = one.ruled != PROBLEM and phrase.role is Role.TOPIC and phrase.term.concept_id is None
    return not (
        _has_sides(frame) or phrase.role is Role.CONDITION or is_treated or is_stray or only_showed_it(text, phrase)
    )


def _may_be_a_problem(one: Candidate, frame: Frame, setting: Setting) -> bool:
    """Every problem is required of a study, so a second must be a definite condition, or the site of a complaint."""
    term, asked = one.phrase.term, setting.sentence.of(setting.whole.text)
    if frame.intervention and not one.is_in_question and cue("about_the_drug_alone").search(asked):
        return False
    if not frame.problem:
        return True
    if frame.either_problem or any(term.text.lower() in other.text.lower() for other in frame.problem):
        return False
    if one.phrase.role is Role.CONDITION:
        return term.concept_id is not None or any(other.text.lower() in term.text.lower() for other in frame.problem)
    return term.kind is Kind.ANATOMY and all(
        other.concept_id is None or other.kind is not Kind.DISEASE for other in frame.problem
    )


def _has_sides(frame: Frame) -> bool:
    return frame.together or bool(frame.comparison or frame.outcome)
