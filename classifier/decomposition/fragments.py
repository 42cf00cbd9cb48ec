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
            (*earlier, last), first = joined[-1]
            joined[-1] = ([*earlier, _without_mark(passage.text, last), OR, *pieces], Span(first.start, sentence.end))
        elif following and following[1] == sentence and cue("bare_what").fullmatch(question.text):
            joined.append(([*pieces, *_shared_ending(passage.text, following[0])], sentence))
        elif following and following[1] == sentence and cue("bare_how").fullmatch(question.text):
            joined.append(([*pieces, *_after_its_first_word(passage.text, following[0])], sentence))
        elif joined and _goes_on(passage, joined[-1], question, sentence):
            earlier, first = joined[-1]
            joined[-1] = ([*earlier, _joint(passage.text, earlier, pieces), *pieces], Span(first.start, sentence.end))
        elif joined and (varied := _varied(passage, joined[-1][0], question, sentence)):
            joined.append((varied, sentence))
        else:
            joined.append((pieces, sentence))
        last_offer = offer
    return joined


def _goes_on(passage: Passage, earlier: Asked, question: Passage, sentence: Span) -> bool:
    """A "Why?" that follows a statement asks about that statement."""
    told = passage.usable(Role.CONDITION, Role.AGENT, within=Span(earlier[1].end, sentence.start))
    is_scrap = cue("elliptical").fullmatch(question.text) and (earlier[1] == sentence or not told)
    if is_scrap or (not told and _is_the_same_again(passage.joined(earlier[0]), question)):
        return True
    return (
        _asks_of_a_group(question)
        or _narrows_it(passage, earlier, question)
        or _asks_its_rate(passage, earlier, question)
    )


def _asks_of_a_group(question: Passage) -> bool:
    """ "What about children?" only adds a qualifier, and that holds for the whole text."""
    return bool(cue("what_about").fullmatch(question.text)) and [one.role for one in question.phrases] == [
        Role.POPULATION
    ]


def _is_the_same_again(asked: Passage, question: Passage) -> bool:
    """ "Or is it better to wait?" and "Does it really work?" would get a second answer, perhaps the opposite one."""
    is_on_it = asked.usable(Role.AGENT) and not question.usable(Role.CONDITION)
    return bool(is_on_it and cue("opens_yes_or_no").match(asked.text) and cue("same_again").match(question.text))


def _joint(text: str, earlier: list[Piece], pieces: list[Piece]) -> Piece:
    """The "and" between two clauses."""
    last, first = earlier[-1], pieces[0]
    if isinstance(last, Span) and isinstance(first, Span) and cue("list_gap").fullmatch(text, last.end, first.start):
        return Span(last.end, first.start)
    return " "


def _varied(passage: Passage, earlier: list[Piece], question: Passage, sentence: Span) -> list[Piece] | None:
    """ "What about ranitidine?" is the question before it, with that drug in place of its own."""
    asks = cue("what_about").fullmatch(question.text)
    if not asks or len(question.phrases) != 1 or question.phrases[0].end != len(question.text.rstrip("?. ")):
        return None
    new = next(
        one for one in reversed(passage.phrases) if sentence.overlaps(one) and one.term == question.phrases[0].term
    )
    old = [one for one in passage.usable(new.role) if any(isinstance(p, Span) and p.holds(one) for p in earlier)]
    if len(old) != 1:
        return None
    at, piece = next((at, p) for at, p in enumerate(earlier) if isinstance(p, Span) and p.holds(old[0]))
    swapped = [Span(piece.start, old[0].start), Span(new.start, new.end), Span(old[0].end, piece.end)]
    return [*earlier[:at], *swapped, *earlier[at + 1 :]]


def _asks_its_rate(passage: Passage, earlier: Asked, question: Passage) -> bool:
    """ "How common is it?" after "Does ramipril cause cough?" does not ask how common cough is."""
    asked = passage.joined(earlier[0])
    return bool(
        cue("how_common").fullmatch(question.text) and asked.usable(Role.AGENT) and asked.usable(Role.CONDITION)
    )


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


def _after_its_first_word(text: str, pieces: list[Piece]) -> list[Piece]:
    """The "should I taper it" of "when and how should I taper it"."""
    first, *rest = pieces
    verb = cue("auxiliary_word").search(text, first.start, first.end) if isinstance(first, Span) else None
    return [" ", Span(verb.start(), verb.endpos), *rest] if verb else []


def _shared_ending(text: str, pieces: list[Piece]) -> list[Piece]:
    """The "for gout" of "what drug and what dose for gout"."""
    last = pieces[-1]
    ending = cue("shared_ending").search(text, last.start, last.end) if isinstance(last, Span) else None
    return [Span(ending.start(), ending.endpos)] if ending else []
