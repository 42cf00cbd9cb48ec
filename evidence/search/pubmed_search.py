"""Candidates from PubMed, in four searches at most. Their counts decide whether to narrow or loosen."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from classifier.question import Term
from evidence.findings import Search
from evidence.search.haul import Haul
from medtext.message import Message
from medtext.vocabulary import Vocabulary
from retrieval.facets import Facet, content_words, pubmed_query
from retrieval.filters import named_filter
from retrieval.plan import Plan, Rung
from retrieval.pubmed import PubMed, PubMedUnavailable
from retrieval.pubmed_syntax import render
from retrieval.query import AllOf, Query, Years

MAX_SEARCHES = 4  # the fifth request fetches
MAX_RECORDS = 150
DEPTH = 80
SIDE_DEPTH = 30  # for reviews, and for recent work
ENOUGH = 30
TOO_MANY = 400

Request = tuple[Message, str, int]  # the step, the query, and how many PMIDs


def search_as_written(pubmed: PubMed, query: str) -> Haul:
    haul = Haul()
    _run(pubmed, haul, [(Message("Your own query"), query, MAX_RECORDS)])
    return haul


def search_pubmed(
    pubmed: PubMed, vocabulary: Vocabulary, plan: Plan, *, limits: tuple[Query, ...], recent: Years
) -> Haul:
    """Every query requires the problem or the drug, and holds only the frame's terms."""
    haul = Haul()
    if not plan.essentials:
        return haul

    def term(facets: Sequence[Facet], *more: Query) -> str:
        return render(AllOf((*(pubmed_query(facet, vocabulary) for facet in facets), *more, *limits)))

    def recent_work(facets: Sequence[Facet], *more: Query) -> Request:
        return Message("The last five years"), term(facets, *more, recent), SIDE_DEPTH

    ladder = plan.ladder()
    first = Message("All the terms, filtered by kind of study") if plan.filters else ladder.pop(0).step
    opening = [
        (first, term(plan.facets, *plan.task_filter()), DEPTH),
        (Message("Reviews and guidelines"), term(plan.essentials, named_filter("reviews")), SIDE_DEPTH),
    ]
    count, reviews = _run(pubmed, haul, opening)
    if count > DEPTH and not haul.failed:
        requests = [recent_work(plan.facets, *plan.task_filter())]
        if count > TOO_MANY:
            subject = pubmed_query(plan.facets[0], vocabulary, plan.template.subheadings)
            others = (pubmed_query(facet, vocabulary) for facet in plan.facets[1:])
            narrow = term((), subject, *others, *plan.task_filter(narrow=True))
            requests.append((Message("Narrowed to the closest and strongest"), narrow, DEPTH))
        _run(pubmed, haul, requests)
        return haul
    # From here on every hit so far is in hand, the newest among them.
    while ladder and not haul.failed and (left := MAX_SEARCHES - len(haul.searches)):
        if count >= ENOUGH and ladder[0].facets != plan.facets:
            break
        rung = _next_rung(ladder, plan, is_last=left == 1, reviews=reviews)
        ladder = ladder[ladder.index(rung) + 1 :]
        request = rung.step, term(rung.facets), DEPTH
        if left == 1 and reviews > SIDE_DEPTH and rung.facets == plan.essentials:
            # It would overflow, with no search left for the newest. The reviews speak for the older work.
            request = recent_work(rung.facets)
        [count] = _run(pubmed, haul, [request])
        if count > DEPTH and left > 1:
            _run(pubmed, haul, [recent_work(rung.facets)])
    return haul


def unknown_to_pubmed(plan: Plan, haul: Haul) -> tuple[str, ...]:
    """The terms that PubMed dropped before it searched the rest. A synonym that it lacks is no loss."""
    dropped = {" ".join(content_words(phrase.partition("[")[0])).lower() for phrase in haul.not_found}

    def is_dropped(term: Term) -> bool:
        words = [word.lower() for word in content_words(term.text)]
        if term.concept_id:
            return dropped >= {" ".join(words), " ".join(content_words(term.name)).lower()}
        return not dropped.isdisjoint([" ".join(words), *words])

    return tuple(term.text for facet in plan.facets for term in facet.terms if is_dropped(term))


def _next_rung(ladder: list[Rung], plan: Plan, *, is_last: bool, reviews: int) -> Rung:
    """The last search skips rungs: to the problem with the drug if those have been reviewed together, else further."""
    if not is_last:
        return ladder[0]
    return next((rung for rung in ladder if rung.facets == plan.essentials and reviews > 1), ladder[-1])


def _run(pubmed: PubMed, haul: Haul, requests: list[Request]) -> list[int]:
    """Search side by side, and give the counts."""
    counts = []
    with ThreadPoolExecutor(len(requests)) as threads:
        futures = [threads.submit(pubmed.search, query, limit=limit) for _, query, limit in requests]
    for (step, query, _), future in zip(requests, futures, strict=True):
        try:
            result = future.result()
        except PubMedUnavailable:
            haul.failed = True
            haul.searches.append(Search("pubmed", query, None, step))
            counts.append(0)
        else:
            haul.pages.append(tuple(result.pmids))
            haul.not_found.update(result.not_found)
            haul.searches.append(Search("pubmed", query, result.count, step))
            counts.append(result.count)
    return counts
