"""An estimated SORT grade for one claim, from the studies that make it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from classifier.question import Task
from evidence.answer import Grade
from evidence.compose.cautions import is_doubtful
from evidence.compose.levels import (
    SYNTHESES,
    doubts_itself,
    is_blinded_trial,
    is_surrogate_only,
    is_very_large,
    sort_level,
)
from evidence.compose.sources import Source
from evidence.reading import Design
from medtext.message import Message

ENOUGH_GOOD_STUDIES = 3  # for an A with no review to vouch for them

_OBSERVATIONAL = (Message("1 observational study"), Message("%(count)s observational studies"))
_OTHER = (Message("1 review or opinion"), Message("%(count)s reviews or opinions"))
_CASES = (Message("1 case series or report"), Message("%(count)s case series or reports"))
_COUNTED = {
    Design.META_ANALYSIS: (Message("1 meta-analysis"), Message("%(count)s meta-analyses")),
    Design.SYSTEMATIC_REVIEW: (Message("1 systematic review"), Message("%(count)s systematic reviews")),
    Design.RANDOMIZED_TRIAL: (Message("1 randomized trial"), Message("%(count)s randomized trials")),
    Design.TRIAL: (Message("1 other trial"), Message("%(count)s other trials")),
    Design.ACCURACY: (Message("1 accuracy study"), Message("%(count)s accuracy studies")),
    Design.COHORT: _OBSERVATIONAL,
    Design.CASE_CONTROL: _OBSERVATIONAL,
    Design.CROSS_SECTIONAL: _OBSERVATIONAL,
    Design.ECONOMIC: (Message("1 economic analysis"), Message("%(count)s economic analyses")),
    Design.GUIDELINE: (Message("1 guideline"), Message("%(count)s guidelines")),
    Design.CASE_SERIES: _CASES,
    Design.CASE_REPORT: _CASES,
    Design.REVIEW: _OTHER,
    Design.BOOK: _OTHER,
    Design.OPINION: _OTHER,
}


def sort_grade(agreeing: Sequence[Source], task: Task, *, disputed: bool = False, guess: bool = False) -> Grade | None:
    """`disputed` says that a good study found otherwise. With `guess`, an unsure design counts as its likeliest."""
    designs = {
        source: design
        for source in agreeing
        if (design := source.reading.likely_design if guess else source.reading.design) in _COUNTED
        and design is not None
        and not is_doubtful(source)
    }
    if not designs:
        return None
    levels = {source: sort_level(source, design, task) for source, design in designs.items()}
    good = [source for source, level in levels.items() if level == 1]
    strong = _are_enough({source: designs[source] for source in good})
    is_consensus = not good and Design.GUIDELINE in designs.values()
    letter = "A" if strong and not disputed else "B" if min(levels.values()) < 3 and not is_consensus else "C"

    reason = _counts(list(designs.values()))
    if disputed:
        reason.append(Message("another good study disagrees"))
    elif len(designs) > 1:
        reason.append(Message("consistent"))
    if letter == "C" and any(is_surrogate_only(source, task) for source in designs):
        reason.append(Message("surrogate outcomes only"))
    elif letter == "C" and not is_consensus and not any(_COUNTED[one] in (_OTHER, _CASES) for one in designs.values()):
        reason.append(Message("small or of unstated size"))
    if letter == "B" and any(design in SYNTHESES and doubts_itself(source) for source, design in designs.items()):
        reason.append(Message("the reviewers call the evidence limited"))
    return Grade(letter, tuple(reason))


def _are_enough(good: Mapping[Source, Design]) -> bool:
    """For an A: a review, three good studies, two blinded trials or a very large one."""
    blinded = [source for source, design in good.items() if is_blinded_trial(source, design)]
    is_reviewed = not SYNTHESES.isdisjoint(good.values())
    return is_reviewed or len(good) >= ENOUGH_GOOD_STUDIES or len(blinded) > 1 or any(map(is_very_large, blinded))


def _counts(designs: list[Design]) -> list[Message]:
    in_order = sorted(designs, key=list(_COUNTED).index)
    counts = Counter((_COUNTED[design][0].text, _COUNTED[design][1].text) for design in in_order)
    return [Message(one) if count == 1 else Message(many, {"count": count}) for (one, many), count in counts.items()]
