"""Makes a question stand alone, by putting what it refers to in place of "it" and "this condition"."""

import re
from collections.abc import Sequence

from classifier.frame.problems import main_condition
from classifier.passage import Passage, Phrase, Piece, Role
from classifier.words import cue, cue_before
from medtext.concept import Kind, Span

MOST_DRUGS = 6
FOR = " for "


def stand_alone(passage: Passage, pieces: Sequence[Piece], sentence: Span, focus: Span | None) -> list[Piece]:
    spans = [piece for piece in pieces if isinstance(piece, Span)]
    question = passage.joined(pieces)
    own_agents = question.usable(Role.AGENT, Role.UNKNOWN)
    has_subject = bool(question.usable(Role.CONDITION))
    condition = _condition(passage, Span(sentence.start, spans[0].start), focus)
    if condition and any(span.overlaps(condition) for span in spans):
        condition = None
    drugs = (
        _drugs(passage, question, spans[0].start) if not own_agents or cue("other_drugs").search(question.text) else []
    )
    drugs = [drug for drug in drugs if not any(span.overlaps(drug) for span in spans)]

    result = list(pieces)
    if drugs:
        named = _listed(drugs)
        replaced = _replace(passage, result, "stands_for_drug", named) or _replace(passage, result, "pronoun", named)
        result = replaced or _append(passage, result, named)
    if condition is None:
        return result
    replaced = _replace(passage, result, "stands_for_condition", [condition])
    if not replaced and not drugs:
        replaced = _replace(passage, result, "pronoun", [condition])
    if replaced or has_subject or not _lacks_its_problem(question, has_agent=bool(own_agents or drugs)):
        return replaced or result
    return _append(passage, result, [condition])


def _condition(passage: Passage, earlier_in_sentence: Span, focus: Span | None) -> Span | None:
    """The condition of an earlier clause, or else the focus, or else the text's most prominent condition."""
    conditions = passage.usable(Role.CONDITION)
    earlier = [condition for condition in conditions if earlier_in_sentence.holds(condition)]
    if earlier and not (focus and earlier_in_sentence.overlaps(focus)):
        return Span(earlier[0].start, earlier[0].end)
    naming = (Role.CONDITION, Role.UNKNOWN) if conditions else (Role.TOPIC, Role.UNKNOWN)
    if focus and passage.usable(*naming, within=focus):
        return focus
    main = main_condition(passage.text, conditions) if conditions else None
    return Span(main.start, main.end) if main else None


def _drugs(passage: Passage, question: Passage, position: int) -> list[Phrase]:
    """The treatments last spoken of, if the question is about a treatment that it does not name."""
    agents = [agent for agent in passage.usable(Role.AGENT) if not agent.background]
    if not cue("about_a_drug").search(question.text):
        if passage.usable(Role.CONDITION) or question.usable(Role.TOPIC):
            return []
        agents = [agent for agent in agents if agent.end <= position]
    if passage.usable(Role.CONDITION) or cue("stands_for_drug").search(question.text):
        agents = [agent for agent in agents if agent.term.kind is not Kind.TEST]
    agents = agents or [
        word for word in passage.usable(Role.UNKNOWN) if cue_before("a_drug_follows", passage.text, word.start)
    ]
    nearest = [agent for agent in agents if agent.end <= position][::-1] or agents
    kept = nearest[:1]
    for agent in nearest[1:MOST_DRUGS]:
        edges = sorted((agent.start, agent.end, kept[-1].start, kept[-1].end))
        if re.search(r"[.?!]\s", passage.text[edges[1] : edges[2]]):
            break
        kept.append(agent)
    return sorted(kept, key=lambda agent: agent.start)


def _lacks_its_problem(question: Passage, *, has_agent: bool) -> bool:
    """ "Would steroids help?" needs the patient's problem. "What is the dose of glyburide?" does not."""
    return not (has_agent and cue("about_the_drug_alone").search(question.text))


def _replace(passage: Passage, pieces: list[Piece], name: str, referent: list[Piece]) -> list[Piece] | None:
    for at, piece in enumerate(pieces):
        if not isinstance(piece, Span):
            continue
        for found in cue(name).finditer(passage.text, piece.start, piece.end):
            stand_in, before = Span(*found.span()), Span(piece.start, found.start())
            if any(phrase.overlaps(stand_in) for phrase in passage.phrases):
                continue
            is_named = any(map(before.holds, passage.usable(Role.CONDITION, Role.AGENT)))
            if name == "pronoun" and is_named and not cue_before("acts_on_it", passage.text, found.start()):
                return None  # it stands for something in the question itself
            return [*pieces[:at], before, *referent, Span(found.end(), piece.end), *pieces[at + 1 :]]
    return None


def _append(passage: Passage, pieces: list[Piece], referent: list[Piece]) -> list[Piece]:
    last = pieces[-1]
    if isinstance(last, str):
        return [*pieces, " (", *referent, ")"]
    end = last.start + len(last.of(passage.text).rstrip('?.!" '))
    is_aspect = cue_before("ends_with_aspect", passage.text, end)
    named = [FOR, *referent] if is_aspect else [" (", *referent, ")"]
    return [*pieces[:-1], Span(last.start, end), *named, Span(end, last.end)]


def _listed(drugs: list[Phrase]) -> list[Piece]:
    pieces: list[Piece] = []
    for drug in drugs:
        pieces += [", ", Span(drug.start, drug.end)]
    return pieces[1:]
