import pytest

from classifier.question import Task
from evidence.compose.levels import sort_level
from evidence.compose.sources import Source
from evidence.findings import Ranked
from evidence.reading import Design, Reading, Study
from tests.records import citation


@pytest.mark.parametrize(
    ("design", "methods", "task", "level"),
    [
        (Design.COHORT, "We gave zinc to 400 adults.", Task.THERAPY, 3),
        (Design.COHORT, "We compared 400 adults who took zinc with controls.", Task.THERAPY, 2),
        (Design.META_ANALYSIS, "We pooled 12 cohort studies.", Task.HARM, 2),
        (Design.META_ANALYSIS, "We pooled 12 randomized trials.", Task.HARM, 1),
        (Design.META_ANALYSIS, "We pooled 12 cohort studies.", Task.PROGNOSIS, 1),
    ],
)
def test_a_study_with_nobody_to_compare_or_no_trial_to_pool_is_weaker(toolkit, design, methods, task, level):
    study = Study(citation(1, "Zinc", {"METHODS": methods}), Reading(likely_sample_size=400), b"")
    assert sort_level(Source(Ranked(study, 0, True, 0), 0, toolkit.vocabulary), design, task) == level
