"""Whether a held-back word is the very drug or condition that a question asks about."""

from collections.abc import Collection

from classifier.frame.agents import is_in_agents_place
from classifier.frame.phrases import is_broad
from classifier.passage import Passage, Phrase, Role
from classifier.privacy.lexicon import is_listed_name
from classifier.privacy.spelling import Speller
from classifier.question import Frame
from classifier.words import cue, cue_after, cue_before

NAMING_CUES = ("eponym_after", "named_thing_after", "remedy_after")


def unknown_subjects(question: Passage, frame: Frame, speller: Speller, edited: Collection[str]) -> tuple[str, ...]:
    """A word no longer counts once the user has edited the slot that it stood in."""
    unknown = [word for word in question.usable(Role.UNKNOWN) if _slots(question, word, frame).isdisjoint(edited)]
    return tuple(dict.fromkeys(word.term.text for word in unknown if _is_subject(question, word, frame, speller)))


def _slots(question: Passage, word: Phrase, frame: Frame) -> set[str]:
    treatment, condition = {"intervention", "comparison"}, {"problem", "outcome"}
    if is_in_agents_place(question.text, word):
        return treatment
    if cue_before("target_before", question.text, word.start):
        return condition
    return treatment if frame.problem and not frame.intervention else treatment | condition


def _is_subject(question: Passage, word: Phrase, frame: Frame, speller: Speller) -> bool:
    text, typed = question.text, word.term.text
    known = question.usable(Role.CONDITION, Role.AGENT)
    if any(text[word.end : other.start] == " (" and (other.role is Role.AGENT or typed.isupper()) for other in known):
        return False  # another name for a known thing
    if (frame.problem or frame.intervention) and cue_before("open_bracket", text, word.start):
        return False
    is_subject = cue_before("subject_before", text, word.start) and cue_after("soon_treats", text, word.end)
    names_a_thing = any(cue_after(name, text, word.end) for name in NAMING_CUES)
    if names_a_thing or (is_subject and not frame.intervention):
        return True
    if is_subject or is_in_agents_place(text, word):
        return not speller.is_misspelt_filler(typed)
    if speller.is_misspelt_filler(typed):
        return False
    if not (frame.problem or frame.intervention or frame.outcome):
        return True
    neighbours = question.usable(Role.CONDITION, Role.AGENT, Role.TOPIC)
    touching = [other for other in neighbours if 0 <= other.start - word.end <= 1 or 0 <= word.start - other.end <= 1]
    if any(is_broad(other) and other.start > word.start for other in touching):
        return typed.islower() or typed.isupper()  # "swimmer's itch" is not any itch
    if any(cue("dosage_form").fullmatch(other.term.text) and other.start > word.start for other in touching):
        return True  # nor is "breo inhaler" any inhaler
    if word.start == 0 and not frame.intervention and not touching:
        return True
    if cue_after("verb_ending", text, word.end - 4) and (frame.problem or frame.intervention):
        return False
    if speller.is_misspelt_term(typed):
        near = speller.vocabulary.lookup(speller.suggest(typed) or "")
        return near is not None or not touching
    if any(cue("listed").fullmatch(text, *sorted((a.end, a.start, word.start, word.end))[1:3]) for a in known):
        return True
    if is_listed_name(typed) and frame.problem and cue_before("setting_before", text, word.start):
        return False
    if cue_before("subject_before", text, word.start) or cue_after("for_something", text, word.end):
        return not frame.intervention and not touching
    if (
        typed.istitle() or touching or cue_before("for_whom", text, word.start)
    ):  # more likely a name, or a word that only narrows
        return False
    return not frame.problem or cue_before("object_before", text, word.start) is not None
