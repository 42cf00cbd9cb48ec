"""What a record says of its own design."""

from collections.abc import Sequence
from dataclasses import dataclass

from evidence.read.cues import Cues
from evidence.read.lines import Line
from evidence.reading import Role

CUES = Cues("design")
_MAX_TEXT = 4000
_OBSERVED = {"cohort", "case_control", "cross_sectional"}
_NAMED = (
    *("meta_analysis", "systematic", "databases", "selection", "many_trials", "review", "guideline", "blinded"),
    *("trial", "accuracy", "case_control", "cohort", "cross_sectional", "case_series", "case_report", "economic"),
)


@dataclass(frozen=True)
class Statements:
    """Names of the cues in the title, and in the sentences about its own work (background is about others')."""

    title: str
    own: str
    in_title: frozenset[str]
    in_own: frozenset[str]
    has_results: bool
    whole: str

    def says(self, cue: str) -> bool:
        return cue in self.in_title or cue in self.in_own

    @property
    def has_people(self) -> bool:
        return CUES.has("human", self.title) or CUES.has("human_subjects", self.own)

    @property
    def is_protocol(self) -> bool:
        planned = len(CUES["planned"].findall(self.own)) if "will" in self.own else 0
        if CUES.has("protocol_title", self.title) and not CUES.has("outcome_title", self.title):
            return True
        return planned >= (4 if self.has_results else 2) or (
            "protocol" in self.own and CUES.has("protocol_text", self.own) and not self.has_results
        )

    @property
    def is_in_animals(self) -> bool:
        if CUES.has("animal_title", self.title):
            return not self.has_people
        is_named = len(CUES["animals"].findall(self.own)) > 1 or CUES.has("animal_subjects", self.own)
        if is_named and not CUES.has("clinical", f"{self.title} {self.own}"):
            return True
        animals = len(CUES["species"].findall(self.whole)) + CUES.has("made_ill", self.title)
        return animals > 0 and not self.has_people and animals > 2 * len(CUES["clinical"].findall(self.whole))


def statements(lines: Sequence[Line]) -> Statements:
    title = lines[0].plain[:_MAX_TEXT] if lines and lines[0].role is Role.TITLE else ""
    results = [line for line in lines if line.role is Role.RESULTS]
    about = [line for line in lines if line.role in (Role.AIM, Role.METHODS)]
    own = " ".join(line.plain for line in (*about, *results[:2]))[:_MAX_TEXT]
    has_results = any("will" not in line.words and "0" in line.shapes for line in results)
    in_own = _cues(own)
    if "randomized" in in_own and in_own & _OBSERVED:
        # An aim may cite others' trials; the methods say what this study was.
        in_methods = _cues(" ".join(line.plain for line in about if line.role is Role.METHODS)[:_MAX_TEXT])
        in_own = in_methods if in_methods & _OBSERVED else in_own
    whole = " ".join(line.plain for line in lines[:30])[:_MAX_TEXT]
    return Statements(title, own, _cues(title), in_own, has_results, whole)


def _cues(text: str) -> frozenset[str]:
    found = {name for name in _NAMED if CUES.has(name, text)}
    if "random" in text or "rct" in text:
        rest, doubts = CUES["not_randomized"].subn("", text)
        found |= {"not_randomized"} if doubts else set()
        found |= {"randomized"} if CUES.has("randomized", rest) else set()
    return frozenset(found)
