"""A text with what was found in it, which can be cut and joined into new texts without reading them again."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from classifier.question import Term
from medtext.concept import Mention, Span

Piece: TypeAlias = Span | str
Found = TypeVar("Found", bound=Span)


class Role(Enum):
    CONDITION = auto()
    AGENT = auto()  # a treatment, a test or an exposure
    POPULATION = auto()
    TOPIC = auto()  # clinical, but none of those: "knee", "menopause"
    DESCRIPTOR = auto()  # only narrows something else: "acute"
    ORDINARY = auto()  # plain English, of use only where the grammar makes it the treatment
    UNKNOWN = auto()  # held back: it is searched for on the site alone


class Phrase(Span, frozen=True):
    """A noun phrase: its main term, and the words that narrow it."""

    role: Role
    term: Term
    modifiers: tuple[Term, ...] = ()
    negated: bool = False
    background: bool = False  # in the past, or a relative's
    excluded: bool = False

    @property
    def is_usable(self) -> bool:
        return not (self.negated or self.excluded)


class Passage(Struct, frozen=True):
    text: str
    mentions: tuple[Mention, ...]
    phrases: tuple[Phrase, ...]

    def usable(self, *roles: Role, within: Span | None = None) -> list[Phrase]:
        return [p for p in self.phrases if p.role in roles and p.is_usable and (not within or within.overlaps(p))]

    def joined(self, pieces: Sequence[Piece]) -> "Passage":
        """A new passage made of spans of this one and of literal words."""
        text = ""
        mentions: list[Mention] = []
        phrases: list[Phrase] = []
        for piece in pieces:
            if isinstance(piece, Span):
                mentions += _moved([m for m in self.mentions if piece.holds(m)], piece, len(text))
                phrases += _moved([p for p in self.phrases if piece.overlaps(p)], piece, len(text))
            text += piece if isinstance(piece, str) else piece.of(self.text)
        return Passage(text, tuple(mentions), tuple(phrases))


def without(piece: Piece, cuts: Sequence[Span]) -> Iterator[Piece]:
    """What is left of it. The cuts are in order."""
    if isinstance(piece, str):
        yield piece
        return
    start = piece.start
    for cut in filter(piece.overlaps, cuts):
        yield Span(start, max(start, cut.start))
        start = min(cut.end, piece.end)
    yield Span(start, piece.end)


def _moved(found: list[Found], piece: Span, to: int) -> list[Found]:
    shift = to - piece.start
    return [replace(f, start=max(f.start, piece.start) + shift, end=min(f.end, piece.end) + shift) for f in found]
