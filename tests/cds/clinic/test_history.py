from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import Client
from django.utils import timezone
from msgspec.structs import replace

from cds.answers.actions import store_question
from cds.answers.asking import Ask
from cds.answers.models import AskedQuestion
from cds.clinic.living.following import follow_question
from cds.clinic.models import Share
from cds.jobs import run_now
from tests.cds.answers import samples
from tests.cds.answers.samples import ANSWERS, BENEFIT
from tests.cds.clinic.people import account, found, save, signed_in

pytestmark = pytest.mark.usefixtures("db", "toolkit")
LISTED = "//a[@class='asked']"


def save_text(user, text):
    return save(user, samples.answer(analysis=replace(samples.ANALYSIS, text=text)))


def test_history_is_searched_by_all_words_whatever_their_case_or_accents_and_in_no_address(client):
    texts = ["Traitement de l’ŒDÈME aigu ?", "Oedema in <b>pregnancy</b>?", "Gout in pregnancy, 100%?"]
    for text in texts:
        save_text(AnonymousUser(), text)
    assert found(client.get("/history"), LISTED) == texts[::-1]
    for words, wanted in (("œdeme", texts[:1]), ("PREGNANCY gout", texts[2:]), ("%", texts[2:]), ("asthma", [])):
        response = client.post("/history", {"words": words}, follow=True)
        assert (found(response, LISTED), response.redirect_chain) == (wanted, [("/history/found", 302)])


def test_a_long_history_comes_in_pages_and_leaves_out_api_calls(client):
    for number in range(32):
        save_text(AnonymousUser(), f"Question {number}")
    store_question(user=AnonymousUser(), ask=Ask("In flight"), analysis=samples.ANALYSIS, first_answer=None)
    assert found(client.get("/history"), LISTED)[0] == "Question 31"
    assert found(client.get("/history?page=2"), LISTED) == ["Question 1", "Question 0"]


def test_one_question_or_all_of_one_s_own_can_be_deleted():
    one, two = account("one"), account("two")
    first, _, theirs = save_text(one, "First"), save_text(one, "Second"), save_text(two, "Theirs")
    client = signed_in(one)
    assert found(client.post(f"/q/{first.id}/delete", follow=True), LISTED) == ["Second"]
    client.post("/history/delete")
    assert list(AskedQuestion.objects.all()) == [theirs]


def test_questions_are_kept_for_as_long_as_the_operator_says(settings):
    old, recent = save_text(AnonymousUser(), "Old"), save_text(AnonymousUser(), "Recent")
    follow_question(asked=old)
    for asked, days in ((old, 31), (recent, 29)):
        AskedQuestion.objects.filter(id=asked.id).update(asked_at=timezone.now() - timedelta(days=days))
    run_now(kind="delete_old_questions")
    assert AskedQuestion.objects.count() == 2
    settings.CURBSIDE_KEEP_QUESTIONS_DAYS = 30
    run_now(kind="delete_old_questions")
    assert list(AskedQuestion.objects.all()) == [recent]


def test_an_api_call_that_a_crash_cut_off_is_not_kept_for_ever():
    def in_flight():
        return store_question(user=AnonymousUser(), ask=Ask("Gout?"), analysis=samples.ANALYSIS, first_answer=None)

    saved, _ = samples.stored(ANSWERS["options"]), in_flight()
    AskedQuestion.objects.update(asked_at=timezone.now() - timedelta(hours=2))
    waiting = in_flight()
    run_now(kind="delete_old_questions")
    assert set(AskedQuestion.objects.all()) == {saved, waiting}


def test_a_shared_answer_is_read_only_needs_sign_in_and_ends_for_good():
    owner = account("owner")
    asked, mine, colleague = save(owner, ANSWERS["emergency"]), signed_in(owner), signed_in(account("colleague"))
    page = mine.post(f"/q/{asked.id}/share", follow=True)
    link = f"/shared/{Share.objects.get().id}"
    assert f"http://testserver{link}" in page.text
    for path in (link, f"{link}/note", f"{link}/ris"):
        assert "Sumatriptan" in colleague.get(path).text and str(asked.id) not in colleague.get(path).text
        assert Client().get(path).status_code == 302
    assert all(words in colleague.get(link).text for words in (BENEFIT, "Shared by owner", "Call 112", "sumatripan"))
    mine.post(f"/q/{asked.id}/unshare")
    mine.post(f"/q/{asked.id}/share")
    assert {colleague.get(path).status_code for path in (link, f"{link}/note", f"{link}/ris")} == {404}


def test_with_no_account_there_is_nobody_to_share_with(client):
    asked = save(AnonymousUser(), ANSWERS["options"])
    assert client.post(f"/q/{asked.id}/share").status_code == 404
    assert "/share" not in client.get(f"/q/{asked.id}").text
