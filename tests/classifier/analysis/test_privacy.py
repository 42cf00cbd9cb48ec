import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

NAMES = ["Rose", "Wilson", "Parkinson", "Iris", "Ginger", "Candida", "Boston", "Okafor", "Priya Raman", "Tom Hand"]
USES = [
    "Mrs. {} has gout. What is the best treatment?",
    "{} has gout. What is the best treatment?",
    "{}, 54, is here with gout. Is colchicine effective?",
    "My patient {} has gout, does colchicine help?",
    "Can {} take colchicine for gout?",
    "What is the best treatment for {}'s gout?",
    "How do I treat {} for her gout?",
    "Best treatment for gout? Name: {}",
]


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize("use", USES)
def test_a_name_is_never_sent_in_any_letter_case(analyse, sendable, use, case):
    for name in NAMES:
        sent = sendable(analyse(case(use.format(name))))
        assert "gout" in sent, name
        assert not any(part[:-1] in sent for part in name.lower().split() if len(part) > 3), name


@pytest.mark.parametrize(
    ("private", "held", "reason"),
    [
        ("She lives on Cherry Street.", "Cherry Street", "place"),
        ("she is at 22 tobacco lane.", "22 tobacco lane", "place"),
        ("She is from Boston.", "Boston", "place"),
        ("Seen on 3 March 2024.", "3 March 2024", "date"),
        ("DOB 3/4/1950.", "3/4/1950", "date"),
        ("MRN 4482913.", "MRN 4482913", "number"),
        ("Call 555-123-4567.", "555-123-4567", "number"),
        ("Write to ginger@example.org.", "ginger@example.org.", "number"),
    ],
)
def test_places_dates_and_numbers_are_held_back(analyse, sendable, private, held, reason):
    question = analyse(f"{private} What is the best treatment for gout?")
    assert [(word.text, word.reason) for word in question.held_back] == [(held, reason)]
    assert sendable(question) == "gout gout"
    assert question.pmids == ()


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Mr Wilson has Wilson disease. What is the treatment?", "wilson disease"),
        ("What is the best treatment for Parkinson's disease?", "parkinson"),
        ("Does ginger help migraine?", "ginger"),
        ("How good is the Bishop score?", "bishop score"),
        ("Is the Child-Pugh score useful in cirrhosis?", "child-pugh"),
        ("What is the treatment of mallet finger?", "mallet finger"),
        ("What is the treatment of CGD?", "granulomatous"),
        ("Is the Epley maneuver effective?", "epley"),
        ("Does quorlatinib help asthma?", "quorlatinib"),
    ],
)
def test_clinical_uses_of_names_and_plainly_clinical_words_are_sent(analyse, sendable, text, term):
    assert term in sendable(analyse(text))


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Does Zorblax help asthma?", "Zorblax"),
        ("is blorptex safe with warfarin", "blorptex"),
        ("What is the treatment for snarfle?", "snarfle"),
        ("Is aspirin effective for glorp disease?", "glorp"),
        ("Does colchicine or blorptex help gout?", "blorptex"),
    ],
)
def test_an_unknown_drug_or_condition_is_held_back_until_confirmed(analyse, sendable, text, word):
    question = analyse(text)
    assert question.questions[0].unknown == (word,)
    assert word.lower() not in sendable(question)
    confirmed = analyse(text, confirmed=(word,))
    assert (confirmed.questions[0].unknown, confirmed.held_back) == ((), ())
    assert word.lower() in sendable(confirmed)


def test_a_near_spelling_is_offered_and_never_swapped_in(analyse, sendable):
    question = analyse("What is the dose of warfarin? Is metformn safe in asthma?")
    assert [(word.text, word.suggestions) for word in question.held_back] == [("metformn", ("metformin",))]
    assert (question.questions[1].unknown, question.questions[1].is_misspelt) == (("metformn",), True)
    assert "metformin" not in sendable(question)


def test_a_misspelt_drug_is_not_passed_over_for_an_earlier_one(analyse):
    dose = analyse("She is on warfarin. Is metformn better, and what is the dose?").questions[1]
    assert dose.unknown == ("metformn",)


def test_a_name_cannot_be_confirmed(analyse, sendable):
    assert "okafor" not in sendable(analyse("Does Mrs Okafor need colchicine for gout?", confirmed=("Okafor",)))


def test_an_unknown_word_beside_the_question_does_not_block_it(analyse):
    question = analyse("Is colchicine safe for Priya with gout?")
    assert question.questions[0].unknown == ()
    assert [word.text for word in question.held_back] == ["Priya"]


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.text("bcdfgjkqvwxz", min_size=4, max_size=10), st.sampled_from(USES), st.sampled_from([str, str.title]))
def test_no_made_up_word_is_ever_sent(analyse, sendable, word, use, case):
    assert word not in sendable(analyse(use.format(case(word))))


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Does tamsulosin help kidney stones pass?", "pass"),
        ("Is honey any good for cough in toddlers?", "honey"),
        ("What causes black stool?", "black"),
        ("Does a rose thorn cause cellulitis?", "rose"),
        ("What is the Westermark sign in asthma?", "Westermark"),
    ],
)
def test_a_word_that_is_also_a_name_stops_nothing_where_no_person_stands(analyse, text, word):
    question = analyse(text)
    assert question.questions[0].unknown == (), word
    assert all(held.reason == "unknown" for held in question.held_back)


@pytest.mark.parametrize("name", ["honey", "pass", "black", "stone", "winter", "olive"])
@pytest.mark.parametrize(
    "use", ["{} woke up with gout. does colchicine help?", "should i start {} on colchicine for gout?"]
)
def test_the_same_word_is_never_sent_where_a_person_stands(analyse, sendable, use, name):
    assert name not in sendable(analyse(use.format(name)))


def test_a_name_in_a_persons_place_does_not_stop_the_answer(analyse):
    question = analyse("can i give margaret colchicine for gout?")
    assert [(word.text, word.reason) for word in question.held_back] == [("margaret", "name")]
    assert question.questions[0].unknown == ()


def test_a_text_of_nothing_but_doubtful_words_sends_none_that_was_not_judged(analyse, sendable):
    assert "ginger" not in sendable(analyse(f"{'brown, ' * 60}. does ginger help gout?"))


def test_a_word_that_was_a_name_once_is_not_sent_when_it_recurs(analyse, sendable):
    assert "olive" not in sendable(analyse("olive woke up with gout. is colchicine or olive better?"))


def test_an_abbreviation_that_authors_differ_on_is_offered_spelt_out(analyse, sendable):
    question = analyse("What is the treatment of NEC?")
    assert "necrotizing enterocolitis" in question.held_back[0].suggestions
    assert sendable(question) == ""


def test_a_slip_that_some_authors_share_still_gets_its_spelling(analyse):
    question = analyse("is hydroclorothiazide safe in gout")
    assert (question.held_back[0].suggestions, question.questions[0].is_misspelt) == (("hydrochlorothiazide",), True)


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("What causes a jaw mass?", "jaw mass"),
        ("What causes a green discharge?", "green discharge"),
        ("Does tobacco cause gout?", "tobacco"),
        ("Does aspirin harm the eye?", "eye"),
    ],
)
def test_a_word_that_is_seldom_a_name_is_sent_when_it_is_asked_about(analyse, sendable, text, term):
    assert term in sendable(analyse(text))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("can bone safely stop colchicine for gout?", "bone"),
        ("pt green gout colchicine duration", "green"),
        ("hunger's gout has flared. is colchicine effective?", "hunger"),
        ("Desanctis's gout has flared. Is colchicine effective?", "desanctis"),
        ("WHAT IS THE BEST GOUT DRUG FOR MARINE?", "marine"),
    ],
)
def test_nor_is_it_sent_where_it_may_be_the_patient(analyse, sendable, text, name):
    assert name not in sendable(analyse(text))


@pytest.mark.parametrize("text", ["Does lemon water help gout?", "Does junk mail cause gout?"])
def test_a_term_with_a_held_back_word_is_offered_whole_and_none_of_it_is_sent(analyse, sendable, text):
    question, term = analyse(text), " ".join(text.split()[1:3])
    assert (sendable(question), [held.text for held in question.held_back]) == ("gout gout", [term])
    assert term in sendable(analyse(text, confirmed=(term,)))
