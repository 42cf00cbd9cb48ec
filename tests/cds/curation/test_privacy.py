import pytest
from django.apps import apps
from django.contrib.auth.models import User

from cds.answers.actions import delete_question, rate_answer
from cds.answers.models import AskedQuestion
from cds.curation.exchange.exporting import labels_csv, labels_jsonl
from cds.curation.judge.actions import create_set
from cds.curation.models import Sample
from cds.curation.reclassify.intake import assess_sample, catch_up
from cds.curation.reclassify.labelling import label_sample
from cds.curation.reclassify.redaction import clear_samples, moved_spans, proposed_redaction
from cds.curation.reclassify.samples import remove_samples, samples
from cds.curation.retrain.training import training_data
from cds.curation.screens import SCREENS
from tests.cds.curation.staff import CHOICE, ROOT, ask, client_of

TEXT = "Mrs Quince, seen on 3/4/2021, has migraine. What is the best treatment?"
REDACTED = "Mrs [name], seen on [date], has migraine. What is the best treatment?"


def everything_in_curation():
    return str([list(model.objects.values_list()) for model in apps.get_app_config("curation").get_models()]).lower()


@pytest.fixture
def asked(librarian):
    """A question that has been labelled, and put in a judging set."""
    asked = ask(TEXT, User.objects.create_user("doctor-seven"))
    rate_answer(asked=asked, helpful=False)
    label_sample(user=librarian, sample_id=asked.samples.get().id, code=CHOICE, blind=True)
    create_set(name="Unhelpful", searches_pubmed=False, texts=[], unhelpful=True)
    return asked


@pytest.mark.parametrize(
    "delete",
    [
        lambda one: delete_question(asked=one),
        lambda _: AskedQuestion.objects.all().delete(),
        lambda one: one.owner.delete(),
    ],
    ids=["by its asker", "in bulk", "with the account"],
)
def test_a_deleted_question_leaves_nothing_behind(asked, delete):
    assert "quince" in everything_in_curation()
    delete(asked)
    assert "quince" not in everything_in_curation()
    assert "migraine" not in everything_in_curation()


def test_only_the_redacted_text_trains_is_exported_and_outlasts_the_question(asked, desk):
    one = asked.samples.get()
    assert not training_data().exists()
    assert "migraine" not in labels_csv() + labels_jsonl()
    assert proposed_redaction(TEXT) == proposed_redaction(REDACTED) == REDACTED

    desk.post(ROOT + "redact/", {"id": one.id, f"text-{one.id}": REDACTED})
    assert "quince" not in everything_in_curation()
    assert AskedQuestion.objects.get().text == TEXT
    delete_question(asked=asked)
    assert [(kept.text, kept.code) for kept in training_data()] == [(REDACTED, CHOICE)]
    assert REDACTED in labels_csv()


def test_an_unticked_or_emptied_question_is_not_accepted(asked, desk):
    one = asked.samples.get()
    assert "Tick each" in desk.post(ROOT + "redact/", {f"text-{one.id}": REDACTED}).text
    assert "must have from 1" in desk.post(ROOT + "redact/", {"id": one.id, f"text-{one.id}": " "}).text
    assert not training_data().exists()


def test_a_worker_still_reading_the_old_text_stores_nothing_after_its_redaction(asked, librarian):
    stale = asked.samples.get()
    stale.assessed_with = ""
    clear_samples(user=librarian, texts={stale.id: "What is the best treatment?"})
    assess_sample(sample=stale)
    assert "migraine" not in everything_in_curation()


def test_what_staff_remove_is_not_taken_in_again(asked, librarian):
    remove_samples(user=librarian, ids=[asked.samples.get().id])
    catch_up()
    assert not samples().exists()
    assert "quince" not in everything_in_curation()
    assert AskedQuestion.objects.count() == 1


def test_no_screen_tells_who_asked_or_where_their_answer_is(asked, desk):
    one = Sample.objects.get().id
    addresses = [f"{screen.route}/" for screen in SCREENS] + [f"questions/{one}/", f"questions/{one}/annotate/"]
    pages = "".join(desk.get(ROOT + address).text for address in addresses)
    assert "Quince" in pages
    assert "doctor-seven" not in pages
    assert str(asked.id) not in pages


def test_the_words_of_a_search_are_in_no_address(asked, desk):
    reply = desk.post(ROOT + "questions/", {"words": "quince"}, follow=True)
    assert (reply.redirect_chain, len(reply.context["page"])) == ([(ROOT + "questions/", 302)], 1)
    assert not desk.post(ROOT + "questions/", {"words": "asthma"}, follow=True).context["page"].object_list


def test_users_are_told_that_staff_can_read_questions(librarian):
    assert "Staff who review questions can read" in client_of(User.objects.create_user("asker")).get("/").text


def test_spans_follow_their_words_through_a_redaction():
    spans = [{"start": TEXT.index(word), "end": TEXT.index(word) + len(word)} for word in ("Quince", "migraine")]
    assert [REDACTED[span["start"] : span["end"]] for span in moved_spans(spans, TEXT, REDACTED)] == ["migraine"]


def test_deleting_an_account_in_the_admin_does_not_show_which_questions_were_its_own(asked):
    admin, address = client_of(User.objects.create_superuser("root")), f"/admin/auth/user/{asked.owner_id}/delete/"
    page = admin.get(address).text
    assert "Quince" not in page
    assert f"{ROOT}questions" not in page
    admin.post(address, {"post": "yes"})
    assert not Sample.objects.exists()
