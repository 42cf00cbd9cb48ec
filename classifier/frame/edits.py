"""Slots that the user rewrote. Their words pass the same concept finding and privacy rules as the question's."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from classifier.frame.lists import distinct
from classifier.parsing import Parse
from classifier.passage import Role
from classifier.question import Frame, Term
from classifier.text import BadQuestion
from medtext.message import Message

SLOTS = ("problem", "population", "intervention", "comparison", "outcome", "modifiers")
SUBJECT_SLOTS = ("problem", "intervention", "comparison", "outcome")
LONGEST_EDIT = 300


def edit_frame(frame: Frame, edits: Mapping[str, str], read: Callable[[str], Parse]) -> tuple[Frame, tuple[str, ...]]:
    """The edited frame, and the unknown words that now stand for its drug or condition."""
    slots: dict[str, tuple[Term, ...]] = {}
    narrowing: list[Term] = []
    unknown: list[str] = []
    for slot, typed in edits.items():
        if slot not in SLOTS:
            raise BadQuestion(str(Message("A correction names a slot that questions do not have.")))
        if len(typed) > LONGEST_EDIT:
            raise BadQuestion(str(Message("A slot holds at most 300 characters. Please shorten it.")))
        phrases = [phrase for phrase in read(typed).passage.phrases if not phrase.negated]
        known = [phrase for phrase in phrases if phrase.role is not Role.UNKNOWN]
        slots[slot] = distinct(phrase.term for phrase in known)
        narrowing += [term for phrase in known for term in phrase.modifiers]
        unknown += [phrase.term.text for phrase in phrases if phrase not in known and slot in SUBJECT_SLOTS]
    slots["modifiers"] = distinct([*slots.get("modifiers", frame.modifiers), *narrowing])
    return replace(frame, **slots), tuple(unknown)
