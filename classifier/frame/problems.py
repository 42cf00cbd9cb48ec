"""The one or two conditions that a question is really about, among all that it names."""

from collections.abc import Sequence
from itertools import dropwhile

from classifier.frame.agents import was_undergone
from classifier.frame.lists import listed_with, with_role
from classifier.frame.phrases import is_broad
from classifier.passage import Phrase, Role
from classifier.words import cue, cue_after, cue_before
from medtext.concept import Kind
from medtext.words import is_everyday_word

MOST_PROBLEMS = 2
MOST_ALTERNATIVES = 3
LONG_WORD = 9  # "circumcision" is in the dictionary, yet no stray word


def main_condition(text: str, conditions: Sequence[Phrase]) -> Phrase:
    asking = cue("asking").search(text)
    # "Pain" adds nothing to "low back pain".
    longer = {last.lower() for phrase in conditions for last in phrase.term.text.split()[1:][-1:]}
    specific = [phrase for phrase in conditions if phrase.term.text.lower() not in longer]
    main = max(specific, key=lambda phrase: _prominence(text, phrase, asking.start() if asking else 0))
    while cue("adjective").fullmatch(main.term.text) and (noun := _next_to(main, conditions)):
        main = noun  # "hemolytic streptococcal sore throat"
    return main


def current_conditions(text: str, conditions: Sequence[Phrase], until: int) -> list[Phrase]:
    """What a note is about, if it names other conditions too: the patient's past ones, or somebody else's."""
    own = [phrase for phrase in conditions if not cue_before("about_another", text, phrase.start)] or list(conditions)
    own = [phrase for phrase in own if not _is_organ_failure(phrase)] or own
    told = [phrase for phrase in own if phrase.end <= until and not phrase.background]
    later = list(dropwhile(lambda phrase: is_long_standing(phrase) and not _is_presented(text, phrase), told))
    listed = told[: len(told) - len(later)]
    # A symptom that the note does not present as new may belong to the conditions before it.
    is_listed = len(listed) > 1 and cue_before("has_it", text, listed[0].start)
    if listed and any(_is_presented(text, one) or (is_listed and one.term.kind is Kind.DISEASE) for one in later):
        return later
    return own if len(own) < len(conditions) else []


def is_long_standing(phrase: Phrase) -> bool:
    return bool(cue("long_standing").search(phrase.term.name))


def _is_presented(text: str, phrase: Phrase) -> bool:
    return bool(cue_before("presenting_before", text, phrase.start)) and not cue_before("got_worse", text, phrase.start)


def _is_organ_failure(phrase: Phrase) -> bool:
    return any(cue(name).search(phrase.term.text) for name in ("kidney", "liver", "hints_at_kidney"))


def find_problems(text: str, phrases: Sequence[Phrase]) -> tuple[list[Phrase], bool]:
    """The problems, and whether any one of them is enough."""
    conditions = with_role(phrases, Role.CONDITION)
    if not conditions:
        return [], False
    main = main_condition(text, conditions)
    listed = listed_with(text, conditions, main)
    if cue("telling_apart").search(text) and len(conditions) > 1:
        return (listed if len(listed) > 1 else conditions)[:MOST_PROBLEMS], False
    if len(listed) > 1:
        is_choice = cue("either").fullmatch(text, listed[0].end, listed[-1].start)
        # "Treatment of A and B" asks about each; "a man with A and B" and a bare "A and B" about the two together.
        is_pair = len(listed) == MOST_PROBLEMS and not cue_before("object_before", text, listed[0].start)
        if is_choice or not (is_pair or cue_before("context_before", text, listed[0].start)):
            return (listed[:MOST_ALTERNATIVES] if main in listed[:MOST_ALTERNATIVES] else [main]), True
        is_sure = all(phrase.term.concept_id or phrase == main for phrase in listed)  # or it is too loose to require
        return (listed if len(listed) <= MOST_PROBLEMS and is_sure else [main]), False
    return [main, *_rest_of_its_name(text, main, phrases)[:1]], False


def _next_to(phrase: Phrase, conditions: Sequence[Phrase]) -> Phrase | None:
    return next((other for other in conditions if other.start == phrase.end + 1 and not is_broad(other)), None)


def stand_in_problem(text: str, phrases: Sequence[Phrase], *, has_agent: bool) -> list[Phrase]:
    """With no condition named, the question is about some other clinical thing: menopause, smoking, H. pylori."""
    topics = [p for p in with_role(phrases, Role.TOPIC, Role.ORDINARY) if _may_be_the_problem(text, p, has_agent)]
    operations = [phrase for phrase in phrases if phrase.term.kind is Kind.PROCEDURE]
    if undergone := [p for p in operations if was_undergone(text, p) or cue_before("undergone_before", text, p.start)]:
        return undergone[:1]  # "which vaccines after a splenectomy"
    if not topics and not has_agent:
        topics = [p for p in with_role(phrases, Role.POPULATION) if cue("state_word").fullmatch(p.term.text)]

    def promise(topic: Phrase) -> int:
        specific = topic.term.concept_id is not None and topic.term.kind not in (Kind.OTHER, Kind.ANATOMY)
        named = topic.term.concept_id is not None or " " in topic.term.text
        return 2 * specific + named + 2 * bool(cue_before("object_before", text, topic.start))

    return [max(topics, key=promise)] if topics else []


def _may_be_the_problem(text: str, topic: Phrase, has_agent: bool) -> bool:
    """A stray word must neither narrow a question that has a subject, nor pass for one."""
    if topic.role is Role.ORDINARY:
        return bool(cue_before("treated_before", text, topic.start))
    if topic.term.kind in (Kind.ORGANISM, Kind.BEHAVIOUR) or cue_before("target_before", text, topic.start):
        return True
    is_plain = not topic.term.concept_id and is_everyday_word(topic.term.text) and len(topic.term.text) < LONG_WORD
    return not has_agent and (not is_plain or topic.term.text == text.strip(" ?."))


def _rest_of_its_name(text: str, main: Phrase, phrases: Sequence[Phrase]) -> list[Phrase]:
    """The other half of "streptococcal sore throat", and the site in "fracture of the clavicle"."""
    others = [p for p in phrases if p.term != main.term]
    halves = [p for p in with_role(others, Role.CONDITION) if main.start - p.end == 1 or p.start - main.end == 1]
    halves += [p for p in others if p.end < main.start and cue("brought_on").fullmatch(text, p.end, main.start)]
    halves += [p for p in others if p.start > main.end and cue("owing_to").fullmatch(text, main.end, p.start)]
    sites = [p for p in others if p.term.kind is Kind.ANATOMY and p.role is Role.TOPIC and p.start > main.start]
    is_placed = is_broad(main) and sites and cue("site_between").fullmatch(text, main.end, sites[0].start)
    return [p for p in halves if not is_broad(p)] or (sites if is_placed else [])


def _prominence(text: str, phrase: Phrase, asking: int) -> int:
    return (
        2 * (phrase.start >= asking)
        + 2 * bool(cue_before("object_before", text, phrase.start))
        + 4 * bool(cue_before("presenting_before", text, phrase.start, 120))
        - bool(cue_before("context_before", text, phrase.start))
        - 2 * _is_organ_failure(phrase)
        - 4 * bool(cue("adjective").fullmatch(phrase.term.text) and cue_after("describes_a_person", text, phrase.end))
        - 3 * phrase.background
        - 3 * bool(cue_before("feared_before", text, phrase.start) and cue("asks_for_causes").search(text))
        - (phrase.term.kind not in (Kind.DISEASE, Kind.SYMPTOM))
        - 3 * (is_broad(phrase) and phrase.term.concept_id is None)
    )
