import pytest

from cds.curation.knowledge.local_toolkit import LocalToolkit
from classifier.analyser import Analyser
from classifier.ely import ElyClassifier
from evidence.pipeline import Options, Pipeline
from evidence.policy import Policy
from retrieval.publication_types import RETRACTED, TRIAL_PROTOCOL
from retrieval.templates import TEMPLATES
from tests.evidence.pipeline.papers import answers, order, reasons, trial
from tests.records import citation


def test_a_paper_that_misses_the_drug_or_the_problem_is_a_near_miss_and_comes_last(library, find):
    library.load(trial(1), trial(2, drug="naproxen"), trial(3, problem="asthma"))
    found = find("Does sumatriptan help migraine?")
    assert answers(found) == [1]
    assert order(found)[0] == 1 and set(order(found)) == {1, 2, 3}
    assert "does not mention sumatriptan" in reasons(found.ranked[order(found).index(2)])


def test_a_drug_class_finds_its_members(library, find):
    library.load(trial(1, "apixaban", "atrial fibrillation"), trial(2, "amlodipine", "atrial fibrillation"))
    assert answers(find("Do anticoagulants help in atrial fibrillation?")) == [1]


@pytest.mark.parametrize(
    ("asked", "studied"),
    [
        ("hypertension", "portal hypertension"),
        ("hypertension", "pulmonary hypertension"),
        ("depression", "bipolar depression"),
        ("rebound headache", "post-traumatic headache"),
    ],
)
def test_another_disease_that_shares_a_word_is_not_the_one_asked_about(library, find, asked, studied):
    library.load(trial(1, "propranolol", studied), trial(2, "propranolol", asked))
    assert answers(find(f"What is the best treatment for {asked}?")) == [2]


def test_a_look_alike_is_meant_when_another_term_points_to_it(library, find):
    library.load(trial(1, "amlodipine", "pregnancy-induced hypertension"))
    assert answers(find("What is the best treatment for hypertension?")) == []
    assert answers(find("What is the best treatment for hypertension in pregnancy?")) == [1]


def test_a_study_under_an_equivalent_heading_answers(library, find):
    library.load(trial(1, "aspirin", "colorectal cancer"), trial(2, "aspirin", "asthma"))
    assert answers(find("Does aspirin help colon cancer?")) == [1]


@pytest.mark.parametrize("aside", ["Two of the patients also had migraine.", "None of the patients had migraine."])
def test_a_mention_in_passing_is_not_an_answer(library, find, aside):
    text = f"We treated 80 adults with asthma. {aside} Budesonide improved asthma control."
    library.load(citation(1, "Budesonide treatment for asthma.", text))
    assert answers(find("What is the best treatment for migraine?")) == []


def test_nothing_answers_a_question_about_an_unknown_drug(library, find):
    library.load(trial(1, "budesonide", "asthma"))
    found = find("Does zorbafenib help asthma?")
    assert order(found) == [1] and answers(found) == []


def test_a_held_back_word_is_answered_by_the_librarys_studies_that_have_it(library, find):
    library.load(trial(1, "budesonide", "asthma"), trial(2, "Zorblax", "asthma"))
    found = find("Does Zorblax help asthma?")
    assert answers(found) == [2] and found.question.unknown == ()
    assert not any("zorblax" in search.query.lower() for search in found.searches)


def test_a_paper_that_shares_a_slip_does_not_answer(library, find):
    library.load(trial(1, "metformn", "asthma"))
    assert answers(find("Does metformn help asthma?")) == []


def test_a_qualifier_that_no_answer_covers_is_reported_as_dropped(library, find):
    library.load(trial(1))
    assert [term.text for term in find("How should I treat migraine in pregnancy?").dropped] == ["pregnancy"]
    library.load(trial(2, people="pregnant women"))
    found = find("How should I treat migraine in pregnancy?")
    assert found.dropped == () and answers(found) == [2, 1]


@pytest.mark.parametrize(
    "fields",
    [
        {"types": [RETRACTED]},
        {"links": [("RetractionIn", "9")]},
        {"links": [("RetractionOf", "9")]},
        {"links": [("CorrectedandRepublishedIn", "9")]},
        {"types": [TRIAL_PROTOCOL]},
        {"people": "rats", "types": [], "headings": [("D000818", "Animals"), ("D051381", "Rats")], "medline": True},
    ],
)
def test_what_is_not_evidence_is_never_listed(library, find, fields):
    library.load(trial(1), trial(2, **fields))
    assert order(find("Does sumatriptan help migraine?")) == [1]


def test_missing_metadata_excludes_nothing(library, find):
    library.load(citation(1, "Sumatriptan for migraine.", year=None, journal=""))
    assert answers(find("Does sumatriptan help migraine?", before=2005, since=2000)) == [1]


def test_a_record_asked_for_by_number_is_shown_or_explained(library, find):
    library.load(trial(11111111), trial(22222222, types=[RETRACTED]))
    found = find("PMID 11111111, PMID 22222222, PMID 33333333")
    assert answers(found) == [11111111]
    assert [str(one.reason) for one in found.set_aside] == [
        "PMID 22222222 has been retracted.",
        "No record with PMID 33333333 was found.",
    ]


def test_either_of_two_choices_answers_but_a_mere_comparator_does_not(library, find):
    library.load(trial(1), trial(2, drug="naproxen"))
    assert set(answers(find("Is sumatriptan or naproxen better for migraine?"))) == {1, 2}
    assert answers(find("Is sumatriptan better than naproxen for migraine?")) == [1]


def test_papers_on_a_common_disease_do_not_answer_for_a_rare_one_named_after_it(library, find):
    library.load(trial(1, "budesonide", "asthma"))
    assert answers(find("I have trabecular autophagic asthma and can find nothing about it. How is it treated?")) == []


def test_a_sites_own_word_for_a_disease_finds_what_its_name_would(toolkit, library):
    library.load(trial(1), trial(2, "budesonide", "asthma"))
    local = LocalToolkit(toolkit, {"code violet": "D008881"})
    question = Analyser(local, ElyClassifier(toolkit)).analyse("What helps code violet?")
    pipeline = Pipeline(toolkit, library.reader, library, None, Policy(), TEMPLATES)
    assert answers(pipeline.find(question, Options(source="library"))[0]) == [1]


def test_an_outcome_in_the_askers_own_words_is_given_up_and_named(library, find):
    library.load(trial(1))
    found = find("Does sumatriptan prevent migrainous attacks in patients with migraine?")
    assert answers(found) == [1] and [term.text for term in found.dropped] == ["migrainous attacks"]
