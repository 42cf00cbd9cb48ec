import socket
import subprocess
from datetime import timedelta

import pytest
from django.utils import timezone

from cds import jobs
from cds.jobs import actions, dispatch, registry, runner, sweeper
from cds.jobs.models import Job
from medtext.errors import CurbsideError
from medtext.message import Message

pytestmark = pytest.mark.django_db
ONE = {"kind": "work", "subject_id": "1"}


@pytest.fixture(autouse=True)
def only_these_kinds():
    real = dict(registry.kinds())
    registry.kinds().clear()
    yield
    registry.kinds().clear()
    registry.kinds().update(real)


@pytest.fixture
def broker(monkeypatch):
    class Broker:
        sent, is_up = [], True

        def send_task(self, name, arguments, queue):
            if not self.is_up:
                raise ConnectionError
            self.sent.append((arguments, queue))

    monkeypatch.setattr(dispatch, "_app", Broker())
    return dispatch._app


def define(work=lambda subject_id, progress: None, queue=jobs.BULK, **options):
    jobs.job("work", queue, **options)(work)
    return jobs.enqueue(**ONE)


def age(**fields):
    Job.objects.update(**{name: timezone.now() - timedelta(seconds=seconds) for name, seconds in fields.items()})


def drain():
    """Be the worker, skipping any back-off. Returns how many turns that took."""
    for turn in range(20):
        if not (waiting := Job.objects.filter(state="queued").first()):
            return turn
        age(due_at=0)
        runner.run_queued(waiting.id)
    pytest.fail("The job is retried without end")


def test_a_message_carries_only_the_id_and_is_sent_after_the_commit(broker, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        job = define(queue=jobs.QUESTIONS)
        assert broker.sent == []
    assert broker.sent == [([job.id], "questions")]


def test_asking_twice_and_a_doubled_message_run_it_once():
    ran = []
    job = define(lambda subject_id, progress: ran.append(subject_id))
    jobs.enqueue(**ONE)
    runner.run_queued(job.id)
    runner.run_queued(job.id)
    assert (ran, jobs.job_status(**ONE).state) == (["1"], "done")


def test_asking_while_it_runs_has_it_run_again_afterwards_not_alongside():
    ran = []

    def work(subject_id, progress):
        ran.append("begin")
        if len(ran) == 1:
            runner.run_queued(jobs.enqueue(**ONE).id)
        ran.append("end")

    define(work)
    drain()
    assert ran == ["begin", "end", "begin", "end"]


def test_a_crash_is_tried_three_times_then_shown_without_its_words():
    define(lambda subject_id, progress: {}["Mrs Rose"])
    assert drain() == 3
    status = jobs.job_status(**ONE)
    assert (status.state, status.error) == ("failed", "Something unexpected went wrong (KeyError).")


@pytest.mark.parametrize(("retry_on", "turns"), [((), 1), ((CurbsideError,), 3)])
def test_a_failure_with_a_message_is_final_unless_the_kind_says_otherwise(retry_on, turns):
    def work(subject_id, progress):
        raise CurbsideError("No such topic.")

    define(work, retry_on=retry_on)
    assert (drain(), jobs.job_status(**ONE).error) == (turns, "No such topic.")


def test_only_attempts_that_get_no_further_count():
    reached = iter([1, 2, 3, 4, 4, 4, 4])

    def work(subject_id, progress):
        progress(Message("Listing"), done=1000)
        progress(Message("Fetching"), done=next(reached))
        raise OSError

    define(work)
    assert drain() == 6


def test_a_retry_waits_its_turn():
    job = define(lambda subject_id, progress: 1 / 0)
    runner.run_queued(job.id)
    runner.run_queued(job.id)
    assert Job.objects.get().attempts == 1


def test_a_pause_stops_it_at_its_next_report_and_asking_resumes_it():
    ran = []

    def work(subject_id, progress):
        if not ran:
            jobs.pause(**ONE)
        ran.append("begin")
        progress(Message("Fetching"), done=1, total=4)
        ran.append("end")

    define(work)
    drain()
    assert (ran, jobs.job_status(**ONE).summary) == (["begin"], "Paused · Fetching · 1 / 4")
    jobs.enqueue(**ONE)
    drain()
    assert ran == ["begin", "begin", "end"]


def test_progress_gives_a_rate_and_the_time_left():
    status = jobs.JobStatus("running", Message("Applying %(file)s", {"file": "a"}), 1000, 7000, 50.0, "")
    assert status.line == "Applying a · 1,000 / 7,000 · 50 a second · 0:02:00 left"


def dead_process():
    with subprocess.Popen(["true"]) as process:
        return f"{socket.gethostname()}:{process.pid}"


@pytest.mark.parametrize(
    ("holder", "silence", "state"), [(None, 0, "queued"), ("far:1", 10, "running"), ("far:1", 60, "queued")]
)
def test_a_job_is_taken_back_from_a_dead_process_and_not_from_a_living_one(holder, silence, state):
    actions.claim_queued(job_id=define().id)
    Job.objects.update(holder=holder or dead_process())
    age(renewed_at=silence)
    sweeper.sweep()
    assert jobs.job_status(**ONE).state == state


def test_a_job_that_keeps_killing_its_worker_fails_visibly():
    job = define()
    for _ in range(3):
        assert actions.claim_queued(job_id=job.id)
        age(renewed_at=60)
        sweeper.sweep()
    assert jobs.job_status(**ONE).summary == f"Failed · {sweeper.WORKER_DIED}"


def test_a_holder_that_lost_its_lease_can_change_nothing():
    first = actions.claim_queued(job_id=define().id)
    age(renewed_at=60)
    sweeper.sweep()
    second = actions.claim_queued(job_id=first.id)
    actions.release(job=first, state="failed")
    assert not actions.renew(job=first, done=9)
    assert actions.renew(job=second)
    assert Job.objects.get().done == 0


def test_what_the_broker_refused_or_lost_is_sent_again_but_not_in_a_flood(broker, django_capture_on_commit_callbacks):
    broker.is_up = False
    with django_capture_on_commit_callbacks(execute=True):
        define()
    sweeper.sweep()
    broker.is_up = True
    sweeper.sweep()
    sweeper.sweep()
    assert len(broker.sent) == 1
    age(due_at=60, sent_at=10)
    sweeper.sweep()
    assert len(broker.sent) == 1
    age(due_at=60, sent_at=40)
    sweeper.sweep()
    assert len(broker.sent) == 2


@pytest.mark.parametrize(("queue", "state"), [(jobs.QUESTIONS, "failed"), (jobs.BULK, "queued")])
def test_a_question_that_no_worker_takes_fails_even_with_no_sweeper(queue, state):
    define(queue=queue)
    age(due_at=300)
    assert jobs.job_status(**ONE).state == state
    sweeper.sweep()
    assert Job.objects.get().state == state


@pytest.mark.parametrize("at_once", [True, False])
def test_periodic_work_runs_once_a_period(at_once):
    ran = []
    jobs.periodic(60, at_once=at_once)(lambda: ran.append(1))
    for _ in range(2):
        sweeper.sweep()
        drain()
    assert len(ran) == at_once
    age(finished_at=61)
    sweeper.sweep()
    drain()
    assert len(ran) == at_once + 1


def test_a_command_runs_the_same_job_itself_and_ctrl_c_leaves_it_paused():
    define(lambda subject_id, progress: subject_id * 2)
    assert jobs.run_now(**ONE) == "11"

    def interrupted(subject_id, progress):
        raise KeyboardInterrupt

    define(interrupted)
    with pytest.raises(KeyboardInterrupt):
        jobs.run_now(**ONE)
    assert jobs.job_status(**ONE).state == "paused"


def test_a_command_waits_for_a_worker_that_has_the_job():
    held = actions.claim_queued(job_id=define(lambda subject_id, progress: "mine").id)
    seen = []

    def watch(status):
        seen.append(status.state)
        actions.release(job=held, state="done")

    assert (jobs.run_now(**ONE, watch=watch), seen) == ("mine", ["running"])
