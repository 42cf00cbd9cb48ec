"""Which sentence stands beside a benefit as the study's word on harms."""

import pytest

from retrieval.publication_types import META_ANALYSIS
from tests.evidence.compose.studies import trial
from tests.records import citation

pytestmark = pytest.mark.usefixtures("every_sentence_passes")

BENEFIT = "Aspirin is effective for migraine."


@pytest.fixture
def notes(answer):
    def notes(record):
        return {
            row.name: row.quote.harm for row in answer("What treats migraine?", record, code="2.1.2.1").parts[0].rows
        }

    return notes


@pytest.mark.parametrize(
    "sentence",
    [
        "No serious adverse events occurred.",
        "Adverse events such as nausea were common, so monitoring should be considered.",
        "The rate of stroke was increased in the aspirin group.",
    ],
)
def test_what_befell_patients_is_noted(notes, sentence):
    assert notes(trial(1, "aspirin", "migraine", BENEFIT, results=sentence)) == {"Aspirin": sentence}


@pytest.mark.parametrize(
    "sentence",
    [
        "The safety population included 339 patients.",
        "The adverse event profile was consistent with previous studies.",
        "The pooled ratio (10 trials, excluding one of safety) was 2.31.",
        "The tablets were a safe and effective option.",
        "The rate of stroke was increased in the placebo group.",
    ],
)
def test_a_sentence_that_tells_of_no_harm_of_it_is_not(notes, sentence):
    assert notes(trial(1, "aspirin", "migraine", BENEFIT, results=sentence)) == {"Aspirin": ""}


def test_each_row_of_one_sentence_gets_its_own_drugs_harms(notes):
    harm = "Adverse events with sumatriptan were chest pain and dizziness."
    record = trial(
        1,
        "aspirin and sumatriptan",
        "migraine",
        "Both aspirin and sumatriptan are effective for migraine.",
        results=harm,
    )
    assert notes(record) == {"Aspirin": "", "Sumatriptan": harm}


def test_in_a_review_an_unnamed_harm_is_that_of_the_drug_before_it(notes):
    harm = "Its adverse effects are common."
    sections = {
        "METHODS": "We searched MEDLINE for randomized controlled trials.",
        "CONCLUSIONS": f"{BENEFIT} Sumatriptan is effective for migraine. {harm}",
    }
    record = citation(1, "Treating migraine: a meta-analysis.", sections, types=[META_ANALYSIS])
    assert notes(record) == {"Aspirin": "", "Sumatriptan": harm}
