import pytest

from evidence.reading import Design
from retrieval import publication_types as types

RANDOMIZED = {"METHODS": "We randomly assigned 120 patients to aspirin or placebo.", "RESULTS": "Pain fell by 20%."}
SEARCHED = {
    "METHODS": "We searched MEDLINE and EMBASE for randomized controlled trials. We chose them independently.",
    "RESULTS": "Twelve trials involving 3,400 participants were included. Aspirin reduced pain.",
}
MICE = {"METHODS": "Forty mice were randomly assigned to aspirin or saline.", "RESULTS": "Treated mice lived longer."}


def design(read, title="Aspirin for pain.", abstract="", **fields):
    return read(title, abstract, **fields)[1].design


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"types": [types.RANDOMIZED_TRIAL, types.CLINICAL_TRIAL]}, Design.RANDOMIZED_TRIAL),
        ({"types": [types.META_ANALYSIS, types.REVIEW]}, Design.META_ANALYSIS),
        ({"types": [types.PRACTICE_GUIDELINE, types.REVIEW]}, Design.GUIDELINE),
        ({"types": [types.COMMENT, types.RANDOMIZED_TRIAL]}, Design.OPINION),
        ({"types": [types.TRIAL_PROTOCOL, types.RANDOMIZED_TRIAL]}, Design.PROTOCOL),
        ({"types": [types.REVIEW], "journal": "Cochrane Database Syst Rev"}, Design.SYSTEMATIC_REVIEW),
        ({"is_book": True}, Design.BOOK),
        ({"headings": [("", "Humans"), ("", "Case-Control Studies")]}, Design.CASE_CONTROL),
        ({"headings": [("", "Animals"), ("", "Rats")]}, Design.LABORATORY),
    ],
)
def test_indexing_gives_the_design(read, fields, expected):
    assert design(read, **fields) is expected


def test_a_review_of_randomized_trials_is_no_trial(read):
    _, reading = read("Aspirin for pain: a review of randomized trials.", SEARCHED)
    assert (reading.design, reading.study_count, reading.sample_size) == (Design.SYSTEMATIC_REVIEW, 12, 3400)


def test_non_randomized_is_not_randomized(read):
    abstract = {"METHODS": "In a non-randomized controlled trial, 80 patients received aspirin or placebo."}
    assert read("Aspirin for pain: a non-randomised trial.", abstract)[1].likely_design is Design.TRIAL


def test_trials_named_in_the_background_are_others_work(read):
    abstract = {
        "BACKGROUND": "In a randomized controlled trial, aspirin prevented stroke.",
        "METHODS": "We did a retrospective cohort study of 5000 patients.",
        "RESULTS": "Aspirin use was associated with fewer strokes.",
    }
    assert design(read, abstract=abstract) is Design.COHORT


def test_a_protocol_has_no_finding(read):
    abstract = {
        "METHODS": "Patients will be randomized to aspirin or placebo.",
        "DISCUSSION": "Aspirin may reduce pain.",
    }
    _, reading = read("Aspirin for pain: study protocol for a randomized controlled trial.", abstract)
    assert (reading.design, reading.finding) == (Design.PROTOCOL, ())


@pytest.mark.parametrize(
    "title",
    ["A protocol for weaning from ventilation: a randomized trial.", "Per-protocol analysis of a trial of aspirin."],
)
def test_a_trial_of_a_protocol_is_no_protocol(read, title):
    assert design(read, title, RANDOMIZED) is Design.RANDOMIZED_TRIAL


def test_a_randomized_study_in_mice_is_a_laboratory_study(read):
    assert design(read, "Aspirin prolongs survival in mice.", MICE) is Design.LABORATORY
    assert design(read, "Aspirin prolongs survival.", MICE) is Design.LABORATORY


@pytest.mark.parametrize(
    ("title", "fields"),
    [
        ("Aspirin for pain.", {"headings": [("", "Animals")]}),
        ("Antibiotics for bites of dogs and cats.", {}),
        ("Aspirin before in vitro fertilization.", {}),
    ],
)
def test_a_human_trial_that_mentions_animals_is_a_trial(read, title, fields):
    abstract = {"BACKGROUND": "Aspirin relieves pain in mice and in rats.", **RANDOMIZED}
    assert design(read, title, abstract, **fields) is Design.RANDOMIZED_TRIAL


def test_a_bare_title_shows_no_design(read):
    assert design(read, "Aspirin and the heart.") is None


def test_a_clinical_trial_in_pets_is_an_animal_study(read):
    title = "Amlodipine: a randomized clinical trial in 12 cats with hypertension."
    abstract = {"METHODS": "Six cats were randomized to amlodipine, and six to placebo.", "RESULTS": "Pressure fell."}
    assert design(read, title, abstract) is Design.LABORATORY


def test_an_animal_study_is_known_without_headings_though_its_title_sounds_clinical(read):
    abstract = {
        "METHODS": "Amphotericin was given for a week in an immunosuppressed rabbit preparation.",
        "RESULTS": "It cleared the lungs of 8 of 10 animals.",
        "CONCLUSIONS": "It may be of use to patients.",
    }
    assert design(read, "Amphotericin for experimental aspergillosis.", abstract) is Design.LABORATORY


def test_a_study_of_cat_allergy_is_not_an_animal_study(read):
    abstract = {"METHODS": "Loratadine was taken before cat exposure.", "RESULTS": "Sneezing fell by 40%."}
    assert design(read, "Loratadine for cat allergy.", abstract) is not Design.LABORATORY
