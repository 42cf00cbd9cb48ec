"""Puts right a question's wording when its frame shows that the wrong condition was taken for its referent."""

from collections.abc import Sequence

from classifier.passage import Passage, Piece, Role
from medtext.concept import Span


def with_referent_corrected(
    passage: Passage, pieces: Sequence[Piece], sentence: Span, subjects: Sequence[Span], problem: Span | None
) -> list[Piece]:
    """`subjects` are where the frame's terms stand, and `problem` is its condition if the question lacks that."""
    for at, piece in enumerate(pieces):
        if isinstance(piece, Span) and not sentence.overlaps(piece) and _is_another_condition(passage, piece, subjects):
            if problem:
                return [*pieces[:at], problem, *pieces[at + 1 :]]
            if pieces[at - 1] == " (":
                return [*pieces[: at - 1], *pieces[at + 2 :]]
    return list(pieces)


def _is_another_condition(passage: Passage, referent: Span, subjects: Sequence[Span]) -> bool:
    return bool(passage.usable(Role.CONDITION, within=referent)) and not any(map(referent.overlaps, subjects))
