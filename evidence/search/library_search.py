"""Candidates from the library's index. Its scores choose them; the rankers order them."""

from collections import Counter
from collections.abc import Sequence

from evidence.findings import Search
from evidence.library import Library
from evidence.rank.need import Need
from evidence.reading import Study
from evidence.search.haul import AFTER_A_FAILURE, Haul
from medtext.message import Message
from retrieval.facets import content_words, library_query
from retrieval.filters import LATER_LINE, named_filter
from retrieval.index import IndexUnavailable
from retrieval.pubmed_syntax import render
from retrieval.query import AllOf, AnyOf, Preferring, Query, Topic, Words, Years

DEPTH = 90
SIDE_DEPTH = 12  # for reviews, and for recent work
ENOUGH = 20
RELATED = Message("Related records")


class LibrarySearch:
    """The question's own words steer the index and fill the list, but are never shown as a query."""

    def __init__(self, library: Library, need: Need, limits: tuple[Query, ...], wanted: int) -> None:
        self._library, self._plan, self._limits = library, need.plan, limits
        self._clauses = {facet: library_query(facet, need.vocabulary) for facet in need.plan.facets}
        # A query that is shown can be run on PubMed, so it lacks the words that stay on the site.
        self._shown = {query: library_query(facet.outgoing, need.vocabulary) for facet, query in self._clauses.items()}
        self._anything = (*self._clauses.values(), *map(Words, (need.topic_words | need.other_words).values()))
        # Some candidates will turn out to be retracted, or another report of the same trial.
        self._depth = max(DEPTH, wanted + wanted // 4 + 5)
        self.haul = Haul()

    def by_frame(self, recent: Years) -> None:
        count = 0
        for rung in self._plan.ladder() if self._plan.essentials else ():
            required = [self._clauses[facet] for facet in rung.facets]
            count = self._search(rung.step, required, self._depth)
            if count > self._depth:
                self._search(Message("Reviews and guidelines"), [*required, named_filter("reviews")], SIDE_DEPTH)
                self._search(Message("The last five years"), [*required, recent], SIDE_DEPTH)
                if self._plan.tried:
                    self._search(AFTER_A_FAILURE, [*required, LATER_LINE], self._depth // 2)
            if count >= ENOUGH:
                break
        # A frame can be wrong, and near misses are listed too.
        if count < self._depth and self._anything:
            self._search(None, [AnyOf(self._anything)], self._depth * 3 // 4)

    def by_example(self, leaders: Sequence[Study]) -> None:
        """The words and concepts that the best hits share find papers that put the topic otherwise."""
        titles = Counter(word for one in leaders for word in set(content_words(one.citation.title.lower())))
        concepts = Counter(key for one in leaders for key in {(m.id, m.name) for m in one.reading.concepts})
        # A list that is still short is filled with whatever resembles any of them.
        fewest = 1 if len(self.haul.pmids()) < self._depth * 3 // 4 else 2
        words = (Words(word) for word in sorted(titles) if titles[word] >= fewest)
        topics = (Topic(*concept) for concept in sorted(concepts) if concepts[concept] > fewest)
        if leaders:
            self._search(None, [AnyOf((*self._anything, *words, *topics))], self._depth)

    def _search(self, step: Message | None, required: Sequence[Query], limit: int) -> int:
        if self.haul.failed:
            return 0
        preferred = tuple(clause for clause in self._anything if clause not in required) if step else ()
        query, count = AllOf((*required, *self._limits)), None
        try:
            hits = self._library.search(Preferring(query, preferred), limit)
            self.haul.pages.append(hits.pmids)
            count = hits.count
        except IndexUnavailable:
            self.haul.failed = True
        if step or self.haul.failed:
            shown = AllOf(tuple(self._shown.get(part, part) for part in query.parts))
            self.haul.searches.append(Search("library", render(shown) if step else "", count, step or RELATED))
        return count or 0
