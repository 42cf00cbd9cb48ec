"""One question with its evidence: which sentences may answer it, how well, and how they are quoted."""

from functools import cached_property

from classifier.question import AnswerType, Task
from evidence.answer import Grade, Quote
from evidence.compose.cautions import Cautions, drugs_in, is_doubtful
from evidence.compose.cues import says, umbrellas
from evidence.compose.grading import sort_grade
from evidence.compose.levels import INTERVENING, sort_level
from evidence.compose.scoring import VIEW_CUES, Scorer
from evidence.compose.sources import CONDITIONS, TREATMENTS, Source, Statement, Verdict, falls_under
from evidence.findings import Findings
from evidence.reading import Design, Role
from medtext.concept import Kind, Mention
from retrieval.templates import View

STUDIES_QUOTED = 12  # relevant studies whose sentences are weighed
FARTHEST = 0.2  # a study this much less close in meaning than the closest is about something else
SURE_TASK = 0.6
EXPERIMENTS = frozenset({Design.RANDOMIZED_TRIAL, Design.TRIAL})
SURVEYS = frozenset({Design.REVIEW, Design.BOOK, Design.GUIDELINE})
OPPOSITE = {Verdict.BENEFIT: Verdict.NO_BENEFIT, Verdict.NO_BENEFIT: Verdict.BENEFIT}


class Inquiry:
    def __init__(self, findings: Findings, view: View, cautions: Cautions) -> None:
        self.findings, self.view, self.cautions = findings, view, cautions
        self.question, self.frame, self.vocabulary = findings.question, findings.question.pico, cautions.vocabulary
        self.task = self.question.task
        self.sources = [Source(ranked, position, self.vocabulary) for position, ranked in enumerate(findings.ranked)]
        relevant = [source for source in self.sources if source.ranked.relevant][:STUDIES_QUOTED]
        closest = max((source.ranked.closeness for source in relevant[:3]), default=0.0)
        self.relevant = [s for s in relevant if s is relevant[0] or s.ranked.closeness >= closest - FARTHEST]
        self.asked = (*self.frame.intervention, *self.frame.comparison)
        self.is_yes_or_no = self.question.answer_type is AnswerType.BOOLEAN
        self._wants_no_drug = says("asks_no_drug", self.question.english) and not self.asked
        self.score = Scorer(self)

    @cached_property
    def quotable(self) -> list[Statement]:
        """Sentences that speak to the question, best first."""
        on_topic = [s for source in self.relevant for s in self._offered(source) if self.speaks_to(s)]
        fitting = [statement for statement in on_topic if self._does_the_task(statement)]
        is_task_sure = self.question.task_probabilities.get(self.task, 1.0) >= SURE_TASK
        return self.best_first(fitting if fitting or is_task_sure else on_topic)

    def _does_the_task(self, statement: Statement) -> bool:
        """A trial of treatment names the condition too, but does not tell how to diagnose or prevent it."""
        title = statement.source.title
        if self.view is View.OPTIONS:
            if self._wants_no_drug and title.named({Kind.DRUG}) + statement.treatments[:1]:
                return not title.named({Kind.DRUG}) and statement.treatments[0].kind is not Kind.DRUG
            if not self.asked and not self._is_of_a_treatment(statement):
                return False
            if self.task is Task.PREVENTION:
                return statement.says("prevents") or title.says("prevents")
            return bool(self.asked) or says("prevents", self.question.english) or not title.says("prevention_of")
        if self.view not in (View.TESTS, View.CAUSES, View.HARMS, View.FIGURES):
            return True
        if any(map(statement.names, self.frame.outcome)):
            return True
        is_about_treating = statement.verdict is not None and bool(statement.named({Kind.DRUG})) and not self.asked
        names_a_test = self.view is View.TESTS and bool(statement.named({Kind.TEST}))
        return (statement.says(self.view) or names_a_test) and not (is_about_treating and statement.says("treats"))

    def _is_of_a_treatment(self, statement: Statement) -> bool:
        """Not of a risk factor, such as the meat that goes with gout."""
        title = statement.source.title
        if statement.source.reading.likely_design in EXPERIMENTS:
            return True
        is_named = bool(statement.named({Kind.DRUG, Kind.PROCEDURE, Kind.DEVICE})) and statement.says("treats")
        return is_named or statement.says("manages") or (title.says("manages") and statement.says("treats"))

    @cached_property
    def answering(self) -> list[Statement]:
        """Those of them that are a study's own findings."""
        return [statement for statement in self.quotable if statement.sentence.is_finding]

    def _offered(self, source: Source) -> list[Statement]:
        """Its summing up, the results that this view tabulates, and a review's general statements."""
        details = [s for s in source.findings if s not in source.summary and self._is_tabulated(s)]
        surveys = source.reading.design in SURVEYS and (self.view is View.OVERVIEW or not source.citation.sections)
        general = [s for s in source.statements if s.sentence.role is Role.BACKGROUND] if surveys else []
        return [*source.summary, *details, *(s for s in general if s.text.endswith(".") and not s.sentence.refers_back)]

    def _is_tabulated(self, statement: Statement) -> bool:
        if self.view is View.HARMS:
            return statement.sentence.states_harm or bool(statement.figures)
        if self.view is View.CAUSES:
            return statement.says("causes")
        return self.view in (View.TESTS, View.FIGURES) and bool(statement.figures)

    def best_first(self, statements: list[Statement]) -> list[Statement]:
        return sorted(statements, key=lambda statement: -self.score(statement))

    def speaks_to(self, statement: Statement) -> bool:
        """A relevant study also reports other things: the sentence itself must be about what was asked."""
        if not statement.text[0].isalnum() or (statement.says("describes_itself") and statement.verdict is None):
            return False
        if statement.says("calls_for_research") and not statement.says("uncertain") and statement.verdict is None:
            return False
        title = statement.source.title
        if self.asked and not any(map(statement.names, self.asked)):
            kinds = TREATMENTS | {term.kind for term in self.asked}
            if statement.named(kinds) or not any(map(title.names, self.asked)):
                return False
        problems = self.frame.problem
        return (
            not problems
            or any(statement.names(term) or title.names(term) for term in problems)
            or not (statement.named(CONDITIONS) or title.named(CONDITIONS))
        )

    def subjects(self, statement: Statement) -> list[Mention]:
        """The treatments or tests that a sentence makes a claim about."""
        if self.view is View.TESTS:
            return statement.named({Kind.TEST})
        problems = {term.concept_id for term in self.frame.problem}
        return [m for m in statement.treatments if m.id not in problems] if self.view is View.OPTIONS else []

    def may_lead(self, statement: Statement) -> bool:
        """False when it could be read as advice to give a drug that this patient must not have."""
        if self.view is View.HARMS:
            return True
        drugs = drugs_in(statement)
        if statement.sentence.refers_back or not statement.treatments:
            drugs = drugs + drugs_in(statement.source.title)
        barred = [drug for drug in drugs if self.cautions.bars(drug.id)]
        if not barred:
            return True
        offered = statement.treatments[:1]
        return statement.says("instead") and bool(offered) and not self.cautions.bars(offered[0].id)

    def quote(self, statement: Statement, *, graded: bool = True, subject: Mention | None = None) -> Quote:
        source = statement.source
        needs_title = statement.sentence.refers_back or not all(
            any(map(statement.names, slot)) for slot in (self.frame.problem, self.asked) if slot
        )
        needs_title |= self.view is View.OPTIONS and not statement.treatments
        needs_title |= self.score.is_about_more(source)
        harm = self._harm(statement)
        shown = [statement, *([source.title] if needs_title else []), *([harm] if harm else [])]
        return Quote(
            pmid=source.citation.pmid,
            text=statement.text,
            grade=self._grade(statement, subject) if graded else None,
            background=statement.sentence.role is Role.BACKGROUND,
            needs_title=needs_title,
            harm=harm.text if harm else "",
            cautions=(*self.cautions.on_statements(shown), *self.cautions.on_study(source)),
        )

    def _harm(self, statement: Statement) -> Statement | None:
        """The study's own word on harms, to stand beside a benefit."""
        if self.view is View.HARMS or not (self.view is View.OPTIONS or self.task in INTERVENING):
            return None
        harms = [other for other in statement.source.findings if other.sentence.states_harm and other is not statement]
        if statement.sentence.states_harm:
            harms = [other for other in harms if other.sentence.start > statement.sentence.start][:1]
        offered = {mention.id for mention in statement.treatments}
        if offered:  # a review's word on another treatment's harms is not about this one
            harms = [h for h in harms if not h.treatments or offered & {m.id for m in h.named(TREATMENTS)}]
        return max(harms, key=lambda s: (s.sentence.role is Role.CONCLUSION, s.sentence.weight), default=None)

    def _grade(self, statement: Statement, subject: Mention | None) -> Grade | None:
        source = statement.source
        ungraded = self.view in (View.DOSE, View.OVERVIEW) or self.findings.dropped or self.cautions.uncovered(source)
        if ungraded or source.ranked.missing or is_doubtful(source) or statement.verdict is Verdict.UNCERTAIN:
            return None
        if not statement.sentence.is_finding or not statement.says(VIEW_CUES.get(self.view, self.view)):
            return None
        agreeing, opposing = self.others_on(statement, subject)
        if not self.is_good(source):  # a weak study does not borrow the strength of others that it resembles
            agreeing = [other for other in agreeing if not self.is_good(other.source)]
        return sort_grade([source, *(other.source for other in agreeing)], self.task, disputed=bool(opposing))

    def others_on(
        self, statement: Statement, subject: Mention | None = None
    ) -> tuple[list[Statement], list[Statement]]:
        """Other studies' verdicts on the same treatment: those that agree, and those of good studies that do not."""
        verdict = self._lone_verdict(statement)
        subject = subject or next((m for m in self.subjects(statement) if m.name not in umbrellas()), None)
        if self.view is not View.OPTIONS or verdict not in OPPOSITE or subject is None or subject.name in umbrellas():
            return [], []
        agreeing, opposing = [], []
        for other in self._verdicts.get(subject.id, ()):
            if other.source is statement.source or other.source.ranked.missing or self.cautions.uncovered(other.source):
                continue
            if other.verdict is verdict:
                agreeing.append(other)
            elif self.is_good(other.source):
                opposing.append(other)
        return agreeing, opposing

    def is_good(self, source: Source) -> bool:
        design = source.reading.design
        task = Task.THERAPY if self.view is View.OPTIONS else self.task
        return design is not None and not is_doubtful(source) and sort_level(source, design, task) == 1

    def _lone_verdict(self, statement: Statement) -> Verdict | None:
        """No difference between two treatments says nothing against either, and a mixed sentence takes no side."""
        if statement.verdict is not Verdict.NO_BENEFIT:
            return statement.verdict
        rivals = {m.id for s in (statement, statement.source.title) for m in s.named(TREATMENTS)}
        distinct = [one for one in rivals if not falls_under(one, rivals - {one}, self.vocabulary)]
        return None if len(distinct) > 1 or statement.sentence.states_harm else Verdict.NO_BENEFIT

    @cached_property
    def _verdicts(self) -> dict[str, list[Statement]]:
        """By treatment, each study's main sentence on it, where that gives a plain verdict."""
        main: dict[tuple[str, Source], Statement] = {}
        for statement in self.answering:
            if statement in statement.source.summary:
                for subject in self.subjects(statement):
                    main.setdefault((subject.id, statement.source), statement)
        found: dict[str, list[Statement]] = {}
        for (subject_id, _), statement in main.items():
            if self._lone_verdict(statement) in OPPOSITE:
                found.setdefault(subject_id, []).append(statement)
        return found
