"""From the form to the worker and back: every request to PubMed, every link off the site, and the log."""

import logging
from urllib.parse import unquote_plus

import pytest
from django.core.management import call_command
from lxml import html

from cds.answers.models import AskedQuestion
from cds.answers.stored import answer_of
from cds.answers.tasks import answer_question
from retrieval.publication_types import RANDOMIZED_TRIAL
from tests.cds.answers.migraine import REVIEW, TRIAL, fill_library
from tests.records import citation


def trial_of(pmid, treatment, illness):
    sections = {
        "METHODS": f"We randomised 240 adults with {illness} to {treatment} or placebo.",
        "CONCLUSIONS": f"{treatment.capitalize()} is an effective treatment for {illness} in adults.",
    }
    title = f"{treatment.capitalize()} for {illness}: a randomized controlled trial."
    return citation(pmid, title, sections, year=2020, types=[RANDOMIZED_TRIAL])


@pytest.fixture(autouse=True)
def library(db, toolkit, fake_pubmed):
    fill_library(TRIAL, REVIEW, trial_of("9003", "water", "migraine"), trial_of("9004", "blorvex", "migraine"))


def finished(client):
    """The page, once the worker has had its turn."""
    asked = AskedQuestion.objects.get()
    answer_question(str(asked.id), lambda step: None)
    return html.fromstring(client.get(f"/q/{asked.id}").content)


def ask(client, text):
    client.post("/", {"text": text})
    return finished(client)


def correct(client, what, **fields):
    client.post(f"/q/{AskedQuestion.objects.get().id}/correct/{what}", fields)
    return finished(client)


def ways_out(page):
    """Its links, the query offered for editing, and the broader question."""
    found = page.xpath("//a/@href | //textarea[@name='query']/text() | //button[@name='text']/@value")
    return unquote_plus(" ".join(found))


def part():
    return answer_of(AskedQuestion.objects.get()).parts[0]


@pytest.mark.parametrize("hits", [0, 200, 500], ids=["widened", "loosened", "narrowed"])
@pytest.mark.parametrize(
    ("text", "private"),
    [
        ("Mrs Quince, MRN 4482913, of Boston has migraine. Does aspirin help?", ["quince", "4482913", "boston"]),
        ("Does zorblat help acute migraine in a breastfeeding woman?", ["zorblat"]),
        ("pt stone migraine severe, is lemon water better than aspirin?", ["stone", "lemon"]),
        ("What is the dose of zorblat for migraine? Is sumatripan safe?", ["zorblat", "sumatripan"]),
        ("PHYSIOTHERAPY FOR SOL WITH MIGRAINE?", ['"sol"', "=sol", " sol ", "methacrylate"]),
    ],
)
def test_a_held_back_word_is_in_no_request_link_or_log(client, fake_pubmed, caplog, text, private, hits):
    caplog.set_level(logging.DEBUG)
    fake_pubmed.add(*(citation(str(pmid), "Migraine.") for pmid in range(1, hits + 1)))
    fake_pubmed.unfetchable = set(fake_pubmed.records)
    page = ask(client, text)
    requests = str(fake_pubmed.requests).lower()
    assert "migraine" in requests and "migraine" in ways_out(page)
    left = f"{requests} {ways_out(page)} {caplog.text}".lower()
    assert [word for word in private if word in left] == []


def test_a_word_typed_into_a_slot_passes_the_same_gate(client, fake_pubmed):
    ask(client, "Does aspirin help migraine?")
    page = correct(client, "frame", position=0, code="2.1.2.1", problem="migraine", intervention="zorblat, ibuprofen")
    assert "ibuprofen" in fake_pubmed.searches[-1]
    assert "zorblat" not in f"{fake_pubmed.requests} {ways_out(page)}"


def test_the_rest_of_a_term_is_neither_searched_nor_its_answer_and_one_click_sends_the_whole(client, fake_pubmed):
    fake_pubmed.add(trial_of("9005", "lemon water", "migraine"))
    fake_pubmed.matches = lambda term, record: "lemon" in term
    page = ask(client, "Does lemon water help migraine?")
    assert "water" not in str(fake_pubmed.requests).lower() and not part().bottom_line
    (panel,) = page.find_class("bottom-line")
    assert "held back from PubMed" in panel.findtext(".//h2") and "not a known term" not in panel.text_content()
    (word,) = panel.xpath(".//input[@name='word']/@value")
    correct(client, "word", word=word)
    assert [quote.pmid for quote in part().bottom_line] == ["9005"]


def test_an_answer_that_only_the_library_was_searched_for_says_so_beside_it(client, fake_pubmed):
    (panel,) = ask(client, "Does blorvex help migraine?").find_class("bottom-line")
    assert [quote.pmid for quote in part().bottom_line] == ["9004"] and "blorvex" not in str(fake_pubmed.requests)
    assert "Studies of it may be missing" in panel.text_content() and "Send “blorvex”" in panel.text_content()


def test_a_question_with_nothing_to_send_makes_no_request_and_no_empty_link(client, fake_pubmed):
    page = ask(client, "What is the treatment of snarfle?")
    assert not fake_pubmed.requests and not page.xpath("//a[substring-after(@href, 'term') = '=']")


def test_the_terminal_says_how_to_confirm_a_term(capsys):
    call_command("ask", "Does lemon water help migraine?")
    said = " ".join(capsys.readouterr().out.split())
    assert "--confirm 'lemon water'" in said and "Not recognised" not in said
