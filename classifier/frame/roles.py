"""Gives the phrases of one self-contained question their PICO roles."""

from collections.abc import Iterable
from itertools import pairwise

from classifier.frame.agents import MOST_AGENTS, asked_agents, compared, with_agents_marked
from classifier.frame.causation import aims, cause_and_effect
from classifier.frame.lists import distinct, in_lists, listed_with, with_role
from classifier.frame.problems import MOST_ALTERNATIVES, find_problems, stand_in_problem
from classifier.passage import Passage, Phrase, Role
from classifier.privacy.names import may_be_somebody
from classifier.question import Frame, Term
from classifier.words import cue, cue_after, cue_before
from medtext.concept import Kind

MOST_MODIFIERS = 6
MOST_GROUPS = 3
FAMILY_HISTORY = Term("family history")
ONLY_TOLD = ("context_before", "normal_before")
EXPOSURES = (Kind.SUBSTANCE, Kind.BEHAVIOUR)


def build_frame(question: Passage, *, is_interaction: bool = False) -> Frame:
    text = question.text
    phrases = with_agents_marked(text, [p for p in question.phrases if counts(text, p)])
    measured = [phrase for phrase in phrases if cue("measured_outcome").fullmatch(phrase.term.text)]
    free = _without(phrases, measured)

    agents, effects = cause_and_effect(text, free)
    agents, is_causal = agents[:MOST_AGENTS], bool(effects)
    together = len(agents) > 1 and bool(cue("combined").search(text))
    if not is_causal:
        agents, together = asked_agents(text, free, is_interaction=is_interaction)
        effects = aims(text, free)
    free = _without(free, [*agents, *effects])

    # A cause and a named disorder are the whole question; any other condition only says in whom.
    is_complete = is_causal and bool(with_role(effects, Role.CONDITION))
    problems, either = ([], False) if is_complete else find_problems(text, free)
    if not problems and not effects:
        problems = stand_in_problem(text, free, has_agent=bool(agents))
    if not agents and not effects:
        alike = listed_with(text, free, problems[0]) if problems else []  # "high amylase and lipase"
        exposures = [p for p in with_role(_without(free, alike), Role.TOPIC) if p.term.kind in EXPOSURES]
        exposures = [p for p in exposures if not any(cue_before(name, text, p.start) for name in ONLY_TOLD)]
        agents = in_lists(text, exposures)[0][:MOST_AGENTS] if exposures else []

    elif len(agents) == 1 and not effects and (mixed := _mixed_with(text, free, agents[0])):
        agents, problems, together = [*agents, mixed], _without(problems, [mixed]), True

    culprits = [agent for agent in agents if cue_after("names_the_problem", text, agent.end)]
    if problems and not effects and len(culprits) == 1 < len(agents):  # "clonidine for nicotine withdrawal"
        agents, problems, together = _without(agents, culprits), [*problems, *culprits], False

    outcomes = [*effects[:MOST_ALTERNATIVES], *measured]
    rivals = [] if together or (is_causal and "than" not in text) else compared(text, agents)
    used = [*problems, *agents, *outcomes]
    rest = [phrase for phrase in _without(free, used) if phrase.role is not Role.ORDINARY]
    population = [*with_role(rest, Role.POPULATION), *_settings(text, rest, used)][:MOST_GROUPS]
    modifiers = [term for phrase in (*used, *population) for term in phrase.modifiers]
    narrowing = [phrase for phrase in _without(rest, population) if _narrows(text, phrase)]
    modifiers += [phrase.term for phrase in narrowing]
    modifiers += [term for phrase in narrowing for term in phrase.modifiers if cue("umbrella").fullmatch(term.text)]
    if used and not any(cue("purpose").search(phrase.term.text) for phrase in used):
        modifiers += [Term(purpose.lower()) for purpose in cue("purpose").findall(text)]
    return Frame(
        problem=_terms(problems),
        population=(*_terms(population), *_family_history(question)),
        intervention=distinct(_terms(_without(agents, rivals)), unless=_terms(problems)),
        comparison=_terms(rivals),
        outcome=_terms(outcomes),
        modifiers=distinct(modifiers, unless=_terms([*used, *population]))[:MOST_MODIFIERS],
        either_problem=either and len(_terms(problems)) > 1,
        together=together,
    )


def counts(text: str, phrase: Phrase) -> bool:
    """The drug that a patient "is not taking" as prescribed is denied, yet asked about."""
    is_neglected = phrase.negated and not phrase.excluded and cue_before("neglected_before", text, phrase.start)
    return phrase.role is not Role.UNKNOWN and (phrase.is_usable or bool(is_neglected))


def _family_history(question: Passage) -> tuple[Term, ...]:
    """Studies of people who have a disease do not answer for those whose relative has it."""
    is_a_relatives = any(mention.family and mention.kind is Kind.DISEASE for mention in question.mentions)
    return (FAMILY_HISTORY,) if is_a_relatives and cue("about_own_risk").search(question.text) else ()


def _mixed_with(text: str, phrases: list[Phrase], drug: Phrase) -> Phrase | None:
    """The alcohol of "is it safe to drink alcohol on metronidazole"."""
    topics = with_role(phrases, Role.TOPIC)
    if cue("mixing").search(text):  # "do ursodiol and coconut oil mix?"
        for first, second in pairwise(sorted([*topics, drug], key=lambda phrase: phrase.start)):
            if drug in (first, second) and text[first.end : second.start] in (" and ", " with "):
                return second if first == drug else first
    if not (cue("about_mixing").search(text) and cue_before("taken_with", text, drug.start)):
        return None
    return next((p for p in topics if p.term.kind in EXPOSURES), None)


def _settings(text: str, rest: list[Phrase], used: list[Phrase]) -> list[Phrase]:
    """The second condition of "nephropathy in diabetes". Those of a preamble are the patient's, not the question's."""
    asking = cue("asking").search(text)
    conditions = [p for p in with_role(rest, Role.CONDITION) if all(p.term != other.term for other in used)]
    return [
        phrase
        for phrase in conditions
        if cue_before("group_with", text, phrase.start)
        or (cue_before("context_before", text, phrase.start) and (not asking or phrase.start > asking.start()))
    ][:1]


def _narrows(text: str, phrase: Phrase) -> bool:
    return not (phrase.background or may_be_somebody(text, phrase)) and not cue_after("grades_risk", text, phrase.end)


def _without(phrases: Iterable[Phrase], unwanted: Iterable[Phrase]) -> list[Phrase]:
    starts = {phrase.start for phrase in unwanted}
    return [phrase for phrase in phrases if phrase.start not in starts]


def _terms(phrases: Iterable[Phrase]) -> tuple[Term, ...]:
    return distinct(phrase.term for phrase in phrases)
