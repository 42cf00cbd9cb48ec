"""Candidates from the library's index. Its scores choose them; the rankers order them."""

from collections.abc import Sequence

from evidence.findings import Search
from evidence.library import Library
from evidence.search.haul import Haul
from medtext.message import Message
from medtext.vocabulary import Vocabulary
from retrieval.facets import content_words, library_query
from retrieval.filters import named_filter
from retrieval.index import IndexUnavailable
from retrieval.plan import Plan
from retrieval.pubmed_syntax import render
from retrieval.query import AllOf, AnyOf, Preferring, Query, Words, Years

DEPTH = 80
SIDE_DEPTH = 12  # for reviews, and for recent work
ENOUGH = 20
LEADERS = 3  # a short list is filled with records whose words are like these ones' titles
RELATED = Message("Related records")


def search_library(
    library: Library,
    vocabulary: Vocabulary,
    plan: Plan,
    *,
    words: Sequence[str],
    limits: tuple[Query, ...],
    recent: Years,
    wanted: int,
) -> Haul:
    """`words` are the question's own. They steer the index and fill the list, but are never shown as a query."""
    haul = Haul()
    clauses = {facet: library_query(facet, vocabulary) for facet in plan.facets}
    own_words = tuple(map(Words, words))
    # Some candidates will turn out to be retracted, or another report of the same trial.
    depth = max(DEPTH, wanted + wanted // 4 + 5)

    def search(step: Message | None, *required: Query, limit: int = depth) -> int:
        query = Preferring(
            AllOf((*required, *limits)), (*own_words, *(c for c in clauses.values() if c not in required))
        )
        try:
            hits = library.search(query, limit)
        except IndexUnavailable:
            haul.failed = True
            haul.searches.append(Search("library", render(query.required) if step else "", None, step or RELATED))
            return 0
        haul.pages.append(hits.pmids)
        if step:
            haul.searches.append(Search("library", render(query.required), hits.count, step))
        return hits.count

    if plan.essentials:
        for rung in plan.ladder():
            required = [clauses[facet] for facet in rung.facets]
            count = search(rung.step, *required)
            if count > depth:
                search(Message("Reviews and guidelines"), *required, named_filter("reviews"), limit=SIDE_DEPTH)
                search(Message("The last five years"), *required, recent, limit=SIDE_DEPTH)
            if count >= ENOUGH or haul.failed:
                break
    # A frame can be wrong, and near misses are listed too.
    if (clauses or own_words) and not haul.failed:
        search(None, AnyOf((*clauses.values(), *own_words)))
    if 0 < len(haul.pmids()) < depth and not haul.failed:
        titles = [citation.title for _, citation in sorted(library.citations(haul.pmids()[:LEADERS]).items())]
        if alike := dict.fromkeys(word.lower() for title in titles for word in content_words(title)):
            search(None, AnyOf(tuple(map(Words, alike))))
    return haul
