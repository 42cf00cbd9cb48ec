"""The candidates for one question, and where each names the question's terms."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache

import numpy as np

from classifier.compounds import spellings
from classifier.question import Term
from evidence.rank.need import Need
from evidence.rank.texts import Numbers, Places, Texts, Word, word_of, word_set
from evidence.reading import Study
from medtext.concept import Kind, Mention
from medtext.encoder import DIMENSIONS
from medtext.vocabulary import Vocabulary
from retrieval.facets import Facet, content_words

Signals = dict[str, Numbers]  # one number for each candidate
# The columns of a count. The finding is part of the abstract; a major heading counts twice.
TITLE, ABSTRACT, FINDING, HEADING = range(4)
NEIGHBOURS = 5
NEARNESS = 0.06  # a neighbour's say falls by e for each step of this much in cosine


class Pool:
    """Studies are held in PMID order, so that no result depends on the order in which they came."""

    def __init__(self, need: Need, studies: Iterable[Study]) -> None:
        self.need = need
        self.studies = sorted(studies, key=lambda study: -int(study.citation.pmid))
        self.texts = Texts([_fields(study) for study in self.studies], width=4)
        self.headings = [
            {heading.id or _id_of(heading.name, need.vocabulary): heading for heading in study.citation.headings}
            for study in self.studies
        ]
        self._concept_counts = self._count_concepts()
        self.term_counts = {term: self._count_term(term) for term in need.kinds}

    def __len__(self) -> int:
        return len(self.studies)

    def each(self, values: Iterable[float]) -> Numbers:
        return np.fromiter(values, np.float64, len(self))

    def word_counts(self, word: Word) -> Numbers:
        return self.texts.count(self.texts.places(word))

    def facet_counts(self, facet: Facet) -> Numbers:
        counts: Numbers = sum((self.term_counts[term] for term in facet.terms), np.zeros((len(self), 4)))
        if facet.group:
            counts[:, HEADING] += self.each(facet.group in study.reading.groups for study in self.studies)
        return counts

    @cached_property
    def vectors(self) -> Numbers:
        return unit_vectors(self.studies)

    @cached_property
    def likeness(self) -> Numbers:
        """The cosine of each pair of studies, with 0 for a study and itself."""
        cosines: Numbers = np.round(self.vectors @ self.vectors.T, 9)
        np.fill_diagonal(cosines, 0)
        return cosines

    @cached_property
    def nearest(self) -> Places:
        """Each study's few closest. Sorting whole rows would be most of the work for a long list."""
        left, rows, found = self.likeness.copy(), np.arange(len(self)), []
        for _ in range(min(NEIGHBOURS, len(self))):
            found.append(left.argmax(axis=1))
            left[rows, found[-1]] = -np.inf
        return np.column_stack(found)

    @cached_property
    def say(self) -> Numbers:
        """How much each other study counts as a study's company. Each row sums to 1."""
        weights = np.exp(self.likeness / NEARNESS)
        shares: Numbers = weights / weights.sum(axis=1, keepdims=True)
        return shares

    @cached_property
    def closeness(self) -> Numbers:
        """To the question as typed or in MeSH's words, whichever is closer."""
        cosines: Numbers = (self.need.vectors[:2].astype(np.float64) @ self.vectors.T).max(axis=0)
        return cosines

    @cached_property
    def title_concepts(self) -> list[list[Mention]]:
        found = []
        for study in self.studies:
            end, mentions = len(study.citation.title), study.reading.concepts
            found.append([mention for mention in mentions[:12] if mention.end <= end])
        return found

    def _count_concepts(self) -> dict[Term, Numbers]:
        counts = {term: np.zeros((len(self), 4)) for term in self.need.kinds}
        asked = self.need.concepts

        @cache
        def tables_of(concept_id: str) -> list[Numbers]:
            return [counts[term] for term, kinds in self.need.kinds.items() if concept_id in kinds]

        for row, study in enumerate(self.studies):
            reading, title_end = study.reading, len(study.citation.title)
            starts = defaultdict(list)
            for mention in [one for one in reading.concepts if one.id in asked and not one.negated]:
                starts[mention.id].append(mention.start if mention.end > title_end else -1)
            finding = [reading.sentences[place] for place in reading.finding]
            for concept_id, places in starts.items():
                in_title = places.count(-1)
                in_finding = len([at for sentence in finding for at in places if sentence.start <= at < sentence.end])
                for table in tables_of(concept_id):
                    table[row] += (in_title, len(places) - in_title, in_finding, 0)
            for concept_id in asked.intersection(self.headings[row]):
                for table in tables_of(concept_id):
                    table[row, HEADING] = max(table[row, HEADING], 1 + self.headings[row][concept_id].major)
        return counts

    def _count_term(self, term: Term) -> Numbers:
        by_concept, words = self._concept_counts[term], term_words(term)
        if not words:
            return by_concept
        spelt = [term_words(Term(text)) or words for text in spellings(term)]
        by_words: Numbers = np.max([self.texts.count(self.texts.together(one, len(one) + 1)) for one in spelt], axis=0)
        if term.concept_id:
            for row in np.flatnonzero(by_words.any(axis=1) & ~by_concept.any(axis=1)):
                by_words[row] *= not self._only_names_others(self.studies[row], term, words, by_words[row])
        return np.maximum(by_concept, by_words)

    def _only_names_others(self, study: Study, term: Term, words: Sequence[Word], counts: Numbers) -> bool:
        """Whether the term's words occur only negated, or inside another disease: "portal hypertension"."""
        text, kinds = study.citation.text, self.need.kinds[term]
        others = sum(
            mention.id in kinds
            or (term.kind is mention.kind is Kind.DISEASE and set(words) < word_set(mention.of(text)))
            for mention in study.reading.concepts
        )
        return bool(others >= counts[TITLE] + counts[ABSTRACT] > 0)


def unit_vectors(studies: Sequence[Study]) -> Numbers:
    """Unit rows; zeros for a record that is not read yet."""
    raw = b"".join(study.vector or bytes(DIMENSIONS) for study in studies)
    rows = np.frombuffer(raw, np.int8).reshape(-1, DIMENSIONS).astype(np.float64)
    unit: Numbers = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1)
    return unit


def term_words(term: Term) -> list[Word]:
    return [word for word in map(word_of, content_words(term.text)) if word.root]


@lru_cache(1 << 15)
def _id_of(name: str, vocabulary: Vocabulary) -> str:
    """Some exports give a heading's name alone."""
    concept = vocabulary.lookup(name)
    return concept.id if concept else ""


def _fields(study: Study) -> tuple[str, str, str, str]:
    citation, reading = study.citation, study.reading
    text = citation.text
    finding = " ".join([reading.sentences[place].of(text) for place in reading.finding])
    return citation.title, citation.abstract, finding, " 0 0 0 ".join(citation.keywords)
