import pytest
from django.urls import reverse
from django.utils import timezone

from cds import jobs
from cds.harvest.models import Mirror, Topic
from cds.jobs.models import Job
from cds.jobs.runner import run_queued
from tests.records import citation

TOPICS = "admin:harvest_topic_changelist"


def add(client, **fields):
    return client.post(reverse("admin:harvest_topic_add"), {"every_days": 7} | fields)


def act(client, action):
    client.post(reverse(TOPICS), {"action": action, "_selected_action": [Topic.objects.get().pk]})
    return Job.objects.get().state


def test_a_new_topic_is_harvested_by_a_worker_and_can_be_paused_and_resumed(admin_client, fake_pubmed, stored):
    fake_pubmed.add(citation(1, "Asthma."))
    add(admin_client, heading="asthma")
    assert [act(admin_client, "pause"), act(admin_client, "run")] == ["paused", "queued"]
    run_queued(Job.objects.get().id)
    assert stored() == {1}
    assert "1 added" in admin_client.get(reverse(TOPICS)).text


def test_the_list_shows_progress_rate_time_left_and_errors_as_text(admin_client):
    add(admin_client, query="asthma")
    Job.objects.update(state="running", done=500, total=1500, rate=100, error="<b>odd</b>")
    for address in (reverse(TOPICS), reverse("admin:harvest_topic_change", args=[Topic.objects.get().pk])):
        assert "500 / 1,500 · 100 a second · 0:00:10 left · &lt;b&gt;odd" in admin_client.get(address).text


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "either a query or"),
        ({"query": "gout", "heading": "gout"}, "either a query or"),
        ({"query": "(gout"}, "do not pair up"),
        ({"query": "a" * 3000}, "at most"),
        ({"heading": "zorbafenib"}, "not a MeSH heading"),
        ({"query": " asthma "}, "already has this query"),
    ],
)
def test_a_bad_topic_is_refused(admin_client, fields, message):
    add(admin_client, query="asthma")
    assert message in add(admin_client, **fields).text
    assert Topic.objects.count() == 1


@pytest.mark.parametrize(("query", "starts_again"), [("asthma", False), ("gout", True)])
def test_only_a_changed_query_starts_from_the_beginning(admin_client, query, starts_again):
    topic = Topic.objects.create(query="asthma", caught_up_to=timezone.now())
    admin_client.post(reverse("admin:harvest_topic_change", args=[topic.pk]), {"query": query, "every_days": 1})
    topic.refresh_from_db()
    assert (topic.every_days, topic.caught_up_to is None, Job.objects.exists()) == (1, starts_again, starts_again)


def test_deleting_a_topic_cancels_its_job(admin_client):
    add(admin_client, query="asthma")
    admin_client.post(reverse("admin:harvest_topic_delete", args=[Topic.objects.get().pk]), {"post": "yes"})
    assert not Job.objects.exists()


def test_a_mirror_cannot_be_pointed_elsewhere_from_the_admin(admin_client):
    mirror = Mirror.objects.create(location="/srv/nlm")
    assert admin_client.get(reverse("admin:harvest_mirror_add")).status_code == 403
    admin_client.post(reverse("admin:harvest_mirror_change", args=[mirror.pk]), {"location": "/other", "every_days": 1})
    assert list(Mirror.objects.values_list("location", "every_days")) == [("/srv/nlm", 1)]


def test_the_list_of_jobs_leaves_out_questions(admin_client):
    jobs.enqueue(kind="answer", subject_id="private-address")
    jobs.enqueue(kind="recheck")
    page = admin_client.get(reverse("admin:jobs_job_changelist")).text
    assert "recheck" in page
    assert "private-address" not in page
