"""Scraps of questions, which make sense only with a neighbour."""

from collections.abc import Sequence

from classifier.decomposition.references import OR
from classifier.passage import Passage, Piece, Role
from classifier.words import cue
from medtext.concept import Kind, Span

Asked = tuple[list[Piece], Span]  # the pieces of a question, and its sentence
LONGEST_OFFER = 4  # words


def with_fragments_joined(passage: Passage, questions: Sequence[Asked]) -> list[Asked]:
    """ "Which patients?" adds nothing to look up, and "Ultrasound? CT?" is one choice."""
    joined: list[Asked] = []
    last_offer = None
    for (pieces, sentence), following in zip(questions, [*questions[1:], None], strict=True):
        question = passage.joined(pieces)
        offer = _offer(question)
        if offer and offer == last_offer:
            *earlier, last = joined[-1][0]
            joined[-1] = ([*earlier, _without_mark(passage.text, last), OR, *pieces], joined[-1][1])
        elif following and following[1] == sentence and cue("bare_what").fullmatch(question.text):
            joined.append(([*pieces, *_shared_ending(passage.text, following[0])], sentence))
        elif joined and (cue("elliptical").fullmatch(question.text) or _narrows_it(passage, joined[-1], question)):
            joined[-1] = ([*joined[-1][0], " ", *pieces], joined[-1][1])
        else:
            joined.append((pieces, sentence))
        last_offer = offer
    return joined


def _narrows_it(passage: Passage, earlier: Asked, question: Passage) -> bool:
    """ "MRI or ultrasound?" after "Which test is best?"."""
    is_choice = " or " in question.text and len(question.usable(Role.AGENT)) > 1
    if not is_choice or question.usable(Role.CONDITION) or cue("verbal").search(question.text):
        return False
    asked = passage.joined(earlier[0])
    return bool(cue("asks_which").search(asked.text)) and not asked.usable(Role.AGENT)


def _offer(question: Passage) -> str | None:
    """ "drug" or "other", if the question names one test or treatment and no more."""
    is_short = len(question.text.split()) <= LONGEST_OFFER and not cue("verbal").search(question.text)
    is_bare = not (question.usable(Role.CONDITION) or cue("aspect_list").match(question.text))
    agents = question.usable(Role.AGENT)
    if not (is_short and is_bare and question.text.endswith("?") and len(agents) == 1):
        return None
    return "drug" if agents[0].term.kind is Kind.DRUG else "other"


def _without_mark(text: str, piece: Piece) -> Piece:
    return Span(piece.start, piece.start + len(piece.of(text).rstrip("?"))) if isinstance(piece, Span) else piece


def _shared_ending(text: str, pieces: list[Piece]) -> list[Piece]:
    """The "for gout" of "what drug and what dose for gout"."""
    last = pieces[-1]
    ending = cue("shared_ending").search(text, last.start, last.end) if isinstance(last, Span) else None
    return [Span(ending.start(), ending.endpos)] if ending else []
