"""Search, read, rank and compose: the one path behind the page, the API, the command line and the benchmarks."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from classifier.privacy.outgoing import missed_words
from classifier.question import Frame, Question, SubQuestion, Term
from evidence.answer import Answer
from evidence.compose import compose
from evidence.findings import Findings, Ranked
from evidence.library import Library
from evidence.policy import Policy
from evidence.rank import RANKERS
from evidence.rank.need import Need, need_of
from evidence.rank.ordering import closest, rank, skim
from evidence.rank.weights import Weights, shipped_fusion
from evidence.read import Reader
from evidence.reading import Study
from evidence.search.haul import Haul
from evidence.search.library_search import LibrarySearch
from evidence.search.options import Options, check_options, limits
from evidence.search.pubmed_search import MAX_RECORDS, search_as_written, search_pubmed, unknown_to_pubmed
from evidence.search.shelf import Shelf
from evidence.search.standing import is_chosen, set_aside, why_not_evidence
from medtext.errors import CurbsideError
from medtext.message import Message
from medtext.toolkit import Toolkit
from retrieval.citation import Citation
from retrieval.pubmed import PubMed, PubMedUnavailable
from retrieval.templates import Template, View, is_elsewhere

__all__ = ["Options", "Pipeline"]

LEADERS = 40  # how many of the most promising records are read before answering, unless more are to be listed

Progress = Callable[[Message], object]


@dataclass(frozen=True)
class Pipeline:
    toolkit: Toolkit
    reader: Reader
    library: Library
    pubmed: PubMed | None
    policy: Policy
    templates: Mapping[str, Template]
    fusion: Weights | None = None  # other weights than the shipped ones, for cross-validation

    def answer(self, question: Question, options: Options | None = None, progress: Progress | None = None) -> Answer:
        options = options or Options()
        return self._compose(question, self.find(question, options, progress), options)

    def rehearse(self, question: Question, citation: Citation) -> Answer:
        """Answer from this one record, touching no store. It loads all that an answer loads on first use."""
        part = question.questions[0]
        need = need_of(part, question, self.toolkit, self.templates)
        ranked = rank(need, [self.reader.read(citation)], Options().ranker, shipped_fusion())
        return self._compose(question, [Findings(part, ranked)], Options())

    def _compose(self, question: Question, findings: Sequence[Findings], options: Options) -> Answer:
        return compose(
            question,
            findings,
            toolkit=self.toolkit,
            templates=self.templates,
            policy=self.policy,
            limit=options.limit,
            this_year=options.this_year,
        )

    def find(self, question: Question, options: Options, progress: Progress | None = None) -> tuple[Findings, ...]:
        """The evidence for each question of the text."""
        check_options(options)
        if options.ranker not in RANKERS:
            raise CurbsideError(f"There is no ranker “{options.ranker}”. Choose from: {', '.join(RANKERS)}.")
        run = _Run(self, question, options, progress or (lambda _: None))
        return tuple(map(run.findings, question.questions))


class _Run:
    """One run of the pipeline over one text."""

    def __init__(self, pipeline: Pipeline, question: Question, options: Options, progress: Progress) -> None:
        self.pipeline, self.question, self.options, self.progress = pipeline, question, options, progress
        self.fusion = pipeline.fusion or shipped_fusion()
        self.limits = limits(options, pipeline.policy)
        self.shelf = Shelf(pipeline.library, pipeline.reader)
        self.searched: dict[tuple[str, Frame], Haul] = {}
        self.pubmed_is_down = False

    def findings(self, part: SubQuestion) -> Findings:
        pipeline, asked_for = self.pipeline, self.question.pmids
        is_directed = asked_for or self.options.pubmed_query
        if not is_directed and (part.needs_detail or is_elsewhere(part, pipeline.templates)):
            return Findings(part)
        need = need_of(part, self.question, pipeline.toolkit, pipeline.templates)
        remote = self._from_pubmed(need)
        search = LibrarySearch(pipeline.library, need, self.limits, self.options.limit)
        local = search.haul
        if self._wants_library(need, remote):
            search.by_frame(self.options.recent)
        seen = {*asked_for, *remote.pmids(), *local.pmids()}
        studies = self._read(need, seen, self.options.limit)
        if local.pages:
            search.by_example(closest(need, studies))
            studies += self._read(need, set(local.pmids()) - seen, self.options.limit - len(studies))
        ranked = rank(need, studies, self.options.ranker, self.fusion, asked_for)
        return Findings(
            question=replace(part, unknown=() if any(one.relevant for one in ranked) else self._unsearched(need)),
            ranked=ranked,
            searches=(*local.searches, *remote.searches),
            dropped=_dropped(ranked),
            not_found=unknown_to_pubmed(need.plan, remote),
            pubmed_failed=remote.failed,
            library_failed=local.failed,
            set_aside=tuple(filter(None, (set_aside(pmid, self.shelf.studies.get(pmid)) for pmid in asked_for))),
        )

    def _unsearched(self, need: Need) -> tuple[str, ...]:
        """Finding nothing proves nothing if PubMed was searched without these words. A label needs no search."""
        is_whole = self.options.source == "library" or need.plan.template.view is View.DOSE
        return need.question.unknown or (() if is_whole else tuple(missed_words(need.question.pico)))

    def _wants_library(self, need: Need, remote: Haul) -> bool:
        if self.question.pmids and not need.plan.essentials:
            return False
        if self.options.source == "auto" and self.options.pubmed_query:
            return remote.failed
        return self.options.source != "pubmed"

    def _from_pubmed(self, need: Need) -> Haul:
        """Questions with the same frame share their searches, and after a failure PubMed is not tried again."""
        pubmed, options = self.pipeline.pubmed, self.options
        if options.source == "library":
            return Haul()
        key = ("", Frame()) if options.pubmed_query else (need.plan.template.code, need.question.pico)
        if key in self.searched:
            return self.searched[key]
        if pubmed is None or self.pubmed_is_down:
            return Haul(failed=True)
        self.progress(Message("Searching PubMed"))
        if options.pubmed_query:
            haul = search_as_written(pubmed, options.pubmed_query)
        else:
            haul = search_pubmed(pubmed, need.vocabulary, need.plan, limits=self.limits, recent=options.recent)
        found = list(dict.fromkeys([*self.question.pmids, *haul.pmids()]))[:MAX_RECORDS]
        fresh = self.pipeline.library.fresh(found)  # an older copy may have been retracted since
        if lacking := [pmid for pmid in found if pmid not in fresh]:
            self.progress(Message("Fetching %(count)s records", {"count": len(lacking)}))
            try:
                self.shelf.add(pubmed.fetch(lacking))
            except PubMedUnavailable:
                haul.failed = True
        self.searched[key], self.pubmed_is_down = haul, haul.failed
        return haul

    def _read(self, need: Need, pmids: Collection[str], wanted: int) -> list[Study]:
        """The candidates that are evidence and meet the user's choices, once the leaders have been read."""
        shelf, asked_for = self.shelf, self.question.pmids
        shelf.take_from_library(pmids)
        # Those already read queue too, so that asking again reads no further and gives the same answer.
        held = shelf.citations(pmids) if shelf.unread.keys() & pmids else []
        held = [one for one in held if one.standing.is_evidence or one.pmid in asked_for]
        queue = sorted(skim(need, held), key=lambda one: one.pmid not in asked_for) if held else []
        batch = max(LEADERS if wanted > 0 else LEADERS // 3, wanted, len(asked_for))
        enough = wanted + self.options.limit // 10 + 2  # a few more, since reports of one trial will be grouped
        while True:
            if unread := [one for one in queue[:batch] if one.pmid in shelf.unread]:
                self.progress(Message("Reading the %(count)s most promising", {"count": len(unread)}))
                shelf.read(unread)
            queue, batch, studies = queue[batch:], LEADERS, self._usable(pmids)
            if not queue or len(studies) >= enough:
                return studies

    def _usable(self, pmids: Collection[str]) -> list[Study]:
        return [
            study
            for study in filter(None, map(self.shelf.studies.get, pmids))
            if not why_not_evidence(study)
            and (study.citation.pmid in self.question.pmids or is_chosen(study, self.options, self.pipeline.policy))
        ]


def _dropped(ranked: Collection[Ranked]) -> tuple[Term, ...]:
    missing = [one.missing for one in ranked if one.relevant]
    return tuple(term for term in missing[0] if all(term in terms for terms in missing)) if missing else ()
