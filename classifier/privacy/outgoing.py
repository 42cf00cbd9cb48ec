"""The last word on what leaves the site. It judges each word by what it is, and guesses nothing from the sentence.

A word that anybody is known to be called goes out only inside a MeSH term or a pair that medical authors use, as a
concept that the question is about, or if it is far oftener a clinical word than a name. Otherwise it stays in the
frame, for the library and the ranking alone. A term goes whole, as its heading, or not at all: what is left of
"dawn phenomenon" names nothing.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from classifier.privacy.lexicon import (
    in_literature,
    is_a_collocation,
    is_a_namesake,
    is_common_word,
    is_descriptor,
    is_given_name,
    is_listed_name,
    is_seldom_a_name,
)
from classifier.question import SLOTS, SUBJECT_SLOTS, Frame, Patient, Term
from classifier.words import cue, word_list
from medtext.concept import Kind
from medtext.lexicon import headings, senses, term_key
from medtext.vocabulary import Vocabulary
from medtext.words import WORD, fold, is_stop_word

NO_SUBJECT = (Kind.OTHER, Kind.PLACE)
OF_MEDICINE = (Kind.DISEASE, Kind.SYMPTOM, Kind.TEST, Kind.PROCEDURE)
CHEMICALS = (Kind.DRUG, Kind.SUBSTANCE)


def missed_words(frame: Frame) -> Iterator[str]:
    """The subjects, and their details, that PubMed is searched without."""
    for term in frame.subjects:
        parts = term.narrowed_by if term.outgoing else (term,)
        yield from (one.text for one in parts if not one.outgoing)


@dataclass(frozen=True)
class Gate:
    """All of the words are folded."""

    vocabulary: Vocabulary
    withheld: Collection[str]  # unknown, or standing where a person might
    confirmed: Collection[str]  # these always pass
    capitalised: Collection[str]  # inside a sentence

    def cleared(self, frame: Frame, patient: Patient) -> Frame:
        """With `Term.sent` set wherever a word must stay. A qualifier is searched as a filter, not by its words."""
        filters = {qualifier.term for qualifier in patient.qualifiers}

        def terms(slot: str) -> tuple[Term, ...]:
            return tuple(t if t in filters else self._cleared(t, slot in SUBJECT_SLOTS) for t in getattr(frame, slot))

        return replace(frame, **{slot: terms(slot) for slot in SLOTS})

    def _cleared(self, term: Term, is_subject: bool) -> Term:
        held = self._held(term, is_subject)
        narrowing = {word for detail in term.narrowed_by for word in _folded(detail.text)}
        is_needed = any(word in held or word in self.confirmed for word in narrowing)
        if is_needed and term.kind not in (*OF_MEDICINE, Kind.DRUG):  # no study of water answers for "lemon water"
            term = Term(term.text)
        passed = _folded(term.text) - held
        details = (one if _folded(one.text) <= passed else replace(one, sent="") for one in term.narrowed_by)
        term = replace(term, narrowed_by=tuple(details))
        if not held:
            return term
        stands_in = is_subject and term.concept_id and all(self._has_a_heading(term, one) for one in held - narrowing)
        return replace(term, sent=term.name if stands_in else "")

    def _held(self, term: Term, is_subject: bool) -> set[str]:
        words = WORD.findall(term.text)
        return {fold(word) for at, word in enumerate(words) if not self._passes(term, words, at, is_subject)}

    def _passes(self, term: Term, words: list[str], at: int, is_subject: bool) -> bool:
        word = words[at]
        if fold(word) in self.confirmed or self._is_in_a_term(words, at) or self._is_in_a_pair(words, at):
            return True
        if fold(word) in self.withheld:
            return False
        if not is_a_namesake(word) or (len(words) > 1 and is_stop_word(word)):
            return True
        if word.lower().endswith("'s"):
            return False
        if not is_listed_name(word) and _is_listed_as_clinical(word):
            return True
        is_a_subjects_word = is_subject and fold(word) not in self.capitalised and _is_mostly_a_word(term, words, at)
        return is_a_subjects_word or self._names_a_concept(word, is_subject, is_alone=len(words) == 1)

    def _is_in_a_term(self, words: list[str], at: int) -> bool:
        runs = (words[start:end] for start in range(at + 1) for end in range(max(at + 1, start + 2), len(words) + 1))
        return any(self.vocabulary.lookup(" ".join(run)) for run in runs)

    def _is_in_a_pair(self, words: list[str], at: int) -> bool:
        if cue("named_thing").fullmatch("".join(words[at + 1 : at + 2])) and self._is_an_eponym(words[at]):
            return True
        before, after = words[:at][-1:], words[at + 1 :]
        nouns = (*after[:1], *after[-1:])  # "sharp chest pain" is a sharp pain
        pairs = (*((left, words[at]) for left in before), *((words[at], noun) for noun in nouns))
        return any(is_a_collocation(*pair) for pair in pairs)

    def _is_an_eponym(self, word: str) -> bool:
        return fold(word) in word_list("eponyms") or self.vocabulary.disease_named_after(word) is not None

    def _names_a_concept(self, word: str, is_subject: bool, is_alone: bool) -> bool:
        """ "Rash" and "ginger" when they are asked about. "Pain" and "knee" anywhere: hardly anyone is called so."""
        concept = self.vocabulary.lookup(word)
        if concept is None or not (in_literature(word) or fold(word) == fold(concept.name)):
            return False
        if not self._is_a_usual_name(word, concept.name, concept.kind):
            return False
        return not is_listed_name(word) or (is_subject and not (is_alone and concept.kind is Kind.ANATOMY))

    def _has_a_heading(self, term: Term, word: str) -> bool:
        """One that can go in its place, as for "Tia" and "Allegra"."""
        is_the_heading = word in _folded(term.name) and term.kind is not Kind.DISEASE
        return not is_the_heading and self._is_a_usual_name(word, term.name, term.kind)

    def _is_a_usual_name(self, word: str, heading: str, kind: Kind) -> bool:
        """Nobody means a bone cement by "Sol", or a missing limb by "Amelia", though MeSH has both."""
        if kind in NO_SUBJECT:
            return False
        is_curated = any(term_key(form) in headings() or form in senses() for form in (fold(word), fold(word).upper()))
        if fold(word) in word_list("clinical") or (is_curated and kind in (*OF_MEDICINE, *CHEMICALS)):
            return True
        if is_given_name(word):
            is_a_synonym = kind in (*CHEMICALS, Kind.POPULATION) and fold(word) not in _folded(heading)
            return in_literature(word) and not is_a_synonym
        return is_common_word(word) or kind in OF_MEDICINE


def _is_mostly_a_word(term: Term, words: list[str], at: int) -> bool:
    """ "Eye", "jaw mass" and "green discharge". A note may open with a name, as in "green pneumonia"."""
    word = words[at]
    if len(words) == 1:
        return is_seldom_a_name(word) and fold(word) in word_list("clinical")
    if at == 0 and term.concept_id and term.kind in (Kind.DISEASE, Kind.SYMPTOM, Kind.DRUG) and is_listed_name(word):
        return False
    return is_seldom_a_name(word) or _is_listed_as_clinical(word)


def _is_listed_as_clinical(word: str) -> bool:
    return is_descriptor(word) or fold(word) in word_list("clinical")


def _folded(text: str) -> set[str]:
    return set(map(fold, WORD.findall(text)))
