"""Candidates from PubMed, in four searches at most. Their counts decide whether to narrow or loosen."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from classifier.question import Term
from evidence.findings import Search
from evidence.rank.texts import word_of
from evidence.search.haul import Haul
from medtext.concept import Kind
from medtext.message import Message
from medtext.vocabulary import Vocabulary
from retrieval.facets import Facet, content_words, pubmed_query
from retrieval.filters import named_filter
from retrieval.plan import Plan
from retrieval.pubmed import PubMed, PubMedUnavailable
from retrieval.pubmed_syntax import render
from retrieval.query import AllOf, AnyOf, Query, Topic, Words, Years

MAX_SEARCHES = 4  # the fifth request fetches
MAX_RECORDS = 150
DEPTH = 80
SIDE_DEPTH = 30  # for reviews, and for recent work
ENOUGH = 30
FEW = 15
FEW_REVIEWS = 2  # with fewer, the problem and the drug are seldom studied together, whatever the qualifiers
TOO_MANY = 400
NAMING_KINDS = (Kind.DISEASE, Kind.DRUG, Kind.PROCEDURE)
TELLING = 4  # a word's rarity: it is in fewer than 2% of abstracts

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
    # So far every hit is in hand, the newest among them. The filter goes first, then the qualifiers.
    while ladder and not haul.failed and (left := MAX_SEARCHES - len(haul.searches)):
        if ladder[0].facets != plan.facets and (count >= ENOUGH or (left == 1 and reviews < FEW_REVIEWS)):
            break
        rung = ladder[0] if left > 1 else ladder[-1]
        ladder = ladder[ladder.index(rung) + 1 :]
        # A search that is bound to overflow needs another for the newest. With none left, reviews stand for the older.
        is_large = left == 1 and reviews > SIDE_DEPTH
        [count] = _run(pubmed, haul, [recent_work(rung.facets) if is_large else (rung.step, term(rung.facets), DEPTH)])
        if count > DEPTH and left > 1:
            _run(pubmed, haul, [recent_work(rung.facets)])
    if count < FEW and not haul.failed and len(haul.searches) < MAX_SEARCHES:
        either = AnyOf(tuple(_widened(facet, vocabulary) for facet in plan.essentials))
        _run(pubmed, haul, [(Message("The problem or the treatment alone, and more broadly"), term((), either), DEPTH)])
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


def _widened(facet: Facet, vocabulary: Vocabulary) -> Query:
    """Also its rarest words in any order, and its parent heading, under which MeSH filed it before it had its own."""
    parts = [pubmed_query(facet, vocabulary)]
    for term in facet.terms:
        words = sorted(content_words(term.text), key=lambda word: -word_of(word).rarity)
        if len(words) > 1:
            head = vocabulary.lookup(words[0])
            names_it = head and head.kind in NAMING_KINDS and word_of(words[0]).rarity >= TELLING
            parts.append(AllOf(tuple(map(Words, words[: 1 if names_it else 2]))))
        if term.kind is Kind.DISEASE:
            parents = filter(None, map(vocabulary.concept, vocabulary.parents(term.concept_id or "")))
            parts += [Topic(parent.id, parent.name) for parent in parents if _shares_a_word(parent.name, term.name)]
    return AnyOf(tuple(parts))


def _shares_a_word(name: str, other: str) -> bool:
    """A telling one, as "Tuberculosis" does with "Latent Tuberculosis"."""
    shared = set(map(word_of, content_words(name))) & set(map(word_of, content_words(other)))
    return any(word.rarity >= TELLING for word in shared)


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
