"""Reads an English text once: its concepts, what is private in it, its phrases and its exclusions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from classifier.frame.asides import with_asides_marked
from classifier.frame.completion import whole_mentions
from classifier.frame.findings import with_findings_named
from classifier.frame.lists import identity
from classifier.frame.phrases import join_units
from classifier.frame.units import find_units
from classifier.frame.verbs import with_verbs_named
from classifier.passage import Found, Passage, Phrase, Role
from classifier.patient.exclusions import find_exclusions
from classifier.patient.mentions import find_mentions
from classifier.patient.reactions import find_reactions
from classifier.privacy.identifiers import Identifier, find_identifiers
from classifier.privacy.lexicon import is_known_eponym
from classifier.privacy.spelling import Speller
from classifier.question import Corrections, Exclusion, ExclusionReason, Term
from classifier.words import cue
from medtext.concept import Kind, Mention, Span
from medtext.words import fold, words

if TYPE_CHECKING:
    from medtext.toolkit import Toolkit

ALLERGY = Term("allergy", "D006967", "Hypersensitivity", Kind.DISEASE)


class Parse(Struct, frozen=True):
    passage: Passage
    units: tuple[Phrase, ...]  # the concepts and single words that its phrases are made of
    identifiers: tuple[Identifier, ...]
    exclusions: tuple[Exclusion, ...]


def parse(
    text: str, toolkit: "Toolkit", corrections: Corrections, speller: Speller, foreign: Sequence[Span] = ()
) -> Parse:
    """`foreign` marks words that could not be translated, and so must not be read as English."""
    mentions = _outside(whole_mentions(text, toolkit, corrections.senses), foreign)
    mentions = [one for one in mentions if not (one.kind is Kind.POPULATION and is_known_eponym(text, one))]
    confirmed = confirmed_words(corrections)
    found = find_identifiers(text, mentions, toolkit.encoder)
    identifiers = [one for one in found if one.reason != "unknown"]
    doubtful = [one for one in found if one.reason == "unknown" and fold(one.of(text)) not in confirmed]
    mentions = _outside(mentions, [*identifiers, *doubtful])
    units = find_units(text, mentions, identifiers, speller, confirmed)
    english = set(_outside(units, [*foreign, *doubtful]))
    units = [u if u in english or fold(u.term.text) in confirmed else replace(u, role=Role.UNKNOWN) for u in units]
    units = [u for u in units if u.role is not Role.UNKNOWN or not _says_nothing_new(text, u, mentions, speller)]
    units = with_verbs_named(text, with_findings_named(text, units, toolkit.vocabulary), toolkit.vocabulary)
    phrases = with_asides_marked(text, join_units(text, units))
    reactions = find_reactions(text, phrases)
    excluded = {reaction.drug: reaction.reason for reaction in reactions} | find_exclusions(text, phrases)
    excluded |= find_mentions(text, phrases, excluded, toolkit.encoder)
    named = [Exclusion(term, why) for phrase, why in excluded.items() if (term := _excluded_term(phrase, why, speller))]
    exclusions = {identity(exclusion.term): exclusion for exclusion in named}
    harmless = set(_outside(phrases, [reaction.harm for reaction in reactions]))
    kept = {p for p in harmless if p not in excluded and identity(p.term) not in exclusions}
    phrases = [p if p in kept else replace(p, excluded=True) for p in phrases]
    if ExclusionReason.ALLERGY in excluded.values():
        phrases = _with_allergy_placed(phrases)
    passage = Passage(text, tuple(mentions), tuple(phrases))
    return Parse(passage, tuple(units), tuple(identifiers), tuple(exclusions.values()))


def confirmed_words(corrections: Corrections) -> set[str]:
    return {fold(word.of(typed)) for typed in corrections.confirmed for word in words(typed)}


def _says_nothing_new(text: str, word: Phrase, mentions: Sequence[Mention], speller: Speller) -> bool:
    """A slip for a plain word, or one that the text explains: "ddC (zalcitabine)"."""
    is_explained = text.startswith(" (", word.end) and any(mention.start == word.end + 2 for mention in mentions)
    return is_explained or speller.is_misspelt_filler(word.term.text)


def _excluded_term(phrase: Phrase, reason: ExclusionReason, speller: Speller) -> Term | None:
    """The one place where a near spelling counts: an allergy to "pennicillin" must still rule penicillin out."""
    if phrase.role is not Role.UNKNOWN:
        return phrase.term
    near = speller.suggest(phrase.term.text) if reason is not ExclusionReason.UNWANTED else None
    drug = speller.vocabulary.lookup(near) if near else None
    return Term(near, drug.id, drug.name, drug.kind) if near and drug and drug.kind is Kind.DRUG else None


def _outside(found: Sequence[Found], spans: Sequence[Span]) -> list[Found]:
    covered = {at for span in spans for at in range(span.start, span.end)}
    return [one for one in found if covered.isdisjoint(range(one.start, one.end))]


def _with_allergy_placed(phrases: list[Phrase]) -> list[Phrase]:
    """A drug allergy is the problem only if there is no other: "Is cephalexin safe if allergic to penicillin?"."""
    allergies = {phrase for phrase in phrases if cue("allergy_word").fullmatch(phrase.term.text)}
    has_other = any(p.role is Role.CONDITION and p.is_usable and p not in allergies for p in phrases)
    return [
        replace(p, role=Role.CONDITION, term=ALLERGY, modifiers=(), excluded=has_other or p.excluded)
        if p in allergies
        else p
        for p in phrases
    ]
