"""What is best for a condition is told by those who weighed all its treatments. A trial of one can only stand in."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from evidence.compose.cues import DATA
from evidence.compose.levels import SYNTHESES
from evidence.compose.sources import Source, Statement, Verdict, content_stems
from evidence.reading import Design
from medtext.datafiles import lines
from retrieval.templates import View

if TYPE_CHECKING:
    from evidence.compose.inquiry import Inquiry

WEIGHING = SYNTHESES | {Design.GUIDELINE}
SURVEY_WORDS = content_stems(" ".join(lines(DATA / "survey_words.txt")))
WELL_STUDIED, KNOWN = 15, 3  # studies of the condition, and those of them that name a treatment


class Breadth:
    def __init__(self, inquiry: "Inquiry") -> None:
        self._inquiry = inquiry
        is_open = not (inquiry.asked or inquiry.is_yes_or_no or inquiry.named_records)
        self.is_wanted = is_open and inquiry.view is View.OPTIONS and bool(inquiry.frame.problem)

    def surveys(self, source: Source) -> bool:
        """A review or guideline whose title names the condition and no treatment: "Management of gout"."""
        if not self.is_wanted or source.reading.likely_design not in (*WEIGHING, Design.REVIEW):
            return False
        title, problems = source.title, self._inquiry.frame.problem
        own = content_stems(" ".join(title.words_for(problems))) | self._inquiry.stems
        return any(map(title.names, problems)) and content_stems(title.text.partition(":")[0]) <= own | SURVEY_WORDS

    def is_lacking_in(self, quoted: Sequence[Statement]) -> bool:
        return self.is_wanted and bool(quoted) and not any(self.surveys(one.source) for one in quoted)

    def is_of_an_outlier(self, statement: Statement) -> bool:
        """The condition is well studied, and next to none of its other studies names this one's treatment."""
        source = statement.source
        if not self.is_wanted or source.reading.likely_design in WEIGHING or self.surveys(source):
            return False
        tested = source.title.treatments or statement.treatments
        return len(self._field) >= WELL_STUDIED and all(self._named[one.id] < KNOWN for one in tested)

    def only_rules_one_out(self, statement: Statement) -> bool:
        """That one treatment does not work leaves the question open."""
        is_null = statement.verdict in (Verdict.NO_BENEFIT, Verdict.UNCERTAIN)
        return self.is_wanted and is_null and not self.surveys(statement.source)

    @cached_property
    def _field(self) -> list[Source]:
        return [source for source in self._inquiry.sources if source.ranked.relevant]

    @cached_property
    def _named(self) -> Counter[str]:
        return Counter(named for one in self._field for named in {mention.id for mention in one.reading.concepts})
