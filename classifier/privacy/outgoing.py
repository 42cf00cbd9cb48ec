"""The last word on what leaves the site. It guesses nothing from the sentence, so no wording gets a name past it.

A word that anybody is known to be called goes out only inside a MeSH term or a pair that medical authors use, or as
a concept that the question is about. Otherwise it stays in the frame, for the library and the ranking alone.
"""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from classifier.compounds import is_prefix
from classifier.privacy.lexicon import (
    in_literature,
    is_a_collocation,
    is_a_namesake,
    is_descriptor,
    is_generic,
    is_listed_name,
)
from classifier.question import SLOTS, SUBJECT_SLOTS, Frame, Patient, Term
from classifier.words import cue, word_list
from medtext.concept import Kind
from medtext.vocabulary import Vocabulary
from medtext.words import WORD, fold, is_stop_word

NO_SUBJECT = (Kind.OTHER, Kind.PLACE)


def missed_words(frame: Frame) -> Iterator[str]:
    """Those whose loss makes PubMed's search wider than the question. A concept is found without its words."""
    for term in frame.subjects:
        if term.sent is not None and not (term.concept_id and term.sent):
            yield from (word for word in WORD.findall(term.text) if word not in term.sent and not is_stop_word(word))


class Gate:
    """`withheld` words never pass, and `confirmed` ones always do. Both are folded."""

    def __init__(self, vocabulary: Vocabulary, withheld: Collection[str], confirmed: Collection[str]) -> None:
        self._vocabulary, self._withheld, self._confirmed = vocabulary, withheld, confirmed

    def cleared(self, frame: Frame, patient: Patient) -> Frame:
        """With `Term.sent` set wherever a word must stay. A qualifier is searched as a filter, not by its words."""
        filters = {qualifier.term for qualifier in patient.qualifiers}

        def terms(slot: str) -> tuple[Term, ...]:
            return tuple(t if t in filters else self._cleared(t, slot in SUBJECT_SLOTS) for t in getattr(frame, slot))

        return replace(frame, **{slot: terms(slot) for slot in SLOTS})

    def _cleared(self, term: Term, is_subject: bool) -> Term:
        """A detail is sent whole or not at all."""
        typed, kept = WORD.findall(term.text), list(self._passing(term, is_subject))
        details = (
            one if set(WORD.findall(one.text)) <= set(kept) else replace(one, sent="") for one in term.narrowed_by
        )
        term = replace(term, narrowed_by=tuple(details))
        if kept == typed:
            return term
        if not term.concept_id:
            return replace(term, sent=" ".join(kept) if any(map(_is_worth_a_search, kept)) else "")
        # Its heading stands in for it, so "Tia" and "Allegra" are not needed.
        is_the_heading = fold(term.text) in map(fold, WORD.findall(term.name)) and term.kind is not Kind.DISEASE
        stands_in = is_subject and term.kind not in NO_SUBJECT and not is_the_heading
        return replace(term, sent=term.name if stands_in else "")

    def _passing(self, term: Term, is_subject: bool) -> Iterator[str]:
        words = WORD.findall(term.text)
        for at, word in enumerate(words):
            is_nobody = not is_a_namesake(word) or (len(words) > 1 and is_stop_word(word))
            is_clear = is_nobody or self._is_plainly_clinical(word, is_subject, is_alone=len(words) == 1)
            if (
                (is_clear and fold(word) not in self._withheld)
                or fold(word) in self._confirmed
                or self._is_in_a_term(words, at)
                or self._is_in_a_pair(words, at)
            ):
                yield word

    def _is_in_a_term(self, words: list[str], at: int) -> bool:
        runs = (words[start:end] for start in range(at + 1) for end in range(max(at + 1, start + 2), len(words) + 1))
        return any(self._vocabulary.lookup(" ".join(run)) for run in runs)

    def _is_in_a_pair(self, words: list[str], at: int) -> bool:
        if cue("named_thing").fullmatch("".join(words[at + 1 : at + 2])) and self._is_an_eponym(words[at]):
            return True
        return any(is_a_collocation(*words[left : left + 2]) for left in (at - 1, at) if 0 <= left < len(words) - 1)

    def _is_an_eponym(self, word: str) -> bool:
        return fold(word) in word_list("eponyms") or self._vocabulary.disease_named_after(word) is not None

    def _is_plainly_clinical(self, word: str, is_subject: bool, is_alone: bool) -> bool:
        """ "Rash" and "ginger" when they are asked about. "Pain" and "knee" anywhere: hardly anyone is called so."""
        if not is_listed_name(word) and (is_descriptor(word) or fold(word) in word_list("clinical")):
            return True
        concept = self._vocabulary.lookup(word)
        if (
            concept is None
            or concept.kind in NO_SUBJECT
            or not (in_literature(word) or fold(word) == fold(concept.name))
        ):
            return False
        return not is_listed_name(word) or (is_subject and not (is_alone and concept.kind is Kind.ANATOMY))


def _is_worth_a_search(word: str) -> bool:
    """Unlike the "anti" of "anti-HBc"."""
    return len(word) > 1 and not (is_stop_word(word) or is_generic(word) or is_descriptor(word) or is_prefix(word))
