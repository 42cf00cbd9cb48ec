"""How well a sentence answers a question, and how sound its study is for this patient."""

import tomllib
from collections import Counter
from functools import cache, cached_property
from importlib.resources import files
from typing import TYPE_CHECKING

from evidence.compose.cautions import is_doubtful
from evidence.compose.levels import SYNTHESES, sort_level
from evidence.compose.sources import CONDITIONS, Source, Statement, Verdict, content_stems, falls_under
from evidence.reading import Role
from retrieval.templates import View

if TYPE_CHECKING:
    from evidence.compose.inquiry import Inquiry

VIEW_CUES = {View.OPTIONS: "treats", View.DOSE: "treats", View.ELSEWHERE: "overview"}
PLAINLY_CLOSE = 0.75  # more closeness than this says no more
SHORT, LONG = 14, 40  # words


@cache
def _weights() -> dict[str, float]:
    return tomllib.loads((files("evidence.compose") / "data/sentence_weights.toml").read_text(encoding="utf-8"))


class Scorer:
    def __init__(self, inquiry: "Inquiry") -> None:
        self.inquiry, frame = inquiry, inquiry.frame
        self._stems = content_stems(inquiry.question.english)
        self._modifiers = content_stems(" ".join(term.text for term in frame.modifiers))
        terms = (*frame.problem, *frame.population, *frame.outcome, *inquiry.asked, *frame.modifiers)
        self._concepts = {term.concept_id for term in terms}
        self._scores: dict[Statement, float] = {}

    def __call__(self, statement: Statement) -> float:
        if statement not in self._scores:
            weights = _weights()
            fit = sum(weights[name] * value for name, value in self._features(statement).items())
            self._scores[statement] = fit + self._soundness(statement.source)
        return self._scores[statement]

    def _soundness(self, source: Source) -> float:
        cautions, design = self.inquiry.cautions, source.reading.likely_design
        level = sort_level(source, design, self.inquiry.task) if design else 3
        return (
            0.12 * (3 - level)
            - 0.3 * len(source.ranked.missing)
            - 1.0 * len(cautions.uncovered(source))
            - 0.2 * (cautions.other_population(source) is not None)
            - 0.25 * source.ranked.superseded
            - 1.5 * is_doubtful(source)
        )

    @cached_property
    def _titled(self) -> Counter[str]:
        """How many of the studies are about each treatment or test."""
        return Counter(m.id for source in self.inquiry.relevant for m in self.inquiry.subjects(source.title))

    def is_about_more(self, source: Source) -> bool:
        """Whether its title names a condition that the question does not, as when it studied a special case."""
        conditions = source.title.named(CONDITIONS)
        return any(not falls_under(m.id, self._concepts, self.inquiry.vocabulary) for m in conditions)

    def _features(self, statement: Statement) -> dict[str, float]:
        inquiry, source, sentence = self.inquiry, statement.source, statement.sentence
        frame, title = inquiry.frame, source.title
        subjects = [] if inquiry.asked else inquiry.subjects(statement)
        length = statement.text.count(" ") + 1
        return {
            "rank": 1 / (1 + source.position / 3),
            "closeness": 5 * min(source.ranked.closeness, PLAINLY_CLOSE),
            "synthesis": source.reading.likely_design in SYNTHESES,
            "weight": sentence.weight,
            "conclusion": sentence.role is Role.CONCLUSION,
            "background": not sentence.is_finding,
            "names_problem": any(map(statement.names, frame.problem)),
            "names_asked": sum(map(statement.names, inquiry.asked)) / max(len(inquiry.asked), 1),
            "names_outcome": any(map(statement.names, frame.outcome)),
            "question_words": _share(self._stems, statement.stems),
            "modifiers": _share(self._modifiers, statement.stems | title.stems),
            "other_condition_in_title": self.is_about_more(source),
            "suits_view": statement.says(VIEW_CUES.get(inquiry.view, inquiry.view)),
            "advises": statement.says("advises"),
            "verdict": statement.verdict in (Verdict.BENEFIT, Verdict.NO_BENEFIT),
            "subjects": min(len(subjects), 3) ** 0.5,
            "much_studied_subject": min(max((self._titled[m.id] for m in subjects), default=0), 4) / 4,
            "concepts": min(len(statement.mentions), 6) / 6,
            "refers_back": sentence.refers_back,
            "calls_for_research": statement.says("calls_for_research"),
            "short": max(0, SHORT - length) / SHORT,
            "long": min(max(0, length - LONG) / LONG, 1),
        }


def _share(wanted: frozenset[str], found: frozenset[str]) -> float:
    return len(wanted & found) / max(len(wanted), 1)
