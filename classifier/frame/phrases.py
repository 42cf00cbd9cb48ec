"""Joins neighbouring concepts and words into noun phrases: "acute" + "migraine", "knee" + "pain"."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from classifier.passage import Phrase, Role
from classifier.question import Term
from classifier.words import cue, cue_after, cue_before, word_list
from medtext.concept import Kind
from medtext.words import base_form, is_everyday_word

HEADS = (Role.CONDITION, Role.AGENT, Role.POPULATION, Role.UNKNOWN)
MEASURABLE = (Kind.SUBSTANCE, Kind.TEST, Kind.DRUG, Kind.PHYSIOLOGY, Kind.ANATOMY, Kind.OTHER)
MOST_WORDS = 3  # of a term that MeSH lacks: a longer one would be a piece of the question itself


def join_units(text: str, units: Sequence[Phrase]) -> list[Phrase]:
    phrases: list[Phrase] = []
    for run in _runs(text, units):
        for phrase in (_phrase(text, group) for group in _groups(run)):
            if phrases and _is_its_site(text, phrases[-1], phrase):
                phrases[-1] = _at_site(text, phrases[-1], phrase)
            else:
                phrases.append(phrase)
    return phrases


def _is_its_site(text: str, complaint: Phrase, site: Phrase) -> bool:
    """ "Loss of libido", "ridging of the nails": the first word names nothing by itself."""
    is_abnormal = _last_word(text, complaint) in word_list("abnormal")
    is_vague = complaint.term.concept_id is None and (is_broad(complaint) or is_abnormal)
    return is_vague and _can_go_wrong(site) and bool(cue("of_the").fullmatch(text, complaint.end, site.start))


def _last_word(text: str, phrase: Phrase) -> str:
    return phrase.of(text).split()[-1].lower()


def _at_site(text: str, complaint: Phrase, site: Phrase) -> Phrase:
    term = Term(f"{_last_word(text, complaint)} of {site.term.text}", kind=Kind.DISEASE)
    return replace(complaint, end=site.end, role=Role.CONDITION, term=term)


def _runs(text: str, units: Sequence[Phrase]) -> Iterator[list[Phrase]]:
    run: list[Phrase] = []
    for unit in units:
        is_apart = run and text[run[-1].end : unit.start] not in (" ", "-", "  ", "- ")
        # "Allergic" and "intolerant" speak of the patient, and are no part of the drug's name.
        if is_apart or (run and run[-1].role is Role.AGENT and cue("reaction_word").fullmatch(unit.term.text)):
            yield run
            run = []
        run.append(unit)
    if run:
        yield run


def _groups(run: list[Phrase]) -> list[list[Phrase]]:
    """Each head with the words before it. Words after the last head stay with that head."""
    groups: list[list[Phrase]] = [[]]
    for unit in run:
        if unit.role is Role.UNKNOWN and groups[-1]:
            groups.append([])
        previous = groups[-2][-1] if len(groups) > 1 and not groups[-1] else None
        if previous and is_broad(unit) and previous.role is Role.CONDITION:
            groups[-2].append(replace(unit, role=Role.DESCRIPTOR))  # "osteoarthritis pain" is about osteoarthritis
            continue
        groups[-1].append(unit)
        if unit.role in HEADS:
            groups.append([])
    trailing = groups.pop()
    stands_alone = any(unit.term.concept_id or is_broad(unit) for unit in trailing if unit.role is Role.TOPIC)
    if groups and groups[-1][-1].role in (Role.CONDITION, Role.AGENT) and not stands_alone:
        groups[-1] += trailing
    elif trailing:
        groups.append(trailing)
    return groups


def _phrase(text: str, group: list[Phrase]) -> Phrase:
    start, end = group[0].start, group[-1].end
    head = next((unit for unit in group if unit.role in HEADS), None)
    topics = [unit for unit in group if unit.role is Role.TOPIC and not _is_participle(unit)]
    if head is None and not topics:
        role = Role.ORDINARY if all(unit.role is Role.ORDINARY for unit in group) else Role.DESCRIPTOR
        kept = [unit for unit in group if (unit.role is Role.ORDINARY) == (role is Role.ORDINARY)]
        return Phrase(start, end, role, _words(kept[-MOST_WORDS:], Kind.OTHER), negated=group[0].negated)
    if head is None:
        named, role = _headless(text, group, topics)
    elif head.role is Role.AGENT and head.term.kind is not Kind.DRUG and topics and topics[-1].start == head.end + 1:
        named, role = [head, topics[-1]], head.role  # "nylon brush"
    elif head.role is Role.CONDITION and group[-1] != head and cue("latin_form").fullmatch(group[-1].term.text):
        named, role = [head, group[-1]], head.role  # "keratosis pilaris"
    elif (is_broad(head) or cue("vaccine").fullmatch(head.term.text)) and (
        before := [unit for unit in topics if unit.start < head.start]
    ):
        named, role = [before[-1], head], head.role
    elif site := next((unit for unit in topics if _places(unit, head)), None):
        named, role = [site, head], head.role
    else:
        named, role = [head], head.role
    term = named[0].term if len(named) == 1 else _words(named, Kind.DISEASE if role is Role.CONDITION else Kind.OTHER)
    if role is Role.TOPIC and (noun := cue_after("condition_noun", text, end)):
        role, end = Role.CONDITION, noun.end()
        if cue("part_of_the_name").search(noun[0]) or term.kind is Kind.ANATOMY or term.text.istitle():
            term = Term(f"{term.text} {noun[0].split()[-1].lstrip('-')}", kind=Kind.DISEASE)
    elif (
        role in (Role.TOPIC, Role.AGENT) and term.kind in MEASURABLE and _is_finding(text, start, named[0].start, end)
    ) or (role is Role.TOPIC and _is_had_by_patients(text, start, term)):
        role = Role.CONDITION
    elif role is Role.TOPIC and head is None and (agent := _named_agent(text, group, topics)):
        named, role, term, end = [one for one in group if one.overlaps(agent)], agent.role, agent.term, agent.end
    elif role is Role.TOPIC and cue_after("agent_noun", text, end) and term.kind is not Kind.ORGANISM:
        role = Role.AGENT
    is_past = named[-1].background
    if (
        role in (Role.TOPIC, Role.AGENT)
        and term.kind in (Kind.TEST, Kind.SUBSTANCE)
        and cue_after("result_after", text, end)
    ):
        role, is_past = Role.CONDITION, True  # "TSH 12" is a result: the problem only if there is no other
    modifiers = tuple(unit.term for unit in group if unit not in named and unit.role is not Role.ORDINARY)
    return Phrase(start, end, role, term, modifiers, named[-1].negated or named[0].negated, is_past)


def _named_agent(text: str, group: list[Phrase], topics: list[Phrase]) -> Phrase | None:
    """ "Ear drops" are a treatment and "spine films" a test, though no word of them is."""
    for word in reversed(topics):
        is_loose = word.term.concept_id is None or word.term.kind in (Kind.ANATOMY, Kind.PHYSIOLOGY, Kind.OTHER)
        noun = cue_after("ends_an_agent", text, word.end + 1) if text[word.end : word.end + 1] == " " else None
        if is_loose and noun and noun.end() >= group[-1].end:
            return Phrase(word.start, noun.end(), Role.AGENT, Term(f"{word.term.text} {noun[0]}"))
    return None


def _headless(text: str, group: list[Phrase], topics: list[Phrase]) -> tuple[list[Phrase], Role]:
    """The words that name a phrase with no condition or treatment in it."""
    last, is_treatment = topics[-1], cue_after("treats_after", text, group[-1].end)
    if is_broad(last) and (len(topics) > 1 or last.term.concept_id is None):
        return topics[-2:], Role.CONDITION
    if complaint := _complaint(group):
        return complaint, Role.CONDITION
    if is_treatment and group[-1].role is Role.ORDINARY and group[-1].term.text.endswith("ing"):
        return [last, group[-1]], Role.AGENT  # "ear candling"
    if last.term.concept_id is None:
        is_compound = [unit.role for unit in group[-2:]] == [Role.ORDINARY, Role.TOPIC] and len(topics) == 1
        if is_compound and not group[-2].term.text.endswith(("ing", "ed", "s")):
            return group[-2:], Role.TOPIC  # "cradle cap"
        if is_treatment:
            return topics[-MOST_WORDS:], Role.TOPIC  # "nylon brush"
    specific = [unit for unit in topics if unit.term.kind in (Kind.SUBSTANCE, Kind.ORGANISM, Kind.BEHAVIOUR)]
    return specific[-1:] or topics[-MOST_WORDS:], Role.TOPIC


def _complaint(group: list[Phrase]) -> list[Phrase]:
    """The words of "tethered cord" or "jaw clicking", in which neither alone is the point."""
    parts = [at for at, unit in enumerate(group) if _can_go_wrong(unit) and not _is_abnormal(unit)]
    wrongs = [at for at, unit in enumerate(group) if _is_abnormal(unit)]
    if not (parts and wrongs):
        return []
    first, last = (wrongs[-1], parts[-1]) if wrongs[-1] < parts[-1] else (parts[-1], wrongs[-1])
    is_whole = last in wrongs or group[last].term.text.lower() not in word_list("sites")
    return group[first : last + 1] if is_whole and last - first < MOST_WORDS else []


def _places(unit: Phrase, head: Phrase) -> bool:
    """A question on "jaw tremor" is not answered by studies of the hands."""
    is_a_place = unit.term.kind is Kind.ANATOMY and head.term.kind is Kind.SYMPTOM  # a disease implies its own
    is_a_site = is_a_place or unit.term.text.lower() in word_list("sites")
    return is_a_site and unit.end + 1 == head.start and head.role is Role.CONDITION and not head.term.text.isupper()


def _is_abnormal(unit: Phrase) -> bool:
    return unit.term.text.lower() in word_list("abnormal")


def _can_go_wrong(unit: Phrase) -> bool:
    is_bodily = unit.term.kind in (Kind.ANATOMY, Kind.PHYSIOLOGY, Kind.BEHAVIOUR)
    if unit.role is not Role.TOPIC or base_form(unit.term.text.split()[-1]) in word_list("broad"):
        return False
    return is_bodily or base_form(unit.term.text) in word_list("body") | word_list("sites")


def _is_finding(text: str, start: int, head: int, end: int) -> bool:
    """ "Elevated TSH" is a problem to explain, not a test to order."""
    before = cue("finding").search(text, start, head + 12)
    return bool(
        (before and before.start() < head)
        or cue_before("finding_before", text, start, 30)
        or cue_after("finding_after", text, end)
    )


def _is_had_by_patients(text: str, start: int, term: Term) -> bool:
    """ "A patient with CIN1" has a condition, whether or not MeSH knows it. So has one with "the cause of X"."""
    if cue_before("explained_before", text, start) and term.kind is not Kind.SUBSTANCE:
        return True
    is_technical = term.concept_id is None and not is_everyday_word(term.text.split()[-1])
    return is_technical and bool(cue_before("group_with", text, start))


def _words(units: Sequence[Phrase], kind: Kind) -> Term:
    return Term(" ".join(unit.term.text for unit in units), kind=kind)


def is_broad(unit: Phrase) -> bool:
    return base_form(unit.term.text) in word_list("broad")


def is_long_standing(phrase: Phrase) -> bool:
    return bool(cue("long_standing").search(phrase.term.name))


def _is_participle(unit: Phrase) -> bool:
    return unit.term.concept_id is None and unit.term.text.lower().endswith("ed") and len(unit.term.text) > 5
