"""One text while it is being analysed: its English form, what was found in it, and the way back to what was typed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from classifier.decomposition import Decomposition, decompose, focus, sentences
from classifier.decomposition.references import JOINTS
from classifier.demographics import patient_age, patient_sex
from classifier.frame.lists import distinct
from classifier.languages import detect_language, to_english
from classifier.parsing import Parse, confirmed_words, parse
from classifier.passage import Found, Passage, Piece, Role, without
from classifier.patient.emergencies import find_emergency
from classifier.patient.history import conditions_had, drugs_taken
from classifier.patient.qualifiers import find_qualifiers
from classifier.privacy.abbreviations import long_forms
from classifier.privacy.identifiers import Identifier
from classifier.privacy.lexicon import is_common_word, name_odds
from classifier.privacy.outgoing import Gate
from classifier.privacy.spelling import Speller
from classifier.privacy.wording import Wording
from classifier.question import Corrections, Exclusion, ExclusionReason, HeldBack, Patient, Term
from classifier.shorthand import spelt_out
from classifier.text import find_pmids, readable
from classifier.words import cue_before
from medtext.concept import Span
from medtext.words import WORD, fold, words

if TYPE_CHECKING:
    from medtext.toolkit import Toolkit

TREATMENT_SLOTS = ("intervention", "comparison")
WISHES = (ExclusionReason.UNWANTED, ExclusionReason.MENTIONED)


class Enquiry:
    def __init__(self, text: str, toolkit: "Toolkit", corrections: Corrections) -> None:
        self._toolkit, self.corrections = toolkit, corrections
        self._typed = readable(text)
        self.pmids = find_pmids(self._typed)
        self.language = detect_language(self._typed)
        self._gloss = (
            spelt_out(self._typed, toolkit.vocabulary)
            if self.language == "en"
            else to_english(self._typed, self.language, toolkit)
        )
        self.speller = Speller(toolkit.vocabulary)
        self.parse = parse(self._gloss.text, toolkit, corrections, self.speller, self._gloss.untranslated)
        self.passage = self.parse.passage
        self.emergency = find_emergency(self.passage.text, self.passage.mentions)
        self._edits: list[Parse] = []

    @cached_property
    def decomposition(self) -> Decomposition:
        central = focus.find_focus(self.passage, self.parse.identifiers, focus.shipped_head())
        return decompose(self.passage, central, sentences.shipped_head())

    def read_edit(self, typed: str) -> Parse:
        """Reads a slot's new words. What is a name or an address in the question is one here too."""
        text, english = spelt_out(readable(typed), self._toolkit.vocabulary).text, self.passage.text
        private = {fold(word.of(one.of(english))) for one in self.parse.identifiers for word in words(one.of(english))}
        edit = parse(text, self._toolkit, self.corrections, self.speller)
        named = [
            unit for unit in edit.units if _is_private(unit.term.text, private, is_concept=bool(unit.term.concept_id))
        ]
        named_again = [word for word in words(text) if fold(word.of(text)) in private]
        plain = [word for word in named_again if not any(map(word.overlaps, edit.units))]
        hidden = (Identifier(span.start, span.end, "name") for span in (*named, *plain))
        self._edits.append(edit)
        return replace(edit, identifiers=(*edit.identifiers, *hidden))

    def in_source(self, found: Found) -> Found:
        span = self._gloss.source_span(found)
        return replace(found, start=span.start, end=span.end)

    def as_typed(self, pieces: Sequence[Piece]) -> str:
        """The pieces of a question, in the asker's own words."""
        parts = [piece if isinstance(piece, str) else self._source_words(piece) for piece in pieces]
        return tidy("".join(" – " if part in JOINTS and self.language != "en" else part for part in parts))

    def nameless(self, pieces: Sequence[Piece]) -> Passage:
        """The question without its names, dates and numbers, which would only confuse the models that read it."""
        text, cuts = self.passage.text, []
        for one in self.parse.identifiers:
            if one.reason != "unknown":
                label = cue_before("identifier_label", text, one.start)
                cuts.append(Span(label.start() if label else one.start, one.end))
        return self.passage.joined([part for piece in pieces for part in without(piece, cuts)])

    def patient(self) -> Patient:
        text = self.passage.text
        age, nameless = patient_age(text), list(text)
        for name in self.parse.identifiers:
            if cue_before("title", text, name.start):  # Mr Child is no child
                nameless[name.start : name.end] = "x" * (name.end - name.start)
        return Patient(age, patient_sex(text), find_qualifiers("".join(nameless), age), self._exclusions())

    def _exclusions(self) -> tuple[Exclusion, ...]:
        """To type a drug into a slot is to ask about it. That undoes no allergy, contraindication or failure."""
        typed = (edits.get(slot, "") for edits in self.corrections.slots.values() for slot in TREATMENT_SLOTS)
        asked = {one.id for text in filter(None, typed) for one in self._toolkit.find_concepts(text)}
        return tuple(
            one for one in self.parse.exclusions if not (one.reason in WISHES and one.term.concept_id in asked)
        )

    def with_context(self, patient: Patient, asked_about: Sequence[Term]) -> Patient:
        """Adds the patient's other conditions, and the drugs that the patient takes."""
        others = [one for one in conditions_had(self.passage) if not any(one.text in term.text for term in asked_about)]
        conditions = distinct(others, unless=asked_about)
        return replace(patient, conditions=conditions, drugs=distinct(drugs_taken(self.passage)))

    def gate(self) -> Gate:
        units = [unit for parsed in (self.parse, *self._edits) for unit in parsed.units if unit.role is Role.UNKNOWN]
        withheld = {fold(word) for unit in units for word in WORD.findall(unit.term.text)}
        return Gate(self._toolkit.vocabulary, withheld, confirmed_words(self.corrections), self._capitalised)

    @cached_property
    def _capitalised(self) -> set[str]:
        return {fold(word.text) for word in Wording(self.passage.text, ()).words if word.is_capital}

    def may_name_a_thing(self, word: str) -> bool:
        """A plain word that is withheld in case it is a name counts for no more than other plain words."""
        return not (word.islower() and is_common_word(word)) or self._toolkit.vocabulary.lookup(word) is not None

    def held_back(self, unknown: Iterable[str]) -> tuple[HeldBack, ...]:
        """`unknown` are the held-back words and terms of the questions' subjects."""
        found: dict[str, HeldBack] = {}
        parsed = (one for parsed in (self.parse, *self._edits) for one in self._held_back(parsed))
        for one in (*parsed, *(HeldBack(text, "unknown") for text in unknown)):
            found.setdefault(one.text.lower(), one)
        return _one_for_each_term(list(found.values()))

    def _held_back(self, parsed: Parse) -> Iterator[HeldBack]:
        for identifier in parsed.identifiers:
            typed = self.as_typed([identifier]) if parsed is self.parse else identifier.of(parsed.passage.text)
            if not any(number in self.pmids for number in re.findall(r"\d+", typed)):
                yield HeldBack(typed.removesuffix("'s"), identifier.reason)
        for phrase in parsed.passage.phrases:
            if phrase.role is Role.UNKNOWN and not self._goes_unmissed(phrase.term.text):
                near = self.speller.offer(phrase.term.text)
                yield HeldBack(phrase.term.text, "unknown", long_forms(phrase.term.text) or ((near,) if near else ()))

    def _goes_unmissed(self, word: str) -> bool:
        """A plain word, withheld in case it is a name, is worth a notice only if the question needs it."""
        return is_common_word(word) and (name_odds(word) or -1) < 0

    def _source_words(self, piece: Span) -> str:
        english = piece.of(self.passage.text)
        if self.language == "en" or not english.strip():
            return english
        return " " * english.startswith(" ") + self.in_source(piece).of(self._typed) + " " * english.endswith(" ")


def tidy(question: str) -> str:
    return " ".join(question.split()).strip('" ') if question.count('"') % 2 else " ".join(question.split())


def _one_for_each_term(held: Sequence[HeldBack]) -> tuple[HeldBack, ...]:
    """A term is confirmed whole, unless one of its words may need another spelling first."""
    doubtful = [one for one in held if one.reason == "unknown"]
    inside = [(word, term) for term in doubtful for word in doubtful if word != term and term.has(word.text)]
    needless = {term if word.suggestions else word for word, term in inside}
    return tuple(one for one in held if one not in needless)


def _is_private(term: str, private: set[str], *, is_concept: bool) -> bool:
    """ "Wilson disease" may be typed for Mrs Wilson; "Wilson" may not."""
    found = [fold(word.of(term)) in private for word in words(term)]
    return all(found) if is_concept else any(found)
