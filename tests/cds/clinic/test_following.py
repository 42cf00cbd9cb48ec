from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone
from msgspec.structs import replace

from cds import engine
from cds.answers.actions import finish_question, revise_question, store_question
from cds.answers.asking import Ask, answer_from_library
from cds.answers.models import AskedQuestion
from cds.clinic.living.changes import compare
from cds.clinic.living.following import follow_question, record_rerun
from cds.clinic.models import Follow, Update
from cds.jobs import BULK, run_now
from cds.jobs.models import Job
from cds.jobs.registry import kinds
from evidence.answer import Grade, Row
from evidence.reading import Design
from retrieval.publication_types import RETRACTED
from tests.cds.answers import samples
from tests.cds.answers.migraine import QUESTION, REVIEW, TRIAL, fill_library
from tests.cds.answers.samples import ANSWERS, CARDS, QUOTE
from tests.cds.clinic.people import found, save


@pytest.fixture
def followed(db, toolkit, fake_pubmed, client):
    fill_library(TRIAL)
    fake_pubmed.add(TRIAL)
    first = answer_from_library(Ask(QUESTION))
    asked = store_question(user=AnonymousUser(), ask=Ask(QUESTION), analysis=first.analysis, first_answer=first)
    finish_question(asked=asked, answer=first)
    client.post(f"/q/{asked.id}/follow")
    return AskedQuestion.objects.get()


def rerun():
    run_now(kind="follow", subject_id=Follow.objects.get().id)
    return [update.change["kind"] for update in Update.objects.order_by("id")]


def said(before, after):
    return [str(change.message) for change in compare(before, after, known=())]


def test_a_rerun_is_queued_behind_clinicians_when_it_is_due(followed, monkeypatch):
    run_now(kind="queue_followed_questions")
    assert not Job.objects.filter(kind="follow")
    Follow.objects.update(due_at=timezone.now())
    run_now(kind="queue_followed_questions")
    assert Job.objects.get(kind="follow").state == "queued" and kinds()["follow"].queue == BULK
    urgencies, pipeline = [], engine.pipeline
    monkeypatch.setattr(engine, "pipeline", lambda **how: urgencies.append(how["urgent"]) or pipeline(**how))
    assert rerun() == [] and urgencies == [False]
    assert Follow.objects.get().due_at > timezone.now() + timedelta(days=6)


def test_a_new_strong_study_is_announced_once_and_the_saved_answer_is_untouched(followed, fake_pubmed, client):
    fake_pubmed.add(REVIEW)
    first = rerun()
    assert first.count("study") == 1 and "bottom_line" in first and rerun() == first
    assert AskedQuestion.objects.get().final == followed.final
    [news] = found(client.get(f"/q/{followed.id}"), "//section[contains(@class, 'notice')]")
    assert REVIEW.title in news and "Meta-analysis · 2021" in news
    assert "A later search found changes" in client.get(f"/q/{followed.id}/note").text
    assert "Since this answer was saved" not in client.post(f"/q/{followed.id}/correct/again", follow=True).text


def test_a_failed_search_is_not_a_change_and_is_tried_again(followed, fake_pubmed, client):
    fill_library(REVIEW)
    fake_pubmed.always = "400"
    assert rerun() == [] and Follow.objects.get().checked_at is None
    assert "the last search failed" in client.get(f"/q/{followed.id}").text
    fake_pubmed.always = None
    assert "study" in rerun() and not Follow.objects.get().failed


def test_half_a_search_is_not_a_change_either(followed, monkeypatch):
    half = samples.answer(searches=(samples.SEARCH, replace(samples.SEARCH, count=None)))
    monkeypatch.setattr("cds.answers.asking.answer", lambda *given, urgent: half)
    assert rerun() == [] and Follow.objects.get().failed


def test_a_rerun_learns_of_a_retraction_that_no_search_would_return(followed, fake_pubmed, client):
    fake_pubmed.add(replace(TRIAL, types=(*TRIAL.types, RETRACTED), revised="2030-01-01"))
    fake_pubmed.matches = lambda term, citation: False
    assert "lapse" in rerun()
    assert "Do not rely on this saved answer" in client.get(f"/q/{followed.id}").text


def test_unfollowing_stops_a_rerun_that_is_already_queued(followed, fake_pubmed, client):
    id = Follow.objects.get().id
    client.post(f"/q/{followed.id}/unfollow")
    run_now(kind="follow", subject_id=id)
    assert not fake_pubmed.requests


def test_a_rerun_of_a_question_since_corrected_is_thrown_away(db):
    asked = save(AnonymousUser(), ANSWERS["no_evidence"])
    follow_question(asked=asked)
    as_the_worker_has_it = AskedQuestion.objects.get()
    revise_question(asked=asked, ask=Ask("Another"), first_answer=ANSWERS["no_evidence"])
    record_rerun(asked=as_the_worker_has_it, answer=ANSWERS["options"])
    assert not Update.objects.exists()


def test_a_study_that_drops_out_and_comes_back_is_new_only_once(db):
    asked = save(AnonymousUser(), samples.answer())
    follow_question(asked=asked)
    with_trial = samples.answer(cards=CARDS | {"7": samples.card("7", "A trial", Design.RANDOMIZED_TRIAL)})
    for answer in (with_trial, samples.answer(), with_trial):
        record_rerun(asked=asked, answer=answer)
    assert Update.objects.count() == 1


def test_changed_grades_are_named():
    def graded(letter):
        quote = replace(QUOTE, grade=Grade(letter, ()))
        return samples.answer(bottom_line=(quote,), rows=(Row("sumatriptan", quote),))

    assert said(graded("B"), graded("B")) == []
    assert said(graded("B"), graded("A")) == [
        "The bottom line’s best grade went from B to A.",
        "The grade for sumatriptan went from B to A.",
    ]


def test_weak_or_beside_the_point_studies_are_no_news():
    new = {
        "7": samples.card("7", "A case", Design.CASE_REPORT, level=4),
        "8": samples.card("8", "A near miss", Design.RANDOMIZED_TRIAL, relevant=False),
        "9": samples.card("9", "A preprint", Design.RANDOMIZED_TRIAL, preprint=True),
    }
    assert said(samples.answer(), samples.answer(cards=CARDS | new)) == []


def test_a_first_answer_and_a_new_drug_warning_are_news():
    assert said(ANSWERS["no_evidence"], samples.answer()) == ["There is now an answer where there was none."]
    assert said(samples.answer(), samples.answer(notices=(samples.WARNING,))) == [str(samples.WARNING.message)]
