"""What can be told of a sentence without the network: its study's rank, what it names, and what the rules say of it."""

from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING

from evidence.compose import pertinence
from evidence.compose.levels import SYNTHESES
from evidence.compose.sources import CONDITIONS, Source, Statement, Verdict, content_stems
from evidence.reading import Role
from retrieval.templates import View

if TYPE_CHECKING:
    from evidence.compose.inquiry import Inquiry

VIEW_CUES = {View.OPTIONS: "treats", View.DOSE: "treats", View.ELSEWHERE: "overview"}
PLAINLY_CLOSE = 0.75  # more closeness than this says no more
SHORT, LONG = 14, 40  # words


class Signals:
    def __init__(self, inquiry: "Inquiry") -> None:
        self.inquiry, frame = inquiry, inquiry.frame
        self._modifiers = content_stems(" ".join(term.text for term in frame.modifiers))
        self._of_studies: dict[Source, dict[str, float]] = {}

    def __call__(self, statement: Statement) -> dict[str, float]:
        inquiry, source, sentence, frame = self.inquiry, statement.source, statement.sentence, self.inquiry.frame
        if source not in self._of_studies:
            self._of_studies[source] = self._of_study(source)
        subjects = [] if inquiry.asked else inquiry.subjects(statement)
        length = statement.text.count(" ") + 1
        return self._of_studies[source] | {
            "weight": sentence.weight,
            "conclusion": sentence.role is Role.CONCLUSION,
            "background": not sentence.is_finding,
            "names_problem": any(map(statement.names, frame.problem)),
            "names_asked": sum(map(statement.names, inquiry.asked)) / max(len(inquiry.asked), 1),
            "names_outcome": any(map(statement.names, frame.outcome)),
            "question_words": _share(inquiry.stems, statement.stems),
            "modifiers": _share(self._modifiers, statement.stems | source.title.stems),
            "speaks_to_it": pertinence.speaks_to(statement, inquiry),
            "does_the_task": pertinence.does_the_task(statement, inquiry),
            "suits_view": statement.says(VIEW_CUES.get(inquiry.view, inquiry.view)),
            "verdict": statement.verdict in (Verdict.BENEFIT, Verdict.NO_BENEFIT),
            "subjects": min(len(subjects), 3) ** 0.5,
            "much_studied_subject": min(max((self._titled[m.id] for m in subjects), default=0), 4) / 4,
            "refers_back": sentence.refers_back,
            "calls_for_research": statement.says("calls_for_research"),
            "short": max(0, SHORT - length) / SHORT,
            "long": min(max(0, length - LONG) / LONG, 1),
        }

    def _of_study(self, source: Source) -> dict[str, float]:
        inquiry, ranked = self.inquiry, source.ranked
        return {
            "rank": 1 / (1 + source.position / 3),
            "closeness": 5 * min(ranked.closeness, PLAINLY_CLOSE),
            "behind_the_closest": 5 * max(inquiry.closest - ranked.closeness, 0),
            "synthesis": source.reading.likely_design in SYNTHESES,
            "other_condition_in_title": bool(inquiry.unasked(source.title, CONDITIONS)),
            "terms_missing": min(len(ranked.missing), 2),
            "detail_missing": bool(inquiry.unmentioned(source)),
            "other_patients": inquiry.cautions.misses_the_patient(source),
            "special_patients": inquiry.cautions.other_population(source) is not None,
        }

    @cached_property
    def _titled(self) -> Counter[str]:
        """How many of the studies are about each treatment or test."""
        return Counter(m.id for source in self.inquiry.relevant for m in self.inquiry.subjects(source.title))


def _share(wanted: frozenset[str], found: frozenset[str]) -> float:
    return len(wanted & found) / max(len(wanted), 1)
