"""Puts translated pieces in English order, so that the English analysis finds its patterns."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from classifier.languages.gloss import Piece
from classifier.languages.lexicon import NOUNS, Role
from medtext.concept import Span

_AUXILIARIES = frozenset({"is", "are", "was", "were", "can", "could", "should", "does"})
_ASKING = frozenset({"what", "which", "why", "how", "when", "where"})
_BEFORE_PARTITIVE = frozenset({"with", "by", "for", "in", "on", "has", "have", "had", "took", "swallowed", "drank"})
_ASKING_HOW_TO = frozenset({"how", "when", "where", "how long", "how often"})
_AGE_UNITS = frozenset({"years", "months", "weeks", "days"})

IsTerm = Callable[[str], bool]


def in_english_order(pieces: list[Piece], is_term: IsTerm) -> list[Piece]:
    ordered = []
    for sentence in _sentences(pieces):
        phrases = _with_compounds(_with_modifiers_first(_without_partitives(sentence)), is_term)
        words = _as_question(_with_a_subject(_with_verbs_negated(phrases)))
        for article, word in pairwise(words):
            if article.english == "a" and article.role and word.english[0] in "aeio":
                article.english = "an"
        if words[0].role is not None:
            words[0].english = words[0].english[0].upper() + words[0].english[1:]
        ordered += words
    return ordered


def _sentences(pieces: list[Piece]) -> Iterator[list[Piece]]:
    start = 0
    for end, piece in enumerate(pieces, 1):
        if piece.english in (".", "?", "!") or end == len(pieces):
            yield pieces[start:end]
            start = end


def _without_partitives(pieces: list[Piece]) -> list[Piece]:
    """The "des" of "avec des cloques" and the "de" of "prend de l'aspirine" are not "of"."""
    return [
        piece
        for before, piece in zip([None, *pieces], pieces, strict=False)
        if not (piece.english == "of" and before and (before.role is Role.VERB or before.english in _BEFORE_PARTITIVE))
    ]


def _with_modifiers_first(pieces: list[Piece]) -> list[Piece]:
    """For example, "toux sèche chronique" is "chronic dry cough", and "enfant de 5 ans" is "5-year-old child"."""
    ordered: list[Piece] = []
    noun_at = None
    for piece in pieces:
        if piece.role is Role.ADJECTIVE and noun_at is not None:
            ordered.insert(noun_at, piece)
        elif piece.english in _AGE_UNITS and len(ordered) > 2 and ordered[-1].english.isdigit():
            _add_age(ordered, piece)
            noun_at = None
        else:
            noun_at = len(ordered) if piece.role in NOUNS else None
            ordered.append(piece)
    return ordered


def _add_age(ordered: list[Piece], unit: Piece) -> None:
    person, link, number = ordered[-3:]
    pregnant = any("pregnant" in piece.english.lower() for piece in ordered[-4:-2])
    if pregnant and link.english in ("of", "to") and unit.english != "years":
        link.english, unit.english = "at", f"{unit.english} of pregnancy"
    elif link.english == "of" and person.role is Role.PERSON:
        age = Piece(f"{number.english}-{unit.english[:-1]}-old", Span(link.source.start, unit.source.end), Role.GRAMMAR)
        ordered[-3:] = [age, person]
        return
    elif link.english in ("from", "since"):
        link.english = "for"
    elif link.english == "," and unit.english == "years":
        unit.english += " old"
    elif link.english in ("has", "have"):
        link.english = "is" if link.english == "has" else "am"
        unit.english += " old"
    ordered.append(unit)


def _with_compounds(pieces: list[Piece], is_term: IsTerm) -> list[Piece]:
    """For example, "fracture du poignet" is "wrist fracture" where the vocabulary has that term."""
    at = len(pieces) - 3  # from the right, so that "dépistage du cancer du pancréas" keeps its cancer whole
    while at >= 0:
        head, link, tail = pieces[at : at + 3]
        linked = link.english in ("of", "to", "from") and head.role in NOUNS and tail.role in NOUNS
        if linked and is_term(f"{tail.english} {head.english}"):
            pieces[at : at + 3] = [tail, head]
            at -= 2
        at -= 1
    return pieces


def _with_verbs_negated(pieces: list[Piece]) -> list[Piece]:
    """French puts "pas" after the verb."""
    for at in range(1, len(pieces)):
        if pieces[at].english == "not" and pieces[at - 1].role is Role.VERB:
            pieces[at - 1 : at + 1] = [Piece("does not", pieces[at].source, Role.GRAMMAR), pieces[at - 1]]
    return pieces


def _with_a_subject(pieces: list[Piece]) -> list[Piece]:
    """Italian needs none, but "Allatta." as "Is breastfeeding." would read as a question."""
    lacks_one = pieces[0].english.startswith("is ") and pieces[-1].english == "." and len(pieces) == 2
    return [Piece("patient", pieces[0].source, Role.GRAMMAR), *pieces] if lacks_one else pieces


def _as_question(pieces: list[Piece]) -> list[Piece]:
    """A yes-or-no question gets its auxiliary in front: "l'aspirine est-elle sûre ?" is "is aspirin safe?"."""
    if pieces[-1].english != "?":
        return pieces
    starts = [0, *(at + 1 for at, piece in enumerate(pieces) if piece.english in (",", ":", ";"))]
    for start, end in reversed(list(pairwise([*starts, len(pieces)]))):  # the clauses before the last are background
        if clause := _asked(pieces[start:end]):
            return [*pieces[:start], *clause, *pieces[end:]]
    return pieces


def _asked(clause: list[Piece]) -> list[Piece] | None:
    """The clause as a question, or None if it has neither a verb nor a question word."""
    words = [piece.english.split(" ")[0].lower() for piece in clause]
    auxiliary = next((at for at, word in enumerate(words) if word in _AUXILIARIES), None)
    verbs = [at for at, piece in enumerate(clause) if piece.role is Role.VERB or words[at] in ("has", "have")]
    first = min([*verbs, len(clause) if auxiliary is None else auxiliary])
    if words[:1] == ["who"] or _ASKING.intersection(" ".join(p.english for p in clause[:first]).split()):
        if verbs and first == verbs[0] and clause[first - 1].english.lower() in _ASKING_HOW_TO:
            clause[first - 1].english += " to"
        return clause
    if auxiliary is not None and (first in (auxiliary, 0) or words[first - 1] in ("that", "who", "for", "of", "to")):
        return [clause[auxiliary], *clause[:auxiliary], *clause[auxiliary + 1 :]]
    if not verbs:
        return None
    if words[first] == "has":
        clause[first].english = clause[first].english.replace("has", "have", 1)
    opener = "should we" if first == 0 and clause[0].role is Role.VERB else "does"
    return [Piece(opener, clause[first].source, Role.GRAMMAR), *clause]
