import json

import pytest

from cds.answers.models import AskedQuestion
from cds.jobs import run_now
from cds.jobs.models import Job
from tests.cds.answers.migraine import QUESTION, TRIAL, fill_library
from tests.cds.answers.test_commands import run, set_up_already  # noqa: F401

pytestmark = pytest.mark.usefixtures("db", "toolkit")


def post(client, route="ask", headers=None, **body):
    return client.post(f"/api/v1/{route}", body, content_type="application/json", headers=headers)


def test_each_route_gives_the_same_object_as_its_command(client):
    fill_library()
    asked = post(client, text=QUESTION, source="library", limit=5).json()
    assert asked["status"] == "answered"
    assert asked == json.loads(run("ask", QUESTION, "--json", "--source", "library", "--limit", "5"))
    assert post(client, "classify", text=QUESTION).json() == json.loads(run("classify", QUESTION, "--json"))
    assert post(client, "read", text=TRIAL.text).json() == json.loads(run("read", TRIAL.text, "--json"))
    assert not AskedQuestion.objects.exists()


def test_a_null_field_takes_its_default(client):
    fill_library()
    usual = post(client, text=QUESTION, source="library").json()
    assert post(client, text=QUESTION, source="library", limit=None).json() == usual
    assert post(client, text=None).json() == {"error": "text: Field required"}


def test_records_and_the_library_s_size_can_be_looked_up(client):
    fill_library()
    record = client.get("/api/v1/citations/9001").json()
    assert (record["abstract"], record["doi"], record["retracted"]) == (TRIAL.abstract, None, False)
    assert client.get("/api/v1/status").json() == {"citations": 2}


def test_other_sources_wait_for_the_worker_and_leave_no_question_behind(client, monkeypatch):
    fill_library()
    monkeypatch.setattr(
        "cds.api.waiting.sleep", lambda _: run_now(kind="answer", subject_id=AskedQuestion.objects.get().id)
    )
    monkeypatch.setattr("retrieval.pubmed.PubMed.search", refuse)
    result = post(client, text=QUESTION).json()
    assert result["status"] == "answered" and "unavailable" in [notice["kind"] for notice in result["notices"]]
    assert not AskedQuestion.objects.exists()


def refuse(*arguments, **options):
    from retrieval.pubmed import PubMedUnavailable

    raise PubMedUnavailable("PubMed is down.")


def test_a_failed_job_is_an_error_and_not_an_empty_answer(client, monkeypatch):
    monkeypatch.setattr(
        "cds.api.waiting.sleep", lambda _: Job.objects.update(state="failed", error="The disk is full.")
    )
    response = post(client, text=QUESTION)
    assert response.status_code == 503 and "disk is full" in response.json()["error"]
    assert not AskedQuestion.objects.exists()


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({}, "text"),
        ({"text": "  "}, "question"),
        ({"text": "a " * 3000}, "4,000"),
        ({"text": "a\x00"}, "null"),
        ({"text": "\ud800"}, "text"),
        ({"text": QUESTION, "limit": 0}, "limit"),
        ({"text": QUESTION, "source": "web"}, "source: Input should be 'auto', 'library' or 'pubmed'"),
        ({"text": QUESTION, "befor": 2010}, "befor"),
        ({"text": QUESTION, "since": 2020, "before": 2010}, "year"),
    ],
    ids=range(9),
)
def test_a_bad_request_gets_one_message_that_names_the_fault(client, body, named):
    response = post(client, **body)
    assert response.status_code == 422
    assert list(response.json()) == ["error"] and named in response.json()["error"]


def test_every_other_failure_has_the_same_shape(client):
    responses = [
        client.post("/api/v1/ask", "{", content_type="application/json"),
        post(client, text="x" * 2_000_000),
        client.get("/api/v1/citations/77"),
        client.get("/api/v1/nothing"),
        client.get("/api/v1/ask"),
    ]
    assert [response.status_code for response in responses] == [400, 400, 404, 404, 405]
    assert all(list(response.json()) == ["error"] for response in responses)


@pytest.mark.parametrize(
    "headers", [{"Origin": "https://elsewhere.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}]
)
def test_a_page_on_another_site_cannot_call_the_api(client, headers):
    assert post(client, "classify", headers, text=QUESTION).status_code == 403


def test_a_form_cannot_pose_as_json(client):
    assert client.post("/api/v1/ask", json.dumps({"text": QUESTION}), content_type="text/plain").status_code == 415
