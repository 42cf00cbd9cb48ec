"""Reads an English text once: its concepts, what is private in it, its phrases and its exclusions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from classifier.frame.phrases import join_units
from classifier.frame.units import find_units
from classifier.passage import Passage, Role
from classifier.patient.exclusions import find_exclusions
from classifier.privacy.identifiers import Identifier, find_identifiers
from classifier.privacy.spelling import Speller
from classifier.question import Corrections, Exclusion
from medtext.concept import Span
from medtext.words import fold, words

if TYPE_CHECKING:
    from medtext.toolkit import Toolkit


class Parse(Struct, frozen=True):
    passage: Passage
    identifiers: tuple[Identifier, ...]
    exclusions: tuple[Exclusion, ...]


def parse(
    text: str, toolkit: "Toolkit", corrections: Corrections, speller: Speller, foreign: Sequence[Span] = ()
) -> Parse:
    """`foreign` marks words that could not be translated, and so must not be read as English."""
    mentions = [m for m in toolkit.find_concepts(text, corrections.senses) if not any(map(m.overlaps, foreign))]
    identifiers = find_identifiers(text, mentions)
    hidden = {at for identifier in identifiers for at in range(identifier.start, identifier.end)}
    mentions = [mention for mention in mentions if hidden.isdisjoint(range(mention.start, mention.end))]
    confirmed = {fold(word.of(typed)) for typed in corrections.confirmed for word in words(typed)}
    units = find_units(text, mentions, identifiers, speller, confirmed)
    untranslated = {at for span in foreign for at in range(span.start, span.end)}
    for at, unit in enumerate(units):
        if unit.start in untranslated and fold(unit.term.text) not in confirmed:
            units[at] = replace(unit, role=Role.UNKNOWN)
    phrases = join_units(text, units)
    excluded = find_exclusions(text, phrases)
    exclusions = {p.term: Exclusion(p.term, reason) for p, reason in excluded.items() if p.role is not Role.UNKNOWN}
    banned = {term.concept_id or term.text.lower() for term in exclusions}
    phrases = [
        replace(p, excluded=p in excluded or (p.term.concept_id or p.term.text.lower()) in banned) for p in phrases
    ]
    return Parse(Passage(text, tuple(mentions), tuple(phrases)), tuple(identifiers), tuple(exclusions.values()))
