"""How strong one study is for a kind of question: its Oxford 2011 level and its SORT level.

Abstracts seldom say how well a study was run, so both are estimates from design, size and the authors' own doubts.
"""

from classifier.question import Task
from evidence.compose.cues import says
from evidence.compose.sources import Source, Verdict
from evidence.read.claim import CUES
from evidence.reading import Design

SYNTHESES = frozenset({Design.META_ANALYSIS, Design.SYSTEMATIC_REVIEW})
INTERVENING = frozenset({Task.THERAPY, Task.PREVENTION})
_OBSERVED = frozenset({Task.DIAGNOSIS, Task.PROGNOSIS, Task.FREQUENCY})  # the best study of these is no trial
UNPLACED = 6  # sorts after every Oxford level
ADEQUATE_SIZE, VERY_LARGE = 100, 2000  # patients
FEWEST_POOLED = 3  # studies; a review of fewer is no stronger than they are

_BENEFIT = {
    Design.RANDOMIZED_TRIAL: 2,
    Design.TRIAL: 3,
    Design.COHORT: 3,
    Design.CASE_CONTROL: 4,
    Design.CROSS_SECTIONAL: 4,
    Design.CASE_SERIES: 4,
    Design.CASE_REPORT: 4,
}
_OXFORD = {
    Task.DIAGNOSIS: _BENEFIT | {Design.ACCURACY: 2, Design.CROSS_SECTIONAL: 3},
    Task.PROGNOSIS: _BENEFIT | {Design.RANDOMIZED_TRIAL: 3},
    Task.FREQUENCY: _BENEFIT | {Design.RANDOMIZED_TRIAL: 3, Design.CROSS_SECTIONAL: 3},
}
_OPINIONS = frozenset({Design.GUIDELINE, Design.REVIEW, Design.BOOK, Design.OPINION, Design.CASE_REPORT})


def oxford_level(source: Source, task: Task) -> int | None:
    """None for guidelines, narrative reviews and unknown designs, which Oxford's table does not place."""
    design = source.reading.design
    if design is None or task in (Task.OVERVIEW, Task.NONCLINICAL):
        return None
    if design in SYNTHESES:
        if task in (Task.DIAGNOSIS, Task.PROGNOSIS):
            return 1
        return 1 if task is not Task.FREQUENCY and says("randomized", source.text) else 2
    if design is Design.COHORT and task is Task.PROGNOSIS and says("prospective", source.text):
        return 2
    if design is Design.ACCURACY and task is Task.DIAGNOSIS and not says("prospective", source.text):
        return 3
    return _OXFORD.get(task, _BENEFIT).get(design)


def doubts_itself(source: Source) -> bool:
    if any(statement.verdict is Verdict.UNCERTAIN for statement in source.summary[:1]):
        return True
    return any(one.says("weak_studies") or CUES.has("unconvinced", one.plain) for one in source.findings)


def is_surrogate_only(source: Source, task: Task) -> bool:
    return task in INTERVENING and source.reading.patient_oriented is False


def is_small(source: Source) -> bool:
    return (source.reading.likely_sample_size or 0) < ADEQUATE_SIZE


def is_blinded_trial(source: Source, design: Design) -> bool:
    """Older abstracts say "double-blind" or "placebo", and leave the randomization unsaid."""
    return design in (Design.RANDOMIZED_TRIAL, Design.TRIAL) and says("blinded", source.text)


def is_very_large(source: Source) -> bool:
    return (source.reading.sample_size or 0) >= VERY_LARGE


def _is_treated_series(source: Source, design: Design, task: Task) -> bool:
    """A cohort that was all given the treatment, and compared with nobody."""
    is_treated = design is Design.COHORT and task is Task.THERAPY
    return is_treated and not (says("controlled", source.text) or says("compared", source.text))


def sort_level(source: Source, design: Design, task: Task) -> int:
    """1 is good patient-oriented evidence, 2 is limited, 3 is opinion, case series or surrogate outcomes."""
    if design in _OPINIONS or is_surrogate_only(source, task):
        return 3
    if design is Design.CASE_SERIES or _is_treated_series(source, design, task):
        return 2 if task is Task.PROGNOSIS else 3
    if design in SYNTHESES:
        of_trials = task in _OBSERVED or says("randomized", source.text)
        is_thin = (source.reading.study_count or FEWEST_POOLED) < FEWEST_POOLED
        return 1 if of_trials and not is_thin and not doubts_itself(source) else 2
    if design is Design.RANDOMIZED_TRIAL or is_blinded_trial(source, design):
        return 2 if is_small(source) else 1
    if is_small(source):  # too small to be more than a case series, unless it had controls
        return 2 if design is Design.TRIAL and says("controlled", source.text) else 3
    fits = (task, design) in ((Task.DIAGNOSIS, Design.ACCURACY), (Task.PROGNOSIS, Design.COHORT))
    return 1 if fits and says("prospective", source.text) else 2
