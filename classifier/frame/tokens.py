"""One question in its text, as the row of tokens that the tagger reads. A concept is one token, however long."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum

from msgspec import Struct

from classifier.frame.lists import identity
from classifier.frame.phrases import is_broad, is_long_standing
from classifier.parsing import Parse
from classifier.passage import Passage, Phrase, Role
from classifier.privacy.lexicon import is_generic, is_listed_name
from medtext.concept import Kind, Span
from medtext.words import is_everyday_word, is_stop_word

TOKEN = re.compile(r"\d+(?:[./]\d+)+|[^\W_]+(?:'[^\W\d_]+)?|[.?,;:()/+&\n]")
MOST_TOKENS = 200  # those nearest to the question
TRAIT_VALUES = 24  # every trait has this many rows in the network's table of traits
_ROLES = {role: number for number, role in enumerate(Role, start=1)}
_KINDS = {kind: number for number, kind in enumerate(Kind, start=1)}


class Setting(Struct, frozen=True):
    """One question in its text."""

    whole: Passage
    own: Sequence[Span]  # what the question is made of, referents included
    sentence: Span  # where it is asked
    others: Sequence[Span]  # where the text's other questions are
    focus: Span | None
    asked: Sequence[Span] = ()  # its own words, without the referents


class Place(IntEnum):
    """Beside the sentence that asks."""

    WITHIN, BEFORE, AFTER = range(3)


class Token(Span, frozen=True):
    text: str
    unit: Phrase | None  # None for filler, marks and what is private
    phrase: Phrase | None  # the one that it is part of
    place: Place
    is_own: bool
    is_private: bool
    is_a_relatives: bool
    has_hyphen: bool  # after it


def read_tokens(setting: Setting, parse: Parse) -> list[Token]:
    """Other questions are left out, but for what this one refers to."""
    text, units, private = setting.whole.text, parse.units, parse.identifiers
    unit_at = {at: unit for unit in units for at in range(unit.start, unit.end)}
    phrase_at = {at: phrase for phrase in setting.whole.phrases for at in range(phrase.start, phrase.end)}
    own, others, hidden = map(_covered, (setting.own, setting.others, private))
    relatives = _covered([mention for mention in setting.whole.mentions if mention.family])
    loose = [Span(*found.span()) for found in TOKEN.finditer(text) if found.start() not in unit_at]
    tokens = [
        Token(
            at,
            span.end,
            span.of(text),
            unit_at.get(at),
            phrase_at.get(at),
            _place(span, setting.sentence),
            is_own=at in own,
            is_private=at in hidden,
            is_a_relatives=at in relatives,
            has_hyphen=text.startswith("-", span.end),
        )
        for span in sorted([*units, *loose], key=lambda span: span.start)
        if (at := span.start) in own or at not in others
    ]
    asked = sum(token.end <= setting.sentence.end for token in tokens)
    return tokens[max(0, asked - MOST_TOKENS) :][:MOST_TOKENS]


def spelling(token: Token) -> str:
    """The words whose pieces make its vector. All names are alike, and so are all figures."""
    return "name" if token.is_private else re.sub(r"\d[\d./]+", "50", token.text).lower().strip() or "."


def traits(tokens: Sequence[Token], setting: Setting) -> list[tuple[int, ...]]:
    """What a token's vector cannot say: where it stands, and what the lists know of it."""
    uses = Counter(identity(token.unit.term) for token in tokens if token.unit)
    asked = {identity(token.unit.term) for token in tokens if token.unit and token.is_own}
    rows, depth = [], 0
    for token in tokens:
        depth = max(depth + (token.text == "(") - (token.text == ")"), 0)
        key = identity(token.unit.term) if token.unit else ""
        is_in_focus = bool(setting.focus and setting.focus.overlaps(token))
        context = (2 * token.place + token.is_own, min(depth, 1), is_in_focus, min(uses[key], 3), key in asked)
        rows.append((*context, *_own_traits(token)))
    return rows


def _own_traits(token: Token) -> Iterator[int]:
    unit, phrase, word = token.unit, token.phrase, token.text
    yield _ROLES[unit.role] if unit else 0
    yield _KINDS[unit.term.kind] if unit else 0
    yield 1 + bool(unit.term.concept_id) + 2 * is_broad(unit) + 4 * is_long_standing(unit) if unit else 0
    yield 2 * _ROLES[phrase.role] + (phrase.start == token.start) if phrase else 0
    yield phrase.negated + 2 * phrase.excluded + 4 * phrase.background + 8 * token.is_a_relatives if phrase else 0
    yield word.isupper() + 2 * word.istitle()
    classes = (word.isdigit(), is_stop_word(word), is_generic(word), is_listed_name(word), is_everyday_word(word))
    yield 0 if token.is_private else 1 + [*classes, word.isalpha(), True].index(True)


def _place(span: Span, sentence: Span) -> Place:
    return Place.WITHIN if sentence.overlaps(span) else Place.BEFORE if span.start < sentence.start else Place.AFTER


def _covered(spans: Sequence[Span]) -> set[int]:
    return {at for span in spans for at in range(span.start, span.end)}
