"""Candidates from PubMed, in four searches at most. Their counts decide whether to narrow or loosen."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from classifier.question import Term
from evidence.findings import Search
from evidence.rank.texts import word_of, word_set
from evidence.search.haul import AFTER_A_FAILURE, Haul
from medtext.concept import Kind
from medtext.message import Message
from medtext.vocabulary import Vocabulary
from retrieval.facets import Facet, content_words, pubmed_query
from retrieval.filters import LATER_LINE, named_filter
from retrieval.plan import Plan, Rung
from retrieval.pubmed import PubMed, PubMedUnavailable
from retrieval.pubmed_syntax import render
from retrieval.query import AllOf, AnyOf, Query, Topic, Words, Years

MAX_RECORDS = 150
DEPTH = 80
SIDE_DEPTH = 30  # for reviews, and for recent work
ENOUGH = 30
FEW = 7
TOO_MANY = 400
NAMING_KINDS = (Kind.DISEASE, Kind.DRUG, Kind.PROCEDURE)
TELLING = 4  # a word's rarity: it is in fewer than 2% of abstracts

Request = tuple[Message, str, int]  # the step, the query, and how many PMIDs


def search_as_written(pubmed: PubMed, query: str) -> Haul:
    haul = Haul()
    _run(pubmed, haul, (Message("Your own query"), query, MAX_RECORDS))
    return haul


def search_pubmed(
    pubmed: PubMed, vocabulary: Vocabulary, plan: Plan, *, limits: tuple[Query, ...], recent: Years
) -> Haul:
    """Every query requires the problem or the drug, and holds only the frame's terms."""
    search = _PlannedSearch(pubmed, vocabulary, plan, limits, recent)
    if any(facet.outgoing.terms for facet in plan.essentials):
        search.begin()
    return search.haul


@dataclass
class _PlannedSearch:
    """A search whose hits all fit on its page settles every narrower one, such as those for reviews and recent work.

    Sparing them matters: NCBI allows three requests a second, so a fourth always waits.
    """

    pubmed: PubMed
    vocabulary: Vocabulary
    plan: Plan
    limits: tuple[Query, ...]
    recent: Years
    haul: Haul = field(default_factory=Haul)

    def begin(self) -> None:
        plan, ladder = self.plan, self.plan.ladder()
        first = Message("All the terms, filtered by kind of study") if plan.filters else ladder.pop(0).step
        count = self._run(self._request(first, plan.facets, *plan.task_filter()))
        if count <= DEPTH:
            # The filter always goes; the qualifiers only if hits are few.
            self._loosen(count, [rung for rung in ladder if count < ENOUGH or rung.facets == plan.facets])
        elif plan.tried:
            self._narrow_to_later_lines()
        elif any(term.outgoing for term in plan.modifiers):
            self._narrow_by_modifiers()
        else:
            narrowed = [self._strongest()] if count > TOO_MANY else []
            self._run(self._reviews(), self._recent_work(plan.facets, *plan.task_filter()), *narrowed)

    def _loosen(self, count: int, ladder: list[Rung]) -> None:
        plan, searched = self.plan, self.plan.facets
        if ladder:
            loosest = ladder.pop()
            searched, count = loosest.facets, self._run(self._request(loosest.step, loosest.facets))
        if count > DEPTH and ladder:
            # Studies that meet the qualifiers must not be lost in the crowd. That leaves one search for the rest.
            self.haul.pages[-1] = self.haul.pages[-1][:SIDE_DEPTH]
            either = AnyOf((named_filter("reviews"), AllOf((*plan.task_filter(narrow=True), self.recent))))
            rest = self._request(Message("Reviews, guidelines and the last five years"), plan.essentials, either)
            self._run(self._request(ladder[0].step, ladder[0].facets), rest)
        elif count > DEPTH:
            self._run(self._reviews(), self._recent_work(searched))
        elif searched != plan.essentials:
            self._run(self._reviews())
        elif count < FEW:
            widened = AnyOf(tuple(_widened(facet, self.vocabulary) for facet in plan.essentials))
            self._run(self._request(Message("The problem or the treatment alone, and more broadly"), (), widened))

    def _narrow_by_modifiers(self) -> None:
        """The best page on cystitis holds nothing on emphysematous cystitis."""
        plan, modified = self.plan, Facet("modifiers", self.plan.modifiers).outgoing
        step = Message("With “%(terms)s”", {"terms": "”, “".join(term.text for term in modified.terms)})
        kept = [modified] if self._run(self._request(step, (*plan.facets, modified))) > DEPTH else []
        self._run(self._reviews(*kept), self._recent_work((*plan.facets, *kept), *plan.task_filter()))

    def _narrow_to_later_lines(self) -> None:
        """The best page on a common illness holds little on what to give once a first treatment has failed."""
        plan = self.plan
        self.haul.pages[-1] = self.haul.pages[-1][:SIDE_DEPTH]
        later = self._request(AFTER_A_FAILURE, plan.facets, LATER_LINE, *plan.task_filter(narrow=True))
        self._run(later, self._reviews(), self._recent_work(plan.facets, LATER_LINE, *plan.task_filter()))

    def _strongest(self) -> Request:
        plan = self.plan
        subject = pubmed_query(plan.facets[0], self.vocabulary, plan.template.subheadings)
        others = (pubmed_query(facet, self.vocabulary) for facet in plan.facets[1:])
        step = Message("Narrowed to the closest and strongest")
        return self._request(step, (), subject, *others, *plan.task_filter(narrow=True))

    def _reviews(self, *also: Facet) -> Request:
        facets = (*self.plan.essentials, *also)
        return self._request(Message("Reviews and guidelines"), facets, named_filter("reviews"), depth=SIDE_DEPTH)

    def _recent_work(self, facets: Sequence[Facet], *more: Query) -> Request:
        return self._request(Message("The last five years"), facets, *more, self.recent, depth=SIDE_DEPTH)

    def _request(self, step: Message, facets: Sequence[Facet], *more: Query, depth: int = DEPTH) -> Request:
        named = (pubmed_query(facet, self.vocabulary) for facet in facets)
        return step, render(AllOf((*named, *more, *self.limits))), depth

    def _run(self, *requests: Request) -> int:
        return _run(self.pubmed, self.haul, *requests)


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
    for term in facet.outgoing.terms:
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
    return any(word.rarity >= TELLING for word in word_set(name) & word_set(other))


def _run(pubmed: PubMed, haul: Haul, *requests: Request) -> int:
    """Search side by side, unless PubMed has failed already, and give the last count."""
    count = None
    if not haul.failed:
        with ThreadPoolExecutor(len(requests)) as threads:
            futures = [threads.submit(pubmed.search, query, limit=limit) for _, query, limit in requests]
        for (step, query, _), future in zip(requests, futures, strict=True):
            try:
                result = future.result()
            except PubMedUnavailable:
                haul.failed, count = True, None
            else:
                haul.pages.append(tuple(result.pmids))
                haul.not_found.update(result.not_found)
                count = result.count
            haul.searches.append(Search("pubmed", query, count, step))
    return count or 0
