from pathlib import Path

import pytest

from classifier.ely import ElyClassifier, load_head
from classifier.taxonomy import CODES, TAXONOMY
from classifier.training.ely_data import everyday_examples, written_examples
from medtext.errors import CurbsideError


@pytest.fixture(scope="module")
def classify(toolkit):
    ely = ElyClassifier(toolkit)
    return lambda text: ely.classify(text, toolkit.find_concepts(text))


def test_the_taxonomy_has_64_described_types():
    assert len(TAXONOMY) == 64
    assert all(kind.wording and kind.guidance and kind.path for kind in TAXONOMY.values())
    assert load_head(None).labels == CODES


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("What is the dose of amlodipine?", "2.1.1.2"),
        ("Can amlodipine cause edema?", "2.1.3.1"),
        ("Is warfarin safe in pregnancy?", "2.1.3.3"),
        ("Does aspirin interact with warfarin?", "2.1.4.1"),
        ("What is the best treatment for asthma?", "2.2.1.1"),
        ("How accurate is ultrasound for gout?", "1.3.2.1"),
        ("How common is migraine?", "4.1.1.1"),
        ("pyelonephritis prognosis", "4.3.1.1"),
        ("A 70-year-old man has gout and takes aspirin. He is well. What is the dose of metformin?", "2.1.1.2"),
    ],
)
def test_plain_questions_get_their_type(classify, text, code):
    assert classify(text).types[0].code == code


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("what's first line for gout in an old guy", "therapy"),
        ("asthma flare, would one dose of prednisone do anything?", "therapy"),
        ("pt w/ migraines every week, anything that keeps them from coming back?", "prevention"),
        ("started amlodipine and now her ankles are puffy. is it the pill", "harm"),
        ("can I trust a negative ultrasound for gout", "diagnosis"),
        ("will he grow out of this asthma", "prognosis"),
        ("can I bill for a gout phone call", "nonclinical"),
    ],
)
def test_everyday_wording_gets_its_task(classify, text, task):
    assert classify(text).task == task


def test_a_dose_that_is_only_mentioned_is_not_asked_for(classify):
    assert classify("does one dose of prednisone do anything for gout?").types[0].code == "2.1.2.1"
    assert classify("how much prednisone for gout?").types[0].code == "2.1.1.2"


def test_no_benchmark_question_is_trained_on():
    trained = {example.text.lower() for example in (*written_examples(), *everyday_examples())}
    tested = [
        example
        for path in (Path(__file__).parents[2] / "benchmarks").glob("*_questions.tsv")
        for example in everyday_examples(path)
    ]
    assert len(tested) > 600
    assert trained.isdisjoint(example.text.lower() for example in tested)


def test_every_type_can_be_reached(classify):
    reached = set()
    for example in written_examples():
        if example.code not in reached and classify(example.text).types[0].code == example.code:
            reached.add(example.code)
    assert reached == set(CODES)


def test_an_unsure_leaf_falls_back_on_a_surer_branch_and_task(classify):
    result = classify("What should I give for gout?")
    top = [result.branches(level)[0] for level in (1, 2, 3, 4)]
    assert top[0].code == "2"
    assert top[0].probability > top[1].probability >= top[2].probability >= top[3].probability
    assert top[3] == result.types[0]
    assert result.task == "therapy"
    assert sum(result.task_probabilities.values()) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("text", ["", "?", "x " * 2000, "\u0000 <b>é</b>"])
def test_odd_text_still_gets_three_types(classify, text):
    result = classify(text)
    assert len(result.types) == 3
    assert sum(result.probabilities.values()) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("damage", [lambda head: b"", lambda head: b"not weights", lambda head: head[:5000]])
def test_a_damaged_head_gets_a_clear_error(toolkit, damage):
    with pytest.raises(CurbsideError, match="damaged"):
        ElyClassifier(toolkit, head=damage(load_head(None).to_bytes()))
