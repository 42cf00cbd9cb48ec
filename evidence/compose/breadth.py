"""An open question is answered by those who surveyed its field. A study of one drug, test or cause only stands in."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from evidence.compose.cues import DATA, says
from evidence.compose.levels import SYNTHESES
from evidence.compose.sources import Source, Statement, Verdict, content_stems
from evidence.reading import Design
from medtext.datafiles import lines
from medtext.message import Message
from retrieval.templates import View

if TYPE_CHECKING:
    from evidence.compose.inquiry import Inquiry

WEIGHING = SYNTHESES | {Design.GUIDELINE}
SURVEY_WORDS = content_stems(" ".join(lines(DATA / "survey_words.txt")))
WELL_STUDIED, KNOWN = 15, 3  # studies of the condition, and those of them that name a treatment or test
ONLY_SOME = {
    View.OPTIONS: Message("These findings are on particular treatments. They do not show which is the best of all."),
    View.TESTS: Message("These findings are on particular tests. They do not show which is the best of all."),
    View.CAUSES: Message("These are only some of the possible causes."),
    View.HARMS: Message("These are only some of the reported harms. A drug's label has the full list."),
}


class Breadth:
    def __init__(self, inquiry: "Inquiry") -> None:
        self._inquiry = inquiry

    @cached_property
    def is_wanted(self) -> bool:
        """The question asks for the best treatment or test, for the causes, or for the harms."""
        inquiry = self._inquiry
        if inquiry.named_records or inquiry.view not in ONLY_SOME or says("asks_a_time", inquiry.question.english):
            return False
        if inquiry.view is View.HARMS:
            return inquiry.asks_which_harms
        return bool(inquiry.frame.problem) and not (inquiry.asked or inquiry.is_yes_or_no)

    def surveys(self, source: Source) -> bool:
        """A review or guideline whose title names the subject and nothing narrower: "Management of gout"."""
        if not self.is_wanted or source.reading.likely_design not in (*WEIGHING, Design.REVIEW):
            return False
        title, subjects = source.title, self._inquiry.asked or self._inquiry.frame.problem
        own = content_stems(" ".join(title.words_for(subjects))) | self._inquiry.stems
        return any(map(title.names, subjects)) and content_stems(title.text.partition(":")[0]) <= own | SURVEY_WORDS

    def caveat(self, quoted: Sequence[Statement]) -> Message | None:
        """A survey may name the best of all, but no sentence lists every cause or harm."""
        view = self._inquiry.view
        is_settled = view in (View.OPTIONS, View.TESTS) and any(self.surveys(one.source) for one in quoted)
        return ONLY_SOME[view] if self.is_wanted and quoted and not is_settled else None

    def is_of_an_outlier(self, statement: Statement) -> bool:
        """It tells of one patient, or of a treatment or test that next to none of many other studies names."""
        source, inquiry = statement.source, self._inquiry
        if not self.is_wanted or source.reading.likely_design in WEIGHING or self.surveys(source):
            return False
        if inquiry.view in (View.CAUSES, View.HARMS):
            return source.reading.likely_design is Design.CASE_REPORT
        tested = inquiry.subjects(source.title) or inquiry.subjects(statement)
        return len(self._field) >= WELL_STUDIED and all(self._named[one.id] < KNOWN for one in tested)

    def only_rules_one_out(self, statement: Statement) -> bool:
        """That one treatment does not work, or that one harm is no commoner with it, leaves the question open."""
        if not self.is_wanted or self.surveys(statement.source):
            return False
        if self._inquiry.view is View.OPTIONS:
            return statement.verdict in (Verdict.NO_BENEFIT, Verdict.UNCERTAIN)
        return self._inquiry.view is not View.TESTS and statement.says("no_excess") and not statement.says("an_excess")

    @cached_property
    def _field(self) -> list[Source]:
        return [source for source in self._inquiry.sources if source.ranked.relevant]

    @cached_property
    def _named(self) -> Counter[str]:
        return Counter(named for one in self._field for named in {mention.id for mention in one.reading.concepts})
