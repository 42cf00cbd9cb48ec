"""The treatments or tests that a question asks about, and whether they are combined or compared."""

from collections.abc import Sequence

from msgspec.structs import replace

from classifier.frame.lists import identity, in_lists, listed_with, with_role
from classifier.passage import Phrase, Role
from classifier.words import cue, cue_after, cue_before
from medtext.concept import Kind

MOST_AGENTS = 6
RESULTS = (Kind.SUBSTANCE, Kind.ORGANISM)  # what a test may show, besides a condition


def is_in_agents_place(text: str, phrase: Phrase) -> bool:
    """In "does X help" and "the dose of X", X is the treatment whatever else it may be."""
    is_subject = cue_before("subject_before", text, phrase.start) and cue_after("treats_after", text, phrase.end)
    return bool(is_subject or (phrase.role is not Role.ORDINARY and cue_before("agent_before", text, phrase.start)))


def with_agents_marked(text: str, phrases: Sequence[Phrase]) -> list[Phrase]:
    """Things that only the grammar shows to be treatments: "heat or cold for a sprain"."""
    conditions = {phrase.start for phrase in with_role(phrases, Role.CONDITION)}
    marked = []
    for listed in in_lists(text, phrases):
        purpose = cue_after("purpose_after", text, listed[-1].end)
        opens = cue_before("opening", text, listed[0].start) and purpose and purpose.end() in conditions
        is_choice = with_role(listed, Role.AGENT) and cue("either").fullmatch(text, listed[0].end, listed[-1].start)
        for phrase in listed:
            is_topic = phrase.role is Role.TOPIC and phrase.term.kind is not Kind.ANATOMY
            movable = is_topic or phrase.role is Role.ORDINARY or cue("breastfeeding").fullmatch(phrase.term.text)
            is_rival = phrase.term.kind is Kind.SUBSTANCE and cue_before("against_before", text, phrase.start)
            moves = movable and (is_in_agents_place(text, phrase) or (is_topic and (opens or is_choice or is_rival)))
            marked.append(replace(phrase, role=Role.AGENT) if moves else phrase)
    return marked


def asked_agents(text: str, phrases: Sequence[Phrase], *, is_interaction: bool) -> tuple[list[Phrase], bool]:
    """The agents, and whether they are meant together. What the patient already takes is otherwise only context."""
    agents = with_role(phrases, Role.AGENT)
    if any(p.role is Role.CONDITION or p.term.kind in RESULTS for p in phrases if p not in agents):
        told = [one for listed in in_lists(text, agents) if _was_done(text, listed[0]) for one in listed]
        agents = [agent for agent in agents if agent not in told and not only_showed_it(text, agent)]
    undergone = [agent for agent in agents if was_undergone(text, agent)]
    agents = [agent for agent in agents if agent not in undergone] or agents
    if cue("asks_what_causes").search(text) and with_role(phrases, Role.CONDITION):
        agents = [agent for agent in agents if agent.term.kind is not Kind.TEST]
    # One concept may stand on both sides: MeSH does not tell an inhaler from a nebulizer.
    sides = {(identity(agent.term), _is_a_rival(text, agent)): agent for agent in reversed(agents)}
    agents = sorted(sides.values(), key=lambda agent: agent.start)
    agents = [agent for agent in agents if not _restates(text, agent, agents)][:MOST_AGENTS]
    if len(agents) < 2:
        return agents, False
    taken = _already_taken(text, agents)
    asked = [agent for agent in agents if agent not in taken] or agents
    is_compared = bool(compared(text, asked))
    is_choice = is_compared and not cue("interacting").search(text)  # "add A or B"
    if (cue("combined").search(text) and not is_choice) or (
        not is_compared and (is_interaction or _are_mixed(text, agents, taken))
    ):
        return agents, True
    if is_compared:
        return asked, False
    main = max(asked, key=lambda agent: _prominence(text, agent))
    listed = listed_with(text, asked, main)  # a drug is never left out: its name is too telling
    return [agent for agent in asked if agent in listed or agent.term.kind is main.term.kind is Kind.DRUG], False


def compared(text: str, agents: list[Phrase]) -> list[Phrase]:
    """ "Should I use A or B?" sets them against each other. "How long do you give A or B?" asks the same of each."""
    is_choice = not cue("asks_of_each").search(text) or cue("asks_to_choose").search(text)
    for at, agent in enumerate(agents[1:], 1):
        if cue_before("against_before", text, agent.start) or (
            is_choice and cue_before("or_before", text, agent.start)
        ):
            return agents[at:]
    return agents[1:] if cue("contrast").search(text) else []


def was_undergone(text: str, phrase: Phrase) -> bool:
    """ "A heart transplant patient" and "she has had a hysterectomy" say who the patient is."""
    is_told = cue_before("undergone_by", text, phrase.start) or cue_after("names_the_patient", text, phrase.end)
    return phrase.term.kind is Kind.PROCEDURE and bool(is_told)


def _is_a_rival(text: str, agent: Phrase) -> bool:
    return any(cue_before(name, text, agent.start) for name in ("against_before", "or_before"))


def _already_taken(text: str, agents: list[Phrase]) -> list[Phrase]:
    taken: list[Phrase] = []
    for agent in agents:
        is_second = taken and text[taken[-1].end : agent.start].lower() == " and " and agent.term.kind is Kind.DRUG
        if is_second or cue_before("taking_before", text, agent.start):
            taken.append(agent)
    return taken


def _prominence(text: str, agent: Phrase) -> tuple[bool, ...]:
    is_wanted = is_in_agents_place(text, agent) or bool(cue_before("wanted_before", text, agent.start))
    is_result = agent.term.kind is Kind.TEST and bool(cue_after("valued_after", text, agent.end))
    return is_wanted, not is_result, agent.term.concept_id is not None


def only_showed_it(text: str, agent: Phrase) -> bool:
    """ "A nodule found on chest x-ray" is no question about x-rays."""
    is_shown_by = agent.term.kind is not Kind.DRUG and cue_before("shown_before", text, agent.start)
    second_word = agent.start + len(agent.of(text).partition(" ")[0]) + 1  # "negative" may have joined the phrase
    is_normal = any(cue_before("normal_before", text, at) for at in (agent.start, second_word))
    return bool(is_shown_by or is_normal or cue_after("normal_after", text, agent.end))


def _was_done(text: str, agent: Phrase) -> bool:
    return agent.term.kind is Kind.TEST and bool(cue_before("done_before", text, agent.start))


def _restates(text: str, agent: Phrase, agents: list[Phrase]) -> bool:
    """The second half of "Xalatan eye drops", "progestin-only pills" or "Dilaudid, a narcotic"."""
    before = [other for other in agents if other.end <= agent.start]
    if cue("vaccine").fullmatch(agent.term.text) and any("Vaccine" in other.term.name for other in before):
        return True
    if not before or not cue("restating").fullmatch(text, before[-1].end, agent.start):
        return False
    if cue("dosage_form").fullmatch(agent.term.text.split()[-1]):
        return True
    return not (agent.term.kind is before[-1].term.kind is Kind.DRUG and text[before[-1].end : agent.start] == " ")


def _are_mixed(text: str, agents: list[Phrase], taken: list[Phrase]) -> bool:
    if taken and len(taken) < len(agents):
        monitored = all(agent.term.kind in (Kind.TEST, Kind.FOOD) for agent in agents if agent not in taken)
        return monitored or bool(cue("about_mixing").search(text))
    if cue_before("takes_both", text, agents[0].start) and text[agents[0].end : agents[1].start] == " and ":
        return True
    return bool(cue("with_between").fullmatch(text, agents[0].end, agents[1].start))
