"""Slots that the user rewrote. Their words pass the same concept finding and privacy rules as the question's."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from classifier.frame.lists import distinct
from classifier.frame.terms import Named, name_of, starts_another
from classifier.frame.tokens import Setting, Token, read_tokens
from classifier.parsing import Parse
from classifier.question import SLOTS, SUBJECT_SLOTS, Frame, Term
from classifier.text import BadQuestion
from classifier.words import cue
from medtext.concept import Span
from medtext.message import Message

LONGEST_EDIT = 300


def edit_frame(frame: Frame, edits: Mapping[str, str], read: Callable[[str], Parse]) -> tuple[Frame, tuple[str, ...]]:
    """The edited frame, and the unknown words that now stand for its drug or condition."""
    slots: dict[str, tuple[Term, ...]] = {}
    loose: list[Term] = []
    unknown: list[str] = []
    for slot, typed in edits.items():
        if slot not in SLOTS:
            raise BadQuestion(str(Message("A correction names a slot that questions do not have.")))
        if len(typed) > LONGEST_EDIT:
            raise BadQuestion(str(Message("A slot holds at most 300 characters. Please shorten it.")))
        named = _names(read(typed), slot)
        slots[slot] = distinct(one.term for one in named if one.term)
        loose += [term for one in named for term in one.modifiers]
        unknown += [word for one in named for word in one.unknown if slot in SUBJECT_SLOTS]
    slots["modifiers"] = distinct([*slots.get("modifiers", frame.modifiers), *loose])
    return replace(frame, **slots), tuple(unknown)


def _names(parse: Parse, slot: str) -> list[Named]:
    whole = Span(0, len(parse.passage.text))
    tokens = read_tokens(Setting(parse.passage, [whole], whole, [], None), parse)
    return [name_of(words, slot) for words in _listed(tokens) if words]


def _listed(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    words: list[Token] = []
    for token in tokens:
        is_left_out = (
            token.is_private or (token.phrase and token.phrase.negated) or cue("parts_an_edit").fullmatch(token.text)
        )
        if is_left_out or (words and starts_another(words, token)):
            yield words
            words = []
        if not is_left_out:
            words.append(token)
    yield words
