"""Makes a question stand alone, by putting what it refers to in place of "it" and "this condition"."""

import re
from collections.abc import Sequence

from classifier.decomposition.conditions import current_conditions, main_condition
from classifier.frame.lists import identity, listed_with
from classifier.passage import Passage, Phrase, Piece, Role
from classifier.words import cue, cue_after, cue_before
from medtext.concept import Kind, Span

MOST_DRUGS = 6
FOR, WITH, ON, OR, AFTER, INDUCED = JOINTS = " for ", " with ", " on ", " or ", " after ", "-induced "


def stand_alone(passage: Passage, pieces: Sequence[Piece], sentence: Span, focus: Span | None) -> list[Piece]:
    spans = [piece for piece in pieces if isinstance(piece, Span)]
    question, result = passage.joined(pieces), list(pieces)
    if taken := _drug_already_taken(passage, question, spans):
        return appended(passage, result, [taken], joint=WITH)
    if monitored := _drug_monitored(passage, question, spans):
        return appended(passage, result, [monitored], joint=ON)

    has_agent = bool(question.usable(Role.AGENT, Role.UNKNOWN))
    drugs = _drugs(passage, question, spans) if not has_agent or cue("other_drugs").search(question.text) else []
    if drugs:
        named = listed(drugs)
        resolved = replaced(passage, result, "stands_for_drug", named) or replaced(passage, result, "pronoun", named)
        result = resolved or appended(passage, result, named)

    has_agent = has_agent or bool(drugs)
    condition = _condition(passage, Span(sentence.start, spans[0].start), focus, may_be_vague=not has_agent)
    if condition is None:
        operation = _operation(passage, spans) if question.usable(Role.AGENT) else None
        return appended(passage, result, [operation], joint=AFTER) if operation else result
    if any(span.overlaps(condition) for span in spans):
        return _with_what_it_causes(passage, question, result, spans)
    resolved = replaced(passage, result, "stands_for_condition", [condition])
    if not (resolved or drugs or cue("of_no_condition").search(question.text)):
        resolved = replaced(passage, result, "pronoun", [condition])
    if resolved or not _lacks_its_problem(question, has_agent=has_agent):
        return resolved or result
    if question.usable(Role.AGENT, Role.TOPIC) and _belongs_to_a_later_question(passage, condition, sentence):
        return result
    return appended(passage, result, [condition])


def _condition(passage: Passage, earlier_in_sentence: Span, focus: Span | None, *, may_be_vague: bool) -> Span | None:
    """The condition of an earlier clause, or else the focus, or else the text's most prominent condition."""
    conditions = passage.usable(Role.CONDITION)
    earlier = [condition for condition in conditions if earlier_in_sentence.holds(condition)]
    if earlier and not (focus and earlier_in_sentence.overlaps(focus)):
        return Span(earlier[0].start, earlier[0].end)
    if current := current_conditions(passage.text, conditions, earlier_in_sentence.start):
        if not (focus and any(map(focus.overlaps, current))):
            focus = None
        conditions = current
    in_focus = [condition for condition in conditions if focus and condition.overlaps(focus)]
    if in_focus and all(one.background for one in in_focus) and not all(one.background for one in conditions):
        in_focus, focus = [], None  # what is past or a relative's gives way to what the patient has now
    main = main_condition(passage.text, in_focus or conditions) if conditions else None
    fellows = listed_with(passage.text, conditions, main) if main else []
    if len(fellows) > 1:  # nothing says which of "diabetes, gout and asthma" is meant, so none is picked
        return Span(fellows[0].start, fellows[-1].end)
    naming = [Role.CONDITION, Role.UNKNOWN, *[Role.TOPIC] * (may_be_vague and not conditions)]
    if focus and passage.usable(*naming, within=focus) and not passage.usable(Role.AGENT, within=focus):
        return focus
    return Span(main.start, main.end) if main else None


def _belongs_to_a_later_question(passage: Passage, condition: Span, sentence: Span) -> bool:
    """ "When is AFP indicated? Is it of use in hepatitis?" asks first about anybody."""
    is_later = all(one.start >= sentence.end for one in passage.usable(Role.CONDITION))
    return is_later and bool(cue_after("in_a_later_question", passage.text, condition.end))


def _operation(passage: Passage, spans: list[Span]) -> Span | None:
    """ "She has had a hysterectomy. How often does she need a smear?"."""
    done = [p for p in passage.usable(Role.AGENT) if p.term.kind is Kind.PROCEDURE and p.end <= spans[0].start]
    return next((one for one in done if cue_before("undergone_before", passage.text, one.start)), None)


def _with_what_it_causes(passage: Passage, question: Passage, pieces: list[Piece], spans: list[Span]) -> list[Piece]:
    """In "Could prostatitis cause it?", "it" is some other condition."""
    earlier = [condition for condition in passage.usable(Role.CONDITION) if condition.end <= spans[0].start]
    if not (earlier and cue("causes_it").search(question.text)):
        return pieces
    return replaced(passage, pieces, "pronoun", [earlier[-1]]) or pieces


def _drug_already_taken(passage: Passage, question: Passage, spans: list[Span]) -> Span | None:
    """ "He takes warfarin. Can I give clarithromycin?" asks about the two together."""
    asked = [agent for agent in question.usable(Role.AGENT) if agent.term.kind is Kind.DRUG]
    if (
        len(asked) != 1
        or question.usable(Role.CONDITION, Role.POPULATION)
        or not cue("may_i_add").search(question.text)
    ):
        return None
    others = [a for a in passage.usable(Role.AGENT) if a.term.kind is Kind.DRUG and not any(map(a.overlaps, spans))]
    others = [other for other in others if identity(other.term) != identity(asked[0].term)]
    is_taken = len(others) == 1 and cue_before("taking_before", passage.text, others[0].start)
    return others[0] if is_taken else None


def _drug_monitored(passage: Passage, question: Passage, spans: list[Span]) -> Span | None:
    """ "When is troglitazone used? How often to check liver enzymes?" asks about people who take it."""
    tests = question.usable(Role.AGENT)
    if not tests or question.usable(Role.CONDITION) or not cue("monitoring").search(question.text):
        return None
    drugs = [a for a in passage.usable(Role.AGENT) if a.term.kind is Kind.DRUG and a.end <= spans[0].start]
    is_one_drug = len({identity(drug.term) for drug in drugs}) == 1
    return drugs[-1] if is_one_drug and all(test.term.kind is not Kind.DRUG for test in tests) else None


def _drugs(passage: Passage, question: Passage, spans: list[Span]) -> list[Phrase]:
    """The treatments last spoken of, if the question is about a treatment that it does not name."""
    text, has_condition = passage.text, bool(passage.usable(Role.CONDITION))
    agents = [p for p in passage.usable(Role.AGENT, Role.UNKNOWN) if _may_be_meant(text, p)]
    agents = [agent for agent in agents if not any(map(agent.overlaps, spans))]
    earlier = [agent for agent in agents if agent.end <= spans[0].start][::-1]
    has_germ = any(topic.term.kind is Kind.ORGANISM for topic in passage.usable(Role.TOPIC))
    if (has_condition or has_germ) and cue("treats_it").search(question.text):
        return []
    if not cue("about_a_drug").search(question.text):
        is_only_referent = not has_condition and cue("it_acts").search(question.text)
        agents = earlier = earlier if is_only_referent or not (has_condition or question.usable(Role.TOPIC)) else []
    elif has_condition or cue("stands_for_drug").search(question.text):
        agents, earlier = ([a for a in found if a.term.kind is not Kind.TEST] for found in (agents, earlier))
    nearest = earlier or agents
    kept = nearest[:1]
    for agent in nearest[1:MOST_DRUGS]:
        edges = sorted((agent.start, agent.end, kept[-1].start, kept[-1].end))
        if re.search(r"[.?!]\s", text[edges[1] : edges[2]]):
            break
        kept.append(agent)
    return sorted(kept, key=lambda agent: agent.start)


def _may_be_meant(text: str, phrase: Phrase) -> bool:
    if phrase.role is Role.UNKNOWN:  # a misspelt drug must not be passed over for an earlier one
        is_subject = cue_before("subject_before", text, phrase.start) and cue_after("treats_after", text, phrase.end)
        return bool(is_subject or cue_before("a_drug_follows", text, phrase.start))
    return not phrase.background and phrase.term.kind not in (Kind.FOOD, Kind.BEHAVIOUR)


def _lacks_its_problem(question: Passage, *, has_agent: bool) -> bool:
    """ "Would steroids help?" needs the patient's problem. "What is the dose of glyburide?" does not."""
    topics = [topic for topic in question.usable(Role.TOPIC) if " " in topic.term.text]
    if question.usable(Role.CONDITION) or any(cue_before("named_object", question.text, t.start) for t in topics):
        return False
    return not (has_agent and cue("about_the_drug_alone").search(question.text))


def replaced(passage: Passage, pieces: list[Piece], name: str, referent: list[Piece]) -> list[Piece] | None:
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


def appended(passage: Passage, pieces: list[Piece], referent: list[Piece], joint: str = "") -> list[Piece]:
    last = pieces[-1]
    if isinstance(last, str):
        return [*pieces, " (", *referent, ")"]
    end = last.start + len(last.of(passage.text).rstrip('?.!" '))
    joint = joint or (FOR if cue_before("ends_with_aspect", passage.text, end) else "")
    named = [joint, *referent] if joint else [" (", *referent, ")"]
    return [*pieces[:-1], Span(last.start, end), *named, Span(end, last.end)]


def listed(things: Sequence[Span]) -> list[Piece]:
    pieces: list[Piece] = []
    for thing in things:
        pieces += [", ", Span(thing.start, thing.end)]
    return pieces[1:]
