"""Gives the phrases of one self-contained question their PICO roles."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from classifier.passage import Passage, Phrase, Role
from classifier.question import Frame, Term
from classifier.words import cue, cue_after, cue_before
from medtext.concept import Kind

MOST_PROBLEMS = 2
MOST_AGENTS = 6
MOST_MODIFIERS = 6
EXPOSURES = (Kind.SUBSTANCE, Kind.BEHAVIOUR)


def build_frame(question: Passage, *, is_interaction: bool = False) -> Frame:
    text = question.text
    phrases = [_in_its_place(text, phrase) for phrase in question.phrases if phrase.is_usable]
    phrases = [phrase for phrase in phrases if phrase.role not in (Role.UNKNOWN, Role.ORDINARY)]
    measured = [phrase for phrase in phrases if cue("measured_outcome").fullmatch(phrase.term.text)]
    free = [phrase for phrase in phrases if phrase not in measured]

    causes, effects = _cause_and_effect(text, free)
    free = [phrase for phrase in free if phrase not in causes and phrase not in effects]
    agents = causes or _asked_agents(text, _with_role(free, Role.AGENT))
    problems = _problems(text, _with_role(free, Role.CONDITION))
    if not effects and problems and (aim := _aim(text, free, problems)):
        effects, problems = aim
    if not problems and not effects:
        problems = _stand_in_problem(text, free, has_agent=bool(agents))
    if not agents and not effects:
        agents = [p for p in _with_role(free, Role.TOPIC) if p.term.kind in EXPOSURES and p not in problems][:1]

    together = len(agents) > 1 and (is_interaction or _are_combined(text, agents))
    compared = [] if together else _compared(text, agents)
    used = [*problems, *agents, *effects, *measured]
    rest = [phrase for phrase in free if phrase not in used]
    population = [p for p in rest if p.role is Role.POPULATION]
    population += [p for p in _with_role(rest, Role.CONDITION) if cue_before("group_with", text, p.start)][:1]
    modifiers = [term for phrase in (*used, *population) for term in phrase.modifiers]
    modifiers += [phrase.term for phrase in rest if phrase not in population and not phrase.background]
    return Frame(
        problem=_terms(problems),
        population=_terms(population),
        intervention=_terms([agent for agent in agents if agent not in compared]),
        comparison=_terms(compared),
        outcome=_terms([*effects, *measured]),
        modifiers=distinct(modifiers, unless=_terms([*used, *population]))[:MOST_MODIFIERS],
        either_problem=len(problems) > 1 and bool(cue("either").fullmatch(text, problems[0].end, problems[1].start)),
        together=together,
    )


def distinct(terms: Iterable[Term], unless: Iterable[Term] = ()) -> tuple[Term, ...]:
    """The first term for each concept or wording."""
    seen = {term.concept_id or term.text.lower() for term in unless}
    kept = []
    for term in terms:
        if (key := term.concept_id or term.text.lower()) not in seen:
            seen.add(key)
            kept.append(term)
    return tuple(kept)


def is_in_agents_place(text: str, phrase: Phrase) -> bool:
    """ "Does X help", "the dose of X": whatever X is, it is the treatment."""
    is_subject = cue_before("subject_before", text, phrase.start) and cue_after("treats_after", text, phrase.end)
    return bool(is_subject or (phrase.role is not Role.ORDINARY and cue_before("agent_before", text, phrase.start)))


def _in_its_place(text: str, phrase: Phrase) -> Phrase:
    movable = phrase.role in (Role.TOPIC, Role.ORDINARY) or cue("breastfeeding").fullmatch(phrase.term.text)
    return replace(phrase, role=Role.AGENT) if movable and is_in_agents_place(text, phrase) else phrase


def _cause_and_effect(text: str, phrases: list[Phrase]) -> tuple[list[Phrase], list[Phrase]]:
    things = _with_role(phrases, Role.AGENT, Role.CONDITION, Role.TOPIC)
    links = [(link.span(1), True) for link in cue("effect_on").finditer(text)]
    links += [(link.span(), True) for link in cue("causes").finditer(text)]
    links += [(link.span(), False) for link in cue("caused_by").finditer(text)]
    for (start, end), forwards in links:
        if any(phrase.start <= start < phrase.end for phrase in things):
            continue
        before = [p for p in things if p.end <= start and not cue_before("group_with", text, p.start)]
        after = [p for p in things if p.start >= end]
        if not before or not after or cue("clause_break").search(text, before[-1].end, after[0].start):
            continue
        if cue_before("in_group", text, after[0].start) or cue_before("asks_for_the_cause", text, start):
            continue
        left = _listed_with(text, before, (_with_role(before, Role.AGENT) or before)[-1] if forwards else before[-1])
        right = _listed_with(text, after, _head_of_compound(text, after))
        causes, effects = (left, right) if forwards else (right, left)
        is_weak = text[start:end].lower() == "from" and causes[0].role is not Role.AGENT
        if not is_weak and not (effects[0].role is Role.AGENT and effects[0].term.kind is Kind.DRUG and forwards):
            return causes[:MOST_AGENTS], effects[:MOST_PROBLEMS]
    return [], []


def _head_of_compound(text: str, phrases: list[Phrase]) -> Phrase:
    """The first phrase, unless it only leads up to a condition: "the onset of dementia"."""
    first = phrases[0]
    following = next(iter(_with_role(phrases, Role.CONDITION)), first)
    leads_up = first.role is Role.TOPIC and text[first.end : following.start].strip() in ("", "of")
    return following if leads_up else first


def _asked_agents(text: str, agents: list[Phrase]) -> list[Phrase]:
    """What the patient already takes is context, unless the question is about it."""
    asked = [agent for agent in agents if not cue_before("taking_before", text, agent.start)]
    if not asked or (len(asked) < len(agents) and all(agent.term.kind is Kind.DRUG for agent in agents)):
        asked = agents if not asked or cue("about_mixing").search(text) else asked
    elif len(asked) < len(agents) and all(agent.term.kind is Kind.TEST for agent in asked):
        asked = agents
    kept = distinct(agent.term for agent in asked)
    return [agent for agent in asked if any(agent.term is term for term in kept)][:MOST_AGENTS]


def _problems(text: str, conditions: list[Phrase]) -> list[Phrase]:
    if not conditions:
        return []
    asking = cue("asking").search(text)
    main = max(conditions, key=lambda phrase: _prominence(text, phrase, asking.start() if asking else 0))
    listed = _listed_with(text, conditions, main)
    if len(listed) == 1 and cue("contrast").search(text):
        listed = conditions
    return listed[:MOST_PROBLEMS] if main in listed[:MOST_PROBLEMS] else [main]


def _prominence(text: str, phrase: Phrase, asking: int) -> int:
    is_organ_failure = cue("kidney").search(phrase.term.text) or cue("liver").search(phrase.term.text)
    return (
        2 * (phrase.start >= asking)
        + 2 * bool(cue_before("object_before", text, phrase.start))
        + 3 * bool(cue_before("presenting_before", text, phrase.start))
        - bool(cue_before("context_before", text, phrase.start))
        - bool(is_organ_failure)
        - 2 * phrase.background
    )


def _aim(text: str, phrases: list[Phrase], problems: list[Phrase]) -> tuple[list[Phrase], list[Phrase]] | None:
    """In "A to prevent B in C", the outcome B and the problem C."""
    verb = cue("prevents").search(text)
    conditions = _with_role(phrases, Role.CONDITION)
    after = [phrase for phrase in conditions if verb and phrase.start >= verb.end()]
    if not after or cue_before("in_group", text, after[0].start) or cue_before("group_with", text, after[0].start):
        return None
    aims = _listed_with(text, after, after[0])
    settings = [p for p in conditions if p not in aims and cue_before("setting_before", text, p.start)]
    settings = [p for p in settings if all(p.term != aim.term for aim in aims)]
    return (aims[:MOST_PROBLEMS], _problems(text, settings)) if settings else None


def _stand_in_problem(text: str, phrases: list[Phrase], *, has_agent: bool) -> list[Phrase]:
    """With no condition named, the question is about some other clinical thing: menopause, smoking, H. pylori."""
    topics = _with_role(phrases, Role.TOPIC)
    if has_agent:  # a stray word must not narrow a question that already has a subject
        topics = [
            topic
            for topic in topics
            if topic.term.kind in (Kind.ORGANISM, Kind.BEHAVIOUR) or cue_before("target_before", text, topic.start)
        ]
    elif not topics:
        topics = [p for p in phrases if p.role is Role.POPULATION and cue("state_word").fullmatch(p.term.text)]

    def promise(topic: Phrase) -> int:
        specific = topic.term.concept_id is not None and topic.term.kind not in (Kind.OTHER, Kind.ANATOMY)
        named = topic.term.concept_id is not None or " " in topic.term.text
        return 2 * specific + named + bool(cue_before("object_before", text, topic.start))

    return [max(topics, key=promise)] if topics else []


def _are_combined(text: str, agents: list[Phrase]) -> bool:
    between = text[agents[0].end : agents[1].start]
    if cue("combined").search(text):
        return True
    if cue("contrast").search(text) or cue_before("against_before", text, agents[1].start):
        return False
    return bool(cue("with_between").fullmatch(between)) or not cue("listed").fullmatch(between)


def _compared(text: str, agents: list[Phrase]) -> list[Phrase]:
    for at, agent in enumerate(agents[1:], 1):
        if cue_before("against_before", text, agent.start):
            return agents[at:]
    return agents[1:] if cue("contrast").search(text) else []


def _listed_with(text: str, phrases: Sequence[Phrase], member: Phrase) -> list[Phrase]:
    """The phrases in the same "A, B or C" as `member`."""
    first = last = phrases.index(member)
    while first and cue("listed").fullmatch(text, phrases[first - 1].end, phrases[first].start):
        first -= 1
    while last + 1 < len(phrases) and cue("listed").fullmatch(text, phrases[last].end, phrases[last + 1].start):
        last += 1
    return list(phrases[first : last + 1])


def _with_role(phrases: Iterable[Phrase], *roles: Role) -> list[Phrase]:
    return [phrase for phrase in phrases if phrase.role in roles]


def _terms(phrases: Iterable[Phrase]) -> tuple[Term, ...]:
    return distinct(phrase.term for phrase in phrases)
