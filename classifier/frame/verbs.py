"""Treatments that are named by a verb: "freeze or curette" asks about cryotherapy and curettage."""

from collections.abc import Sequence
from functools import cache

from classifier.passage import Phrase, Role
from classifier.question import Term
from classifier.words import FOLDER, cue, cue_after, cue_before
from medtext.concept import Kind, Span
from medtext.datafiles import table
from medtext.vocabulary import Vocabulary
from medtext.words import words


def with_verbs_named(text: str, units: Sequence[Phrase], vocabulary: Vocabulary) -> list[Phrase]:
    named = list(units)
    for verb in words(text):
        noun = _nouns().get(verb.of(text).lower())
        if noun and _stands_for_it(text, verb, named):
            known = vocabulary.lookup(noun)
            term = Term(noun, known.id, known.name, known.kind) if known else Term(noun, kind=Kind.PROCEDURE)
            named = [*(one for one in named if not one.overlaps(verb)), Phrase(verb.start, verb.end, Role.AGENT, term)]
    return sorted(named, key=lambda unit: unit.start)


def _stands_for_it(text: str, verb: Span, units: Sequence[Phrase]) -> bool:
    """It has no object, and is decided on or set against another treatment.

    "Can I freeze insulin?" is no question about cryotherapy, nor is "do they freeze or fall?".
    """
    if any(one.start == verb.end + 1 or (one.overlaps(verb) and (one.negated or not verb.holds(one))) for one in units):
        return False
    if choice := cue_after("choice_after", text, verb.end):
        return _is_a_treatment(text, Span(*choice.span(1)), units)
    if not cue_after("no_object", text, verb.end):
        return False
    if choice := cue_before("choice_before", text, verb.start):
        return _is_a_treatment(text, Span(*choice.span(1)), units)
    return bool(cue_before("decides_on", text, verb.start))


def _is_a_treatment(text: str, word: Span, units: Sequence[Phrase]) -> bool:
    is_an_agent = any(one.role is Role.AGENT and one.overlaps(word) for one in units)
    return is_an_agent or word.of(text).lower() in _nouns() or bool(cue("holding_off").fullmatch(word.of(text)))


@cache
def _nouns() -> dict[str, str]:
    return {verb: noun for noun, verbs in table(FOLDER / "treatment_verbs.tsv") for verb in verbs.split("|")}
