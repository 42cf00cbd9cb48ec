import pytest

from cds.answers.actions import finish_question
from cds.answers.models import AskedQuestion, TypeSuggestion
from cds.answers.stored import answer_of, ask_of
from cds.jobs.models import Job
from classifier.question import Corrections
from tests.cds.answers.migraine import QUESTION, fill_library
from tests.cds.answers.samples import ANSWERS


@pytest.fixture(autouse=True)
def library(db, toolkit):
    fill_library()


def asked():
    return AskedQuestion.objects.get()


def analysis():
    return answer_of(asked()).analysis


def correct(client, what, **fields):
    return client.post(f"/q/{asked().id}/correct/{what}", fields, follow=True)


def test_asking_shows_the_library_s_answer_at_once_and_queues_the_search_of_pubmed(client):
    response = client.post("/", {"text": QUESTION}, follow=True)
    assert b"Sumatriptan is an effective treatment" in response.content
    assert Job.objects.get(kind="answer").subject_id == str(asked().id)
    assert {record.pmid for record in asked().cited.all()} == {"9001", "9002"}
    assert (asked().predicted_type, asked().state) == (analysis().types[0].code, "searching")


def test_without_pubmed_the_library_s_answer_is_final(client, settings):
    settings.CURBSIDE_PUBMED_OFF = True
    assert b"Provisional" not in client.post("/", {"text": QUESTION}, follow=True).content
    assert not Job.objects.filter(kind="answer")


@pytest.mark.parametrize("text", ["", "   ", "?!?! ###", "migraine " * 500, "a\x00b"], ids=range(5))
def test_a_bad_question_gets_a_message_and_is_not_lost(client, text):
    response = client.post("/", {"text": text})
    assert response.status_code == 400 and b'role="alert"' in response.content
    assert text.encode() in response.content
    assert not AskedQuestion.objects.exists()


def test_a_corrected_type_changes_the_answer_and_is_kept_apart_as_a_suggestion(client):
    client.post("/", {"text": QUESTION})
    predicted = asked().predicted_type
    correct(client, "type", position=0, code="1.3.2.1")
    assert answer_of(asked()).parts[0].view == "tests"
    assert (asked().predicted_type, TypeSuggestion.objects.get().chosen_type) == (predicted, "1.3.2.1")
    correct(client, "reset")
    assert analysis().types[0].code == predicted and not TypeSuggestion.objects.exists()


def test_only_the_slots_that_were_edited_count_as_corrections(client):
    client.post("/", {"text": QUESTION})
    correct(client, "frame", position=0, code=analysis().types[0].code, problem="migraine", intervention="ibuprofen")
    assert ask_of(asked()).corrections == Corrections(slots={0: {"intervention": "ibuprofen"}})
    assert {quote.pmid for quote in answer_of(asked()).parts[0].bottom_line} == {"9001"}


def test_an_abbreviation_s_sense_can_be_changed(client):
    client.post("/", {"text": "Does aspirin help MS?"})
    other = analysis().concepts[-1].other_senses[0]
    correct(client, "sense", word="MS", concept=other)
    assert analysis().concepts[-1].id == other


def test_a_near_spelling_is_used_only_once_it_is_chosen(client):
    page = client.post("/", {"text": "Does sumatripan help migraine?"}, follow=True).content
    assert b"Did you mean" in page and b"Sumatriptan is an effective" not in page.split(b"Near misses")[0]
    correct(client, "word", word="sumatripan", spelling="sumatriptan")
    assert asked().text == "Does sumatriptan help migraine?"


def test_an_unknown_word_can_be_confirmed_but_a_name_cannot(client):
    client.post("/", {"text": "Mrs Smith has migraine. Does blorvex help?"})
    assert b"Nothing was changed" in correct(client, "word", word="Smith").content
    correct(client, "word", word="blorvex")
    assert ask_of(asked()).corrections.confirmed == ("blorvex",)


def test_filters_narrow_the_answer_are_shown_and_can_be_cleared(client):
    client.post("/", {"text": QUESTION})
    assert b"As of 2015" in correct(client, "filters", before=2015).content
    assert answer_of(asked()).ranking == ("9001",)
    correct(client, "filters", designs=["meta-analysis"])
    assert answer_of(asked()).ranking == ("9002",)
    correct(client, "filters")
    assert len(answer_of(asked()).ranking) == 2


@pytest.mark.parametrize(
    ("what", "fields"),
    [
        ("type", {"position": 7, "code": "2.1.2.1"}),
        ("type", {"position": 0, "code": "9.9"}),
        ("filters", {"since": 2020, "before": 2010}),
        ("sense", {"word": "migraine", "concept": "D1"}),
    ],
)
def test_a_bad_correction_changes_nothing(client, what, fields):
    client.post("/", {"text": QUESTION})
    assert b"Nothing was changed" in correct(client, what, **fields).content
    assert asked().revision == 0


def test_an_edited_query_goes_to_the_worker_until_the_question_is_corrected(client):
    client.post("/", {"text": QUESTION})
    correct(client, "query", query="migraine[ti]\r\nAND aspirin")
    assert ask_of(asked()).options.pubmed_query == "migraine[ti] AND aspirin"
    correct(client, "type", position=0, code="2.1.2.1")
    assert not ask_of(asked()).options.pubmed_query


def test_a_worker_still_busy_with_the_uncorrected_question_cannot_overwrite_the_answer(client):
    client.post("/", {"text": QUESTION})
    as_the_worker_saw_it = asked()
    correct(client, "type", position=0, code="1.3.2.1")
    finish_question(asked=as_the_worker_saw_it, answer=ANSWERS["options"])
    assert asked().final is None and asked().state == "searching"


def test_feedback_is_kept(client):
    client.post("/", {"text": QUESTION})
    client.post(f"/q/{asked().id}/feedback", {"helpful": "no"})
    assert asked().helpful is False
