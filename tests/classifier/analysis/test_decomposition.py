import pytest

from classifier.decomposition import MAX_QUESTIONS


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("What is gout and how is it treated?", ["What is gout", "how is gout treated?"]),
        ("I have asthma. What causes this condition?", ["What causes asthma?"]),
        ("She has gout. What is the prognosis?", ["What is the prognosis for gout?"]),
        ("How is gout diagnosed and treated?", ["How is gout diagnosed?", "How is gout treated?"]),
        ("Cause, prognosis and treatment of gout", ["Cause of gout", "prognosis of gout", "treatment of gout"]),
        ("Tell me about gout, including treatment", ["Tell me about gout", "Tell me about gout: treatment"]),
        ("Colchicine or naproxen for gout?", ["Colchicine or naproxen for gout?"]),
        ("She is on warfarin. Is it safe in pregnancy?", ["Is warfarin safe in pregnancy?"]),
        ("He has gout. Is it safe to give naproxen?", ["Is it safe to give naproxen?"]),
        ("Colchicine and naproxen. Do these things work in gout?", ["Do Colchicine, naproxen work in gout?"]),
        ("Does colchicine help gout? Is that true? I should look this up. Thanks!", ["Does colchicine help gout?"]),
        ("1) what causes gout 2) does colchicine work", ["what causes gout", "does colchicine work (gout)"]),
        ("- what causes gout\n- does colchicine work", ["what causes gout", "does colchicine work (gout)"]),
        ("what causes gout how long does it last", ["what causes gout", "how long does gout last"]),
        ("Do you know how is gout treated?", ["Do you know how is gout treated?"]),
        ("When and how do I stop warfarin?", ["When do I stop warfarin?", "how do I stop warfarin?"]),
        ("What causes gout and do steroids help?", ["What causes gout", "do steroids help (gout)?"]),
        ("Is aspirin safe in stage 2) gout?", ["Is aspirin safe in stage 2) gout?"]),
    ],
)
def test_each_question_stands_alone(analyse, text, wanted):
    assert [question.text for question in analyse(text).questions] == wanted


def test_background_is_set_apart_with_its_kinds(analyse):
    text = "74-year-old man with dyspnea. Remote smoker. What could be causing it, and is there any treatment?"
    question = analyse(text)
    assert [(part.of(text), part.kinds) for part in question.background] == [
        ("74-year-old man with dyspnea.", ("symptom",)),
        ("Remote smoker.", ("lifestyle",)),
    ]
    assert question.focus.of(text) == "dyspnea"
    assert [[term.text for term in one.pico.problem] for one in question.questions] == [["dyspnea"], ["dyspnea"]]


def test_is_that_true_asks_about_the_claim_before_it(analyse, slots):
    (question,) = analyse("A friend told him that lisinopril can cause cough. Is that true?").questions
    assert slots(question) == {"intervention": ["lisinopril"], "outcome": ["cough"]}


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("68M with gout. does he need colchicine. which drug is best", 2),
        ("dose of colchicine for gout? do steroids help", 2),
        ("He read that lisinopril can cause cough. Is that true? Is amlodipine safer?", 2),
        ("does lisinopril cause cough and how common is it", 1),
        ("What is gout and how common is it?", 2),
        ("He has gout. Will be flying to Japan. Does colchicine help?", 1),
        ("1. Asthma stable. 2. Gout worse. Does colchicine help?", 1),
    ],
)
def test_no_question_is_lost_and_no_note_is_taken_for_one(analyse, text, count):
    assert len(analyse(text).questions) == count


def test_a_request_needs_no_question_mark(analyse):
    question = analyse("My son has asthma. I would like to know about treatment.")
    assert len(question.background) == len(question.questions) == 1
    assert question.questions[0].text.startswith("I would like")


def test_questions_past_the_limit_are_counted(analyse):
    question = analyse("What causes gout? " * (MAX_QUESTIONS + 3))
    assert (len(question.questions), question.questions_left_out) == (MAX_QUESTIONS, 3)


def test_a_french_question_keeps_its_own_words_and_offsets(analyse, slots):
    text = "Quel est le traitement de l'asthme chez la femme enceinte ?"
    question = analyse(text)
    assert (question.language, question.focus.of(text)) == ("fr", "asthme")
    assert "asthme" in question.questions[0].text
    assert slots(question.questions[0]) == {"problem": ["asthma"], "population": ["pregnancy"]}
