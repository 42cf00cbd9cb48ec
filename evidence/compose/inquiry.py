"""One question, and the studies that may answer it."""

from collections.abc import Collection
from functools import cache, cached_property, partial
from itertools import islice

from classifier.question import AnswerType, Task, Term
from evidence.compose.breadth import Breadth
from evidence.compose.cautions import Cautions, is_doubtful
from evidence.compose.cues import says
from evidence.compose.doubts import is_in_doubt
from evidence.compose.expected import expectation
from evidence.compose.leading import is_of_a_barred_drug, may_lead
from evidence.compose.levels import sort_level
from evidence.compose.reservations import is_reserved
from evidence.compose.same_case import Case
from evidence.compose.selection import Selection
from evidence.compose.signals import Signals
from evidence.compose.sources import Source, Statement, content_stems, falls_under, wider_than
from evidence.findings import Findings
from evidence.tried import Line, Tried
from medtext.concept import Kind, Mention
from medtext.toolkit import Toolkit
from retrieval.plan import treatments_tried
from retrieval.templates import View

STUDIES_QUOTED = 10  # relevant studies whose sentences are weighed
BROAD = 100  # narrower concepts
SURE_TASK = 0.6

# A study's closeness in meaning to the question.
TOO_FAR, DIRECT = 0.38, 0.55
FARTHEST_BEHIND = 0.17  # the closest study


class Inquiry:
    def __init__(self, findings: Findings, view: View, cautions: Cautions, toolkit: Toolkit) -> None:
        self._toolkit, self._unmentioned = toolkit, dict[Source, list[Term]]()
        self.findings, self.view, self.cautions = findings, view, cautions
        self.question, self.frame, self.vocabulary = findings.question, findings.question.pico, cautions.vocabulary
        self.task = self.question.task
        self.asked = (*self.frame.intervention, *self.frame.comparison)
        self.stems = content_stems(self.question.english)
        self.is_yes_or_no = self.question.answer_type is AnswerType.BOOLEAN
        self.sources = [Source(ranked, position, self.vocabulary) for position, ranked in enumerate(findings.ranked)]
        self.named_records = [s for s in self.sources if s.citation.pmid in cautions.question.pmids]
        self.tried = treatments_tried(cautions.question.patient, view)
        self._lines = cache(partial(_line_of, tried=Tried(self.tried, self.vocabulary)))
        has_subject = bool(self.asked) or any(map(self._is_a_subject, (*self.frame.problem, *self.frame.outcome)))
        is_poisoning = cautions.question.emergency == "poisoning"
        wording = " ".join([self.question.english, *(term.name for term in self.frame.problem)])
        self.case = Case(wording, names_a_treatment=bool(self.asked), is_poisoning=is_poisoning)
        self.breadth = Breadth(self)
        relevant = self._of_the_case() if has_subject else []
        with_abstract = [source for source in relevant if source.citation.abstract]
        self.closest = max((source.ranked.closeness for source in with_abstract[:5]), default=0.0)
        least = min(max(TOO_FAR, self.closest - FARTHEST_BEHIND), DIRECT)
        self.relevant = self.named_records or [source for source in relevant if source.ranked.closeness >= least]
        self.signals, self.has_what_is_expected = Signals(self), expectation(self)
        rules = (cache(partial(rule, inquiry=self)) for rule in (is_in_doubt, is_reserved, may_lead))
        self.is_in_doubt, self.is_reserved, self.may_lead = rules

    def _of_the_case(self) -> list[Source]:
        """The best ranked, except that studies of an excluded drug may not crowd out the rest."""
        found = (one for one in self.sources if one.ranked.relevant and self.case.takes_in(one))
        if not self.cautions.question.patient.exclusions:
            return list(islice(found, STUDIES_QUOTED))
        by_use = sorted(islice(found, 3 * STUDIES_QUOTED), key=lambda source: is_of_a_barred_drug(source, self))
        return sorted(by_use[:STUDIES_QUOTED], key=lambda source: source.position)

    def _is_a_subject(self, term: Term) -> bool:
        """Not the patient's pregnancy, nor "this skin disease", which stands for a name that was not understood."""
        if any(term.concept_id == one.term.concept_id for one in self.cautions.question.patient.qualifiers):
            return term.kind is Kind.DISEASE
        is_pointed_at = f"this {term.text}".lower() in self.question.english.lower()
        return not (is_pointed_at and len(self.vocabulary.narrower(term.concept_id or "")) >= BROAD)

    @cached_property
    def selection(self) -> Selection:
        return Selection(self, self._toolkit)

    def line_of(self, source: Source) -> Line:
        return self._lines(source) if self.tried else Line.UNTOLD

    def unmentioned(self, source: Source) -> list[Term]:
        """The question's clinical terms that a record lacks, its patients' group aside. On safety, any word counts."""
        if source not in self._unmentioned:
            details = (term for term in self.frame.modifiers if term.concept_id or self.asks_of_safety)
            lacking = (term for term in details if not any(one.names(term) for one in source.statements))
            groups = {qualifier.term for qualifier in self.cautions.question.patient.qualifiers}
            by_words = {term.text: term for term in (*lacking, *source.ranked.missing) if term not in groups}
            self._unmentioned[source] = list(by_words.values())
        return self._unmentioned[source]

    def unasked(self, statement: Statement, kinds: Collection[Kind]) -> list[Mention]:
        """What it names that is in the text neither by a word, nor as a kind of what is, nor as its family."""
        own, wider = self._concepts
        return [
            mention
            for mention in statement.named(kinds)
            if not (mention.id in wider or falls_under(mention.id, own, self.vocabulary))
            and self.stems.isdisjoint(content_stems(f"{mention.name} {mention.of(statement.source.text)}"))
        ]

    def denied_in(self, statement: Statement) -> list[Mention]:
        """The conditions that it affirms and the patient is said not to have: "without cirrhosis"."""
        named = self.cautions.question.concepts
        denied = {one.id for one in named if one.negated} - {one.id for one in named if not one.negated}
        return [one for one in statement.named({Kind.DISEASE}) if one.id in denied and not one.negated]

    @cached_property
    def _concepts(self) -> tuple[set[str], set[str]]:
        terms = (*self.frame.subjects, *self.frame.population, *self.frame.modifiers)
        own = {one.id for one in self.cautions.question.concepts} | {one.concept_id for one in terms if one.concept_id}
        same = {other for one in own for other in self.vocabulary.equivalents(one)}
        return own | same, wider_than(terms, self.vocabulary)

    def is_named_in(self, *statements: Statement) -> bool:
        """Between them they name both the question's condition and its drug."""
        slots = filter(None, (self.frame.problem, self.asked))
        return all(any(statement.names(term) for statement in statements for term in slot) for slot in slots)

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
    def asks_of_safety(self) -> bool:
        """The classifier also gives this view to some questions on whether a drug works."""
        is_sure = self.question.task_probabilities.get(self.task, 1.0) >= SURE_TASK
        is_worded_so = says("harms", self.question.english) or says("of_harms", self.question.english)
        return self.view is View.HARMS and (is_sure or is_worded_so or bool(self.cautions.groups))

    @cached_property
    def asks_which_harms(self) -> bool:
        is_open = not (self.is_yes_or_no or self.frame.outcome or self.frame.comparison)
        return self.view is View.HARMS and is_open and says("asks_of_harms", self.question.english)

    @cached_property
    def asks_of_stopping(self) -> bool:
        text = self.question.english.lower()
        before = (text.partition(term.text.lower())[0] for term in self.asked)
        return bool(self.asked) and (says("asks_of_stopping", text) or any(says("stops_it", one) for one in before))


def _line_of(source: Source, tried: Tried) -> Line:
    return tried.line_of(source.ranked.study)
