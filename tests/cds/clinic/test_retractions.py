import smtplib

import pytest

from cds.clinic.models import Lapse, Share, Update
from cds.jobs import run_now
from cds.library.actions import delete_citations, store_citations
from retrieval.publication_types import RETRACTION_NOTICE
from tests.cds.answers.samples import ANSWERS, BENEFIT, CITATION, TEXT
from tests.cds.clinic.people import account, found, save, signed_in
from tests.records import citation

pytestmark = pytest.mark.usefixtures("db", "toolkit")
NOTICE = citation("900", "Retraction notice.", types=[RETRACTION_NOTICE], links=[("RetractionOf", "101")])
LAPSES = {
    "has been retracted": lambda: store_citations(citations=[NOTICE]),
    "has been withdrawn": lambda: store_citations(
        citations=[citation("101", f"WITHDRAWN: {CITATION.title}", CITATION.abstract, revised="2030-01-01")]
    ),
    "has deleted": lambda: delete_citations(pmids=["101"]),
}
retract = LAPSES["has been retracted"]


@pytest.fixture
def asked():
    store_citations(citations=[CITATION])
    return save(account("owner", email="owner@ask.example"), ANSWERS["options"])


@pytest.fixture
def mail(settings, mailoutbox):
    settings.EMAIL_HOST = "mail.example"
    return mailoutbox


@pytest.mark.parametrize("why", LAPSES)
def test_a_lapsed_source_is_flagged_on_top_and_on_its_quotes_wherever_the_answer_goes(asked, why):
    mine, colleague = signed_in(asked.owner), signed_in(account("colleague"))
    mine.post(f"/q/{asked.id}/share")
    assert (
        "Do not rely" not in mine.get(f"/q/{asked.id}").text
        and "relief at two hours" in mine.get(f"/q/{asked.id}").text
    )
    LAPSES[why]()
    for client, path in ((mine, f"/q/{asked.id}"), (colleague, f"/shared/{Share.objects.get().id}")):
        page = client.get(path)
        assert found(page, "//*[@role='alert']")[0].startswith("Do not rely on this saved answer.")
        quotes = [words for words in found(page, "//div[contains(@class, 'quote')]") if BENEFIT in words]
        assert len(quotes) == 2 and all(why in words and "Grade" not in words for words in quotes)
        assert "relief at two hours" not in page.text  # its point on the plot
        _, top, *rest = client.get(f"{path}/note").context["note"].split("\n\n")
        assert top.startswith("Do not rely on this saved answer") and why in top
        assert why in next(block for block in rest if BENEFIT in block)
        assert any(
            f"TI  - {mark}: {CITATION.title}" in client.get(f"{path}/ris").text for mark in ("RETRACTED", "WITHDRAWN")
        )
    assert "A source was retracted" in mine.get("/history").text


def test_the_owner_is_told_once_though_not_following_and_nobody_else_is(asked):
    mine, other = signed_in(asked.owner), signed_in(account("other"))
    retract()
    delete_citations(pmids=["101"])
    assert Update.objects.count() == 1
    assert "Updates 1" in found(mine.get("/"), "//nav//a") and "Updates" in found(other.get("/"), "//nav//a")
    assert TEXT in mine.get("/updates").text and CITATION.title in mine.get("/updates").text
    mine.post(f"/updates/read/{Update.objects.get().id}")
    assert "Updates" in found(mine.get("/"), "//nav//a") and "Do not rely" in mine.get(f"/q/{asked.id}").text


def test_an_erratum_is_no_lapse_and_a_record_that_comes_back_is_cleared(asked):
    store_citations(citations=[citation("901", "Erratum.", links=[("ErratumFor", "101")])])
    assert not Update.objects.exists()
    delete_citations(pmids=["101"])
    store_citations(citations=[CITATION])
    mine = signed_in(asked.owner)
    assert "Do not rely" not in mine.get(f"/q/{asked.id}").text
    run_now(kind="review_saved_sources")
    assert "A source was retracted" not in mine.get("/history").text and not Update.objects.exists()


def test_a_paper_retracted_while_its_answer_was_being_made_is_flagged_too(asked):
    retract()
    late = save(asked.owner, ANSWERS["causes"])
    assert "Do not rely" in signed_in(asked.owner).get(f"/q/{late.id}").text
    run_now(kind="review_saved_sources")
    assert late.updates.count() == asked.updates.count() == 1


def test_answering_afresh_clears_the_flag_and_the_notice(asked):
    retract()
    mine = signed_in(asked.owner)
    assert "Do not rely" not in mine.post(f"/q/{asked.id}/correct/again", follow=True).text
    assert not Lapse.objects.exists() and TEXT not in mine.get("/updates").text


def test_mail_goes_once_and_says_nothing_of_the_question_or_its_papers(asked, mail, settings):
    settings.CURBSIDE_PUBLIC_URL = "https://ask.example"
    save(asked.owner, ANSWERS["causes"])
    save(account("no address"), ANSWERS["causes"])
    retract()
    run_now(kind="mail_notices")
    run_now(kind="mail_notices")
    [letter] = mail
    assert letter.to == ["owner@ask.example"] and "2 saved answers" in letter.subject
    assert "retracted" in letter.body and "https://ask.example/updates" in letter.body
    assert not any(word in f"{letter.subject} {letter.body}".lower() for word in ("migraine", "sumatriptan", "101"))


def test_no_mail_is_tried_unless_it_is_set_up(asked, mailoutbox):
    retract()
    run_now(kind="mail_notices")
    assert not mailoutbox


def test_mail_that_could_not_be_sent_goes_next_time(asked, mail, monkeypatch):
    def refuse(*message):
        raise smtplib.SMTPServerDisconnected

    retract()
    with monkeypatch.context() as patch, pytest.raises(smtplib.SMTPException):
        patch.setattr("cds.clinic.living.mail.send_mail", refuse)
        run_now(kind="mail_notices")
    run_now(kind="mail_notices")
    assert len(mail) == 1
