"""One question in the forms that the rankers compare with a study."""

import re
from collections.abc import Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from classifier.question import Group, Patient, Question, SubQuestion, Term
from evidence.rank.lookalikes import lookalikes
from evidence.rank.rare_names import rare_names
from evidence.rank.texts import Word, word_of, word_set
from evidence.tried import as_a_next_step
from medtext.concept import Kind
from medtext.encoder import Vector
from medtext.toolkit import Toolkit
from medtext.vocabulary import Vocabulary
from medtext.words import is_stop_word, words
from retrieval.facets import content_words
from retrieval.plan import Plan, plan_search
from retrieval.templates import Template

MAX_KINDS = 2000
MAX_WORDS = 24

# The vectors are not wanted until the first search is back, and the encoder runs outside the interpreter's lock.
_meanwhile = ThreadPoolExecutor(2, "question-vectors")


@dataclass(frozen=True)
class Need:
    question: SubQuestion
    patient: Patient
    plan: Plan
    vocabulary: Vocabulary
    encoding: Future[Vector]
    kinds: dict[Term, frozenset[str]]  # each term's concept, and those that are a kind of it
    lookalikes: frozenset[str]
    topic_words: dict[Word, str]  # of the frame
    other_words: dict[Word, str]  # the rest of the question
    pairs: tuple[tuple[Word, Word], ...]  # neighbours in the question
    rare_names: tuple[Term, ...]  # see rare_names.py

    @property
    def vectors(self) -> Vector:
        """Of the question; of it in MeSH's words; of its terms alone; of what it asks beyond its problem."""
        return self.encoding.result()

    @cached_property
    def concepts(self) -> frozenset[str]:
        return frozenset().union(*self.kinds.values())

    @property
    def groups(self) -> frozenset[Group]:
        return frozenset(facet.group for facet in self.plan.facets if facet.group)


def need_of(question: SubQuestion, whole: Question, toolkit: Toolkit, templates: Mapping[str, Template]) -> Need:
    patient = whole.patient
    plan = plan_search(question, patient, templates)
    terms = [*(term for facet in plan.facets for term in facet.terms), *question.pico.modifiers]
    topic_words = {word_of(word): word for term in terms for word in content_words(term.text)}
    excluded = {word for exclusion in patient.exclusions for word in word_set(exclusion.term.text)}
    typed = [span.of(question.english) for span in words(question.english)]
    typed = [word for word in typed if not is_stop_word(word) and word_of(word) not in excluded][:MAX_WORDS]
    typed = [word for word in typed if word_of(word).root]
    names = ", ".join(dict.fromkeys(term.name or term.text for term in terms))
    subject = {word for facet in plan.facets[:1] for term in facet.terms for word in word_set(term.text)}
    beyond = " ".join(word for word in typed if word_of(word) not in subject)
    asked = question.english
    texts = (asked, _in_headings(as_a_next_step(question, plan.tried) or asked, terms), names or asked, beyond or asked)
    encoding = _meanwhile.submit(lambda: np.array(list(map(cache(toolkit.encoder.encode), texts))))
    rare = rare_names(question, whole, plan, toolkit.vocabulary)
    unmeant = lookalikes((*terms, *rare), toolkit.vocabulary)
    return Need(
        question=question,
        patient=patient,
        plan=plan,
        vocabulary=toolkit.vocabulary,
        encoding=encoding,
        kinds={term: _kinds(term, toolkit.vocabulary) - unmeant for term in (*terms, *rare)},
        lookalikes=unmeant,
        rare_names=rare,
        topic_words={word: text for word, text in topic_words.items() if word.root},
        other_words={word_of(word): word for word in typed if word_of(word) not in topic_words},
        pairs=tuple(dict.fromkeys(zip(map(word_of, typed), map(word_of, typed[1:]), strict=False))),
    )


def _in_headings(text: str, terms: Iterable[Term]) -> str:
    """The encoder does not know that "Actos" is pioglitazone, or "bedwetting" enuresis, or a site's own words."""
    for term in dict.fromkeys(terms):
        typed, named = word_set(term.text), word_set(term.name)
        if term.concept_id and not (typed <= named or named <= typed or _may_be_a_subtype(term)):
            heading = " ".join(reversed(term.name.split(", ")))
            text = heading.join(re.split(rf"\b{re.escape(term.text)}\b", text))
    return text


def _kinds(term: Term, vocabulary: Vocabulary) -> frozenset[str]:
    if not term.concept_id:
        return frozenset()
    if _may_be_a_subtype(term):
        return frozenset({term.concept_id})
    kinds = (*vocabulary.equivalents(term.concept_id), *vocabulary.narrower(term.concept_id, MAX_KINDS))
    return frozenset({term.concept_id, *kinds})


def _may_be_a_subtype(term: Term) -> bool:
    """MeSH files "rebound headache" under Headache Disorders, Secondary, whose other kinds are different diseases."""
    typed, named = word_set(term.text), word_set(term.name)
    return term.kind is Kind.DISEASE and bool(typed & named and typed - named)
