import textwrap
from itertools import pairwise

import msgspec
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from evidence.reading import Design, Reading, Role
from tests.cpu_time import cpu_seconds
from tests.records import citation

TITLE = "Warfarin versus aspirin for the prevention of stroke in atrial fibrillation."
TRIAL = {
    "BACKGROUND": "Atrial fibrillation increases the risk of stroke. Aspirin is effective in some patients.",
    "OBJECTIVE": "To compare warfarin with aspirin in patients with atrial fibrillation.",
    "METHODS": "We randomly assigned 973 patients with atrial fibrillation to warfarin or aspirin 75 mg daily. "
    "The primary outcome was fatal or disabling stroke. The mean follow-up was 2.7 years.",
    "RESULTS": "Warfarin reduced the risk of stroke (relative risk 0.48, 95% CI 0.28 to 0.80; P = 0.003). "
    "Major bleeding was more common with warfarin.",
    "CONCLUSIONS": "Warfarin is more effective than aspirin in preventing stroke in atrial fibrillation. "
    "Further research is needed.",
}
FINDING = [
    "Warfarin reduced the risk of stroke (relative risk 0.48, 95% CI 0.28 to 0.80; P = 0.003).",
    "Warfarin is more effective than aspirin in preventing stroke in atrial fibrillation.",
]


def quotable(text, reading):
    return [" ".join(s.of(text).split()) for s in reading.sentences if s.is_finding]


def test_reads_a_trial(read):
    text, reading = read(TITLE, TRIAL)
    assert (reading.design, reading.sample_size, reading.patient_oriented) == (Design.RANDOMIZED_TRIAL, 973, True)
    assert reading.follow_up.of(text) == "mean follow-up was 2.7 years"
    finding = [reading.sentences[at].of(text) for at in reading.finding]
    assert set(FINDING) <= set(finding) and "Further research is needed." not in finding
    spans = {label: " | ".join(s.of(text).lower() for s in reading.pico if s.label == label) for label in "PICO"}
    assert "atrial fibrillation" in spans["P"] and "warfarin" in spans["I"]
    assert "aspirin" in spans["C"] and "stroke" in spans["O"]


@pytest.mark.parametrize(
    "section",
    [
        "{text}",
        "{LABEL}: {text}",
        "{Label}: {text}",
        "{LABEL}. {text}",
        "{LABEL}--{text}",
        "{LABEL} {text}",
        "\n{Label}\n{text}",
    ],
)
def test_headings_in_the_text_or_none_give_the_same_quotations(read, section):
    parts = (section.format(LABEL=label, Label=label.title(), text=text) for label, text in TRIAL.items())
    assert quotable(*read(TITLE, " ".join(parts))) == quotable(*read(TITLE, TRIAL))


def test_a_pasted_abstract_may_be_wrapped_or_lack_its_title(reader, read):
    body = " ".join(TRIAL.values())
    for text in (body, f"{TITLE}\r\n\r\n" + "\r\n".join(textwrap.wrap(body, 72))):
        reading = reader.read_text(text)
        assert quotable(text, reading) == quotable(*read(TITLE, TRIAL))
    assert (reading.sentences[0].of(text), reading.sentences[0].role) == (TITLE, Role.TITLE)


def test_a_word_that_could_be_a_heading_stays_in_its_sentence(read):
    sentences = ["Results were similar in both groups.", "Patients with asthma improved most."]
    assert set(sentences) <= set(quotable(*read(abstract={"RESULTS": " ".join(sentences)})))


@pytest.mark.parametrize(
    "ending",
    [
        "Warfarin also reduced the rate of(ABSTRACT TRUNCATED AT 250 WORDS)",
        "Warfarin also reduced the rate of",
        "Copyright 2004 John Wiley & Sons, Ltd.",
        "© 2019 Elsevier Inc. All rights reserved.",
        "This trial is registered with ClinicalTrials.gov, number NCT00000001.",
        "(Funded by the Stroke Fund; ClinicalTrials.gov number, NCT00000001.).",
        "The implications for practice are discussed.",
        "Should warfarin be used more often?",
    ],
)
def test_what_follows_a_conclusion_is_not_a_finding(read, ending):
    assert quotable(*read(TITLE, {"CONCLUSIONS": f"{FINDING[1]} {ending}"})) == [FINDING[1]]


def test_a_narrative_reviews_background_is_not_a_finding(read):
    abstract = (
        "Asthma is a common disease of the airways. Inhaled corticosteroids are the mainstay of treatment. "
        "Many patients remain poorly controlled. Several new drugs have been developed in recent years. "
        "This article reviews their place in therapy."
    )
    assert read("Managing asthma.", abstract)[1].finding == ()


def test_the_main_result_outweighs_a_call_for_research(read):
    _, reading = read(TITLE, TRIAL)
    *_, conclusion, call = reading.sentences
    assert conclusion.weight > 0.7 > 0.2 > call.weight


def test_a_finding_keeps_to_75_words(read):
    text, reading = read(TITLE, {"RESULTS": " ".join([FINDING[0]] * 9), "CONCLUSIONS": FINDING[1]})
    assert 55 < sum(len(reading.sentences[at].of(text).split()) for at in reading.finding) <= 75


@pytest.mark.parametrize(
    ("sentence", "harm", "refers"),
    [
        ("The drug was well tolerated.", True, True),
        ("Nausea was more common with metformin.", True, False),
        ("However, aspirin did not prevent stroke.", False, True),
        ("This study shows that aspirin prevents stroke.", False, False),
        ("Such patients may safely be spared surgery.", False, True),
    ],
)
def test_marks_harms_and_sentences_that_cannot_stand_alone(result, sentence, harm, refers):
    marked = result(sentence)[1].sentences[1]
    assert (marked.states_harm, marked.refers_back) == (harm, refers)


def test_surrogate_outcomes_are_not_patient_oriented(read):
    abstract = {
        "METHODS": "We randomized 80 patients with previous stroke to lisinopril or placebo. "
        "The primary outcome was systolic blood pressure.",
        "RESULTS": "Lisinopril lowered systolic blood pressure and diastolic blood pressure (P < 0.01).",
    }
    assert read("Lisinopril and blood pressure.", abstract)[1].patient_oriented is False


def test_a_record_with_no_abstract_or_no_text_is_read(reader):
    study = reader.read(citation(title="Asthma in children."))
    assert [s.role for s in study.reading.sentences] == [Role.TITLE] and len(study.vector) == 384
    assert reader.read(citation(title="")).reading.finding == ()
    assert reader.read_text("") == Reading()


def test_a_known_vector_is_kept_and_reading_twice_gives_the_same(reader):
    record = citation(title=TITLE, abstract=TRIAL)
    study = reader.read(record)
    assert reader.read(record) == study
    assert reader.read(record, vector=b"known").vector == b"known"
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(study.reading), type=Reading) == study.reading


@pytest.mark.parametrize(
    "piece",
    [" ".join(TRIAL.values()) + " ", "aspirin 5 mg reduced pain and ", "RESULTS: ", "(RR 1.5, ", "1 ", "a", " ", "no-"],
)
def test_time_grows_in_step_with_length(reader, piece):
    def seconds(length):
        text = "We " + piece * (length // len(piece)) + "ended."
        return cpu_seconds(lambda: reader.read_text(text))

    seconds(2_000)
    assert seconds(40_000) < 30 * seconds(5_000) + 0.2


PIECES = [
    *TRIAL.values(),
    "RESULTS:",
    "\n",
    "(",
    ")",
    "OR 0.5 (0.2-0.9)",
    "İ",
    "0·5",
    "𝛼",
    "\ud800",
    "%",
    "-",
    ".",
    "٣ mg",
    "²",
    "sensitivity of 90%",
]


@seed(4)
@settings(max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=12), max_size=12).map(" ".join))
def test_every_span_lies_in_the_text(reader, text):
    reading = reader.read_text(text)
    subjects = [figure.subject for figure in reading.figures if figure.subject]
    for span in (*reading.sentences, *reading.pico, *reading.figures, *subjects):
        assert 0 <= span.start < span.end <= len(text)
        assert span.of(text) == span.of(text).strip()
        assert any(sentence.holds(span) for sentence in reading.sentences)
    assert all(a.end <= b.start for a, b in pairwise(reading.sentences))
    assert all(reading.sentences[at].is_finding for at in reading.finding)
