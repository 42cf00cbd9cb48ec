"""Puts right a question's wording when its frame shows that the wrong thing was taken for its referent."""

from collections.abc import Sequence

from classifier.decomposition.references import INDUCED, appended, listed, replaced
from classifier.frame.stretches import Stretch
from classifier.passage import Passage, Piece, Role
from classifier.words import cue
from medtext.concept import Span


def in_step_with_frame(
    passage: Passage, asked: Sequence[Piece], pieces: Sequence[Piece], sentence: Span, subjects: Sequence[Stretch]
) -> list[Piece]:
    """`asked` is the question as it was typed, and `pieces` what was made of it before it had a frame."""
    lacking = _unsaid(passage, pieces, subjects)
    if any(one.slot == "intervention" or one.cause for one in lacking):
        return _with_subjects(passage, list(asked), _unsaid(passage, asked, subjects))
    problem = next((Span(one.start, one.end) for one in lacking if one.slot == "problem"), None)
    for at, piece in enumerate(pieces):
        if isinstance(piece, Span) and not sentence.overlaps(piece) and _is_another_condition(passage, piece, subjects):
            if problem:
                return [*pieces[:at], problem, *pieces[at + 1 :]]
            if pieces[at - 1] == " (":
                return [*pieces[: at - 1], *pieces[at + 2 :]]
    return list(pieces)


def _with_subjects(passage: Passage, asked: list[Piece], subjects: Sequence[Stretch]) -> list[Piece]:
    """A pronoun stays unless the wording says what it stands for: a bracket cannot make nonsense of it."""
    for harm in subjects:
        if harm.cause:
            induced: list[Piece] = [harm.cause, INDUCED, Span(harm.start, harm.end)]
            return replaced(passage, asked, "pronoun", induced) or appended(passage, asked, induced)
    agents = [one for one in subjects if one.slot == "intervention"]
    if cue("about_an_agent").search(passage.joined(asked).text):
        for name in ("stands_for_drug", "pronoun"):
            if named := replaced(passage, asked, name, listed(agents)):
                rest = [one for one in subjects if one not in agents]
                return appended(passage, named, listed(rest)) if rest else named
    return appended(passage, asked, listed(subjects))


def _unsaid(passage: Passage, pieces: Sequence[Piece], subjects: Sequence[Stretch]) -> list[Stretch]:
    said, spans = passage.joined(pieces).text.lower(), [piece for piece in pieces if isinstance(piece, Span)]
    places = ((one, one.cause or one) for one in subjects)
    return [one for one, at in places if not any(map(at.overlaps, spans)) and at.of(passage.text).lower() not in said]


def _is_another_condition(passage: Passage, referent: Span, subjects: Sequence[Span]) -> bool:
    return bool(passage.usable(Role.CONDITION, within=referent)) and not any(map(referent.overlaps, subjects))
