"""One question with its evidence, and the sentences that may answer it."""

from functools import cached_property

from classifier.question import AnswerType, Task, Term
from evidence.compose import pertinence
from evidence.compose.cautions import Cautions, drugs_in, is_doubtful
from evidence.compose.cues import says
from evidence.compose.levels import sort_level
from evidence.compose.same_case import is_of_the_case
from evidence.compose.scoring import Scorer
from evidence.compose.sources import Source, Statement, Verdict
from evidence.findings import Findings
from evidence.reading import Design, Role
from medtext.concept import Kind, Mention
from retrieval.templates import View

STUDIES_QUOTED = 12  # relevant studies whose sentences are weighed
BROAD = 100  # narrower concepts
SURE_TASK = 0.6
PARTICULARS = frozenset({Kind.DISEASE, Kind.ORGANISM, Kind.TEST, Kind.DRUG, Kind.PROCEDURE, Kind.DEVICE})
SURVEYS = frozenset({Design.REVIEW, Design.BOOK, Design.GUIDELINE})

# A study's closeness in meaning to the question. Of 886 model-labelled sentences, a tenth helped below 0.4,
# about four in ten from there to 0.6, and two thirds above.
TOO_FAR, NEAR, DIRECT = 0.38, 0.5, 0.55
FARTHEST_BEHIND = 0.17  # the closest study


class Inquiry:
    def __init__(self, findings: Findings, view: View, cautions: Cautions) -> None:
        self.findings, self.view, self.cautions = findings, view, cautions
        self.question, self.frame, self.vocabulary = findings.question, findings.question.pico, cautions.vocabulary
        self.task = self.question.task
        self.asked = (*self.frame.intervention, *self.frame.comparison)
        self.is_yes_or_no = self.question.answer_type is AnswerType.BOOLEAN
        self.sources = [Source(ranked, position, self.vocabulary) for position, ranked in enumerate(findings.ranked)]
        self.named_records = [s for s in self.sources if s.citation.pmid in cautions.question.pmids]
        has_subject = bool(self.asked) or any(map(self._is_a_subject, (*self.frame.problem, *self.frame.outcome)))
        relevant = [source for source in self.sources if source.ranked.relevant and has_subject][:STUDIES_QUOTED]
        relevant = [source for source in relevant if is_of_the_case(source, self)]
        with_abstract = [source for source in relevant if source.citation.abstract]
        self._closest = max((source.ranked.closeness for source in with_abstract[:5]), default=0.0)
        least = min(max(TOO_FAR, self._closest - FARTHEST_BEHIND), DIRECT)
        self.relevant = self.named_records or [source for source in relevant if source.ranked.closeness >= least]
        self.score = Scorer(self)

    def _is_a_subject(self, term: Term) -> bool:
        """Not the patient's pregnancy, nor "this skin disease", which stands for a name that was not understood."""
        if any(term.concept_id == one.term.concept_id for one in self.cautions.question.patient.qualifiers):
            return term.kind is Kind.DISEASE
        is_pointed_at = f"this {term.text}".lower() in self.question.english.lower()
        return not (is_pointed_at and len(self.vocabulary.narrower(term.concept_id or "")) >= BROAD)

    @cached_property
    def _on_topic(self) -> list[Statement]:
        return [s for source in self.relevant for s in self._offered(source) if pertinence.speaks_to(s, self)]

    @cached_property
    def _fitting(self) -> list[Statement]:
        if self.named_records:
            return [statement for source in self.named_records for statement in source.summary]
        return [statement for statement in self._on_topic if pertinence.does_the_task(statement, self)]

    @cached_property
    def quotable(self) -> list[Statement]:
        """Sentences that speak to the question, best first; failing those, what a near study concluded."""
        if self._fitting:
            return self.best_first(self._fitting)
        is_task_sure = self.question.task_probabilities.get(self.task, 1.0) >= SURE_TASK
        near = [s for s in self._on_topic if not is_task_sure or s.source.ranked.closeness >= NEAR]
        concluded = (s for source in self.relevant[:2] if source.ranked.closeness >= NEAR for s in source.summary)
        standing_in = near or [statement for statement in concluded if pertinence.stands_in(statement, self)]
        return self.best_first([s for s in standing_in if not s.has_only_as_setting(self.asked)])

    @cached_property
    def is_indirect(self) -> bool:
        """The studies are on the topic, but may well not answer the question."""
        is_of_others = all(self.cautions.misses_the_patient(statement.source) for statement in self._fitting)
        return not self.named_records and (self._closest < DIRECT or is_of_others)

    @cached_property
    def answering(self) -> list[Statement]:
        """The studies' own findings that do what the question asks, best first."""
        return [statement for statement in self.quotable if statement.sentence.is_finding and self._fitting]

    def best_first(self, statements: list[Statement]) -> list[Statement]:
        return sorted(statements, key=lambda statement: -self.score(statement))

    def _offered(self, source: Source) -> list[Statement]:
        """Its summing up, the results that this view tabulates, and a review's general statements."""
        details = [s for s in source.findings if s not in source.summary and self._is_tabulated(s)]
        surveys = source.reading.design in SURVEYS and (self.view is View.OVERVIEW or not source.citation.sections)
        general = [s for s in source.statements if s.sentence.role is Role.BACKGROUND] if surveys else []
        return [*source.summary, *details, *(s for s in general if s.text.endswith(".") and not s.sentence.refers_back)]

    def _is_tabulated(self, statement: Statement) -> bool:
        if self.view in (View.HARMS, View.CAUSES) and any(map(statement.names, self.frame.outcome)):
            return True
        if self.view is View.HARMS:
            return statement.sentence.states_harm or bool(statement.figures)
        if self.view is View.CAUSES:
            return statement.says("causes")
        return self.view in (View.TESTS, View.FIGURES) and bool(statement.figures)

    def subjects(self, statement: Statement) -> list[Mention]:
        """The treatments or tests that a sentence makes a claim about."""
        if self.view is View.TESTS:
            return statement.named({Kind.TEST})
        problems = {term.concept_id for term in self.frame.problem}
        return [m for m in statement.treatments if m.id not in problems] if self.view is View.OPTIONS else []

    def is_good(self, source: Source) -> bool:
        design = source.reading.design
        task = Task.THERAPY if self.view is View.OPTIONS else self.task
        return design is not None and not is_doubtful(source) and sort_level(source, design, task) == 1

    @cached_property
    def asks_of_a_barred_drug(self) -> bool:
        return bool(self.asked) and all(self.cautions.bars(term.concept_id or "") for term in self.asked)

    @cached_property
    def asks_of_stopping(self) -> bool:
        text = self.question.english.lower()
        before = (text.partition(term.text.lower())[0] for term in self.asked)
        return bool(self.asked) and (says("asks_of_stopping", text) or any(says("stops_it", one) for one in before))

    def misses_a_detail(self, source: Source) -> bool:
        """The question also names an organism or a test, say, and the study does not. On safety, any word counts."""
        details = [term for term in self.frame.modifiers if term.kind in PARTICULARS or self.view is View.HARMS]
        return bool(details) and not any(s.names(term) for s in source.statements for term in details)

    def may_lead(self, statement: Statement) -> bool:
        """False when it could be read as advice to give a drug that this patient must not have."""
        drugs = drugs_in(statement)
        if statement.sentence.refers_back or not statement.treatments:
            drugs = drugs + drugs_in(statement.source.title)
        if not self.asks_of_a_barred_drug and not any(self.cautions.bars(drug.id) for drug in drugs):
            return True
        if self.view is View.HARMS:
            return statement.warns
        if self.asks_of_a_barred_drug and statement.verdict is Verdict.NO_BENEFIT and not statement.says("mixed"):
            return True
        offered = statement.treatments[:1]
        return statement.says("instead") and bool(offered) and not self.cautions.bars(offered[0].id)
