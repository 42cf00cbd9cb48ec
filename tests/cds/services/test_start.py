"""The real processes: one site is started, and the tests do it harm in turn."""

import os
import shutil
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import httpx
import pytest

from retrieval.pubmed import FETCH_SIZE
from tests.fixtures.running_site import ASTHMA_QUESTION, ASTHMA_TRIAL, Site, wait_until
from tests.records import article_set, citation

KEY = "TESTKEY1"


@pytest.fixture(scope="module")
def started(blank_home, tmp_path_factory):
    with closing(Site(tmp_path_factory.mktemp("harmed"), blank_home)) as site:
        site.environment |= {"NCBI_API_KEY": KEY, "CURBSIDE_LOG_LEVEL": "DEBUG"}
        yield site.start()


@pytest.fixture
def site(started):
    started.pubmed.reset()
    started.pubmed.add(ASTHMA_TRIAL)
    wait_until(started.is_healthy)
    return started


def count(site, first, last):
    return site.sql("SELECT count(*) FROM library_record WHERE pmid BETWEEN ? AND ?", first, last)[0][0]


def is_gone(pid):
    with suppress(OSError):  # in a container, nothing may reap it
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z")
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    return False


def test_every_part_is_healthy_and_a_forwarded_request_is_seen_and_refused(site):
    assert httpx.get(f"{site.url}/healthz").json()["status"] == "ok"
    with httpx.Client(base_url=site.url) as one_connection:
        assert [one_connection.request(method, "/").status_code for method in ("HEAD", "GET") * 3] == [200] * 6
    assert httpx.get(site.url, headers={"X-Forwarded-For": "127.0.0.1"}).status_code == 403


def test_the_worker_answers_several_questions_at_once(site):
    site.pubmed.hold()
    with ThreadPoolExecutor(3) as people:
        answers = [people.submit(site.ask, ASTHMA_QUESTION, source="pubmed") for _ in range(3)]
        wait_until(
            lambda: site.sql("SELECT count(*) FROM jobs_job WHERE kind = 'answer' AND state = 'running'") == [(3,)]
        )
        site.pubmed.release()
    assert [answer.result()["status"] for answer in answers] == ["answered"] * 3


def test_a_question_survives_the_killing_of_its_worker(site):
    site.pubmed.hold()
    with ThreadPoolExecutor() as person:
        answer = person.submit(site.ask, ASTHMA_QUESTION, source="pubmed")
        wait_until(lambda: site.pubmed.requests)
        os.kill(site.pids()["questions"], signal.SIGKILL)
        wait_until(lambda: not site.is_healthy())
        site.pubmed.release()
    assert [found["pmid"] for found in answer.result()["citations"]] == [ASTHMA_TRIAL.pmid]


def test_a_killed_web_server_comes_back_on_the_same_port(site):
    before = site.pids()["site"]
    os.kill(before, signal.SIGKILL)
    wait_until(lambda: site.pids()["site"] != before)
    assert site.is_healthy()


def test_when_pubmed_fails_the_answer_says_so_and_the_logs_keep_the_secrets(site):
    site.pubmed.always = "500"
    answer = site.ask(f"Mrs Quillfeather wheezes. {ASTHMA_QUESTION}", source="pubmed")
    httpx.get(f"{site.url}/nowhere?patient=Quillfeather")
    assert answer["status"] == "unavailable"
    assert any(entry.get("reason") == "HTTP status 500" for entry in site.log())
    log = site.log_file.read_text()
    assert KEY not in log + str(answer)
    assert not [word for word in ("quillfeather", "asthma", "budesonide") if word in log.lower()]
    assert len(site.log()) == len(log.splitlines())


def test_a_harvest_survives_the_killing_of_its_worker(site):
    first, last = 1001, 1000 + FETCH_SIZE + 20
    site.pubmed.add(*(citation(pmid, "Gout.") for pmid in range(first, last + 1)))
    site.pubmed.hold(lambda request: str(first) in request.get("id", ""))
    site.run("harvest", "gout", "--background")
    wait_until(lambda: str(first) in site.pubmed.fetched)
    assert count(site, first, last) == FETCH_SIZE
    os.kill(site.pids()["bulk"], signal.SIGKILL)
    site.pubmed.release()
    wait_until(lambda: site.sql("SELECT state FROM jobs_job WHERE kind = 'harvest'") == [("done",)])
    assert count(site, first, last) == FETCH_SIZE + 20
    assert site.pubmed.fetched.count(str(last)) == 1


def test_a_load_a_harvest_and_questions_can_run_at_the_same_time(site):
    (site.folder / "many.xml").write_bytes(article_set(*(citation(pmid, "Acne.") for pmid in range(10_001, 13_001))))
    site.pubmed.add(*(citation(pmid, "Eczema.") for pmid in range(20_001, 21_501)))
    logged_before = len(site.log())
    commands = [site.spawn("load", "--defer", site.folder / "many.xml"), site.spawn("harvest", "eczema", "--defer")]

    def keep_asking(source):
        statuses = {site.ask(ASTHMA_QUESTION, source=source)["status"]}
        while any(command.poll() is None for command in commands):
            statuses.add(site.ask(ASTHMA_QUESTION, source=source)["status"])
        return statuses

    assert list(ThreadPoolExecutor().map(keep_asking, ["auto", "pubmed"])) == [{"answered"}] * 2
    assert [command.wait() for command in commands] == [0, 0]
    assert (count(site, 10_001, 13_000), count(site, 20_001, 21_500)) == (3000, 1500)
    assert not [entry for entry in site.log()[logged_before:] if entry["level"] == "error"]


def test_a_stop_leaves_no_process_and_a_copy_of_the_folder_carries_on_elsewhere(site):
    site.ask(ASTHMA_QUESTION)
    pids = site.pids().values()
    site.process.send_signal(signal.SIGINT)
    assert site.process.wait(30) == 0
    assert len(pids) == 4 and all(map(is_gone, pids))
    assert site.sql("SELECT kind FROM jobs_job WHERE state = 'failed'") == []

    site.home = shutil.move(site.home, site.folder / "moved é")
    site.environment["CURBSIDE_HOME"] = str(site.home)
    site.start(sites=2)
    assert wait_until(lambda: site.ask(ASTHMA_QUESTION, source="library")["status"] == "answered")


def test_each_of_two_web_servers_answers_while_the_other_is_stuck(site):
    for stuck in [entry["pid"] for entry in site.log() if (entry["part"], entry["message"]) == ("site", "Ready")][-2:]:
        os.kill(stuck, signal.SIGSTOP)
        try:
            assert site.ask(ASTHMA_QUESTION, source="library")["status"] == "answered"
        finally:
            os.kill(stuck, signal.SIGCONT)


def test_killing_the_supervisor_leaves_no_orphans(site):
    site.process.kill()
    assert wait_until(lambda: all(is_gone(entry["pid"]) for entry in site.log() if entry["message"] == "Ready"))


def test_a_port_in_use_is_one_message(own_site):
    with socket.create_server(("127.0.0.1", 0)) as other:
        result = own_site.run("start", "--port", other.getsockname()[1], check=False)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "--port" in result.stderr
