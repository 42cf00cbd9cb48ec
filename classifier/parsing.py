"""Reads an English text once: its concepts, what is private in it, its phrases and its exclusions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from classifier.frame.asides import with_asides_marked
from classifier.frame.lists import identity
from classifier.frame.phrases import join_units
from classifier.frame.units import find_units
from classifier.passage import Found, Passage, Phrase, Role
from classifier.patient.exclusions import find_exclusions
from classifier.privacy.identifiers import Identifier, find_identifiers
from classifier.privacy.spelling import Speller
from classifier.question import Corrections, Exclusion, ExclusionReason, Term
from classifier.words import cue
from medtext.concept import Kind, Span
from medtext.words import fold, words

if TYPE_CHECKING:
    from medtext.toolkit import Toolkit

ALLERGY = Term("allergy", "D006967", "Hypersensitivity", Kind.DISEASE)


class Parse(Struct, frozen=True):
    passage: Passage
    identifiers: tuple[Identifier, ...]
    exclusions: tuple[Exclusion, ...]


def parse(
    text: str, toolkit: "Toolkit", corrections: Corrections, speller: Speller, foreign: Sequence[Span] = ()
) -> Parse:
    """`foreign` marks words that could not be translated, and so must not be read as English."""
    mentions = _outside(toolkit.find_concepts(text, corrections.senses), foreign)
    identifiers = find_identifiers(text, mentions)
    mentions = _outside(mentions, identifiers)
    confirmed = {fold(word.of(typed)) for typed in corrections.confirmed for word in words(typed)}
    units = find_units(text, mentions, identifiers, speller, confirmed)
    english = set(_outside(units, foreign))
    units = [u if u in english or fold(u.term.text) in confirmed else replace(u, role=Role.UNKNOWN) for u in units]
    phrases = with_asides_marked(text, join_units(text, units))
    excluded = find_exclusions(text, phrases)
    exclusions = {identity(p.term): Exclusion(p.term, why) for p, why in excluded.items() if p.role is not Role.UNKNOWN}
    phrases = [replace(p, excluded=True) if p in excluded or identity(p.term) in exclusions else p for p in phrases]
    if ExclusionReason.ALLERGY in excluded.values():
        phrases = _with_allergy_placed(phrases)
    return Parse(Passage(text, tuple(mentions), tuple(phrases)), tuple(identifiers), tuple(exclusions.values()))


def _outside(found: Sequence[Found], spans: Sequence[Span]) -> list[Found]:
    covered = {at for span in spans for at in range(span.start, span.end)}
    return [one for one in found if covered.isdisjoint(range(one.start, one.end))]


def _with_allergy_placed(phrases: list[Phrase]) -> list[Phrase]:
    """A drug allergy is the problem only if there is no other: "Is cephalexin safe if allergic to penicillin?"."""
    allergies = {phrase for phrase in phrases if cue("allergy_word").fullmatch(phrase.term.text)}
    has_other = any(p.role is Role.CONDITION and p.is_usable and p not in allergies for p in phrases)
    return [
        replace(p, role=Role.CONDITION, term=ALLERGY, modifiers=(), excluded=has_other) if p in allergies else p
        for p in phrases
    ]
