import subprocess
import sys
import threading
import time

import pytest

from retrieval import rate_limit
from retrieval.rate_limit import FileLedger, RateLimit

FIVE_SEARCHES = """
import sys, pathlib
from concurrent.futures import ThreadPoolExecutor
from retrieval.eutils import EUtilities
from retrieval.pubmed import PubMed
from retrieval.rate_limit import FileLedger, RateLimit
pubmed = PubMed(EUtilities(sys.argv[1], RateLimit(FileLedger(pathlib.Path(sys.argv[2])), 3)))
list(ThreadPoolExecutor(3).map(pubmed.search, ["asthma"] * 5))
"""


class ClockedLedger:
    """In memory, with a clock that the test moves."""

    def __init__(self):
        self.state, self.now, self.lock = b"", 1000.0, threading.Lock()

    def update(self, change):
        with self.lock:
            self.state, result = change(self.state, self.now)
            return result


@pytest.fixture
def ledger():
    return ClockedLedger()


def send(limit, urgent=True, within=0):
    """Whether a request may leave now."""
    if ticket := limit.take(urgent=urgent, patience=0):
        limit.arrives(ticket, within=within)
    return bool(ticket)


def test_two_processes_share_one_rate_and_none_is_refused(fake_pubmed, tmp_path, pytestconfig):
    fake_pubmed.rate = 3
    command = [sys.executable, "-c", FIVE_SEARCHES, fake_pubmed.url, str(tmp_path / "rate.json")]
    processes = [subprocess.Popen(command, cwd=pytestconfig.rootpath) for _ in range(2)]
    assert [process.wait(90) for process in processes] == [0, 0]
    assert [request["fate"] for request in fake_pubmed.requests] == ["ok"] * 10


def test_three_go_at_once_and_a_fourth_a_second_after_the_first_can_have_arrived(ledger):
    limit = RateLimit(ledger, 3)
    assert [send(limit, within=0.2) for _ in range(4)] == [True, True, True, False]
    ledger.now += 1.1
    assert not send(limit)
    ledger.now += 0.11
    assert send(limit)


def test_a_harvest_leaves_a_place_for_a_clinician(ledger):
    limit = RateLimit(ledger, 3)
    assert [send(limit, urgent=False) for _ in range(3)] == [True, True, False]
    assert send(limit)


def test_a_waiting_clinician_goes_before_a_harvest_that_came_first(ledger):
    limit, order = RateLimit(ledger, 1), []
    send(limit)

    def wait(urgent):
        limit.arrives(limit.take(urgent=urgent, patience=30), within=0)
        order.append(urgent)

    threads = [threading.Thread(target=wait, args=[urgent]) for urgent in (False, True)]
    for thread, queued in zip(threads, (b"false", b"true"), strict=True):
        thread.start()
        while queued not in ledger.state:
            time.sleep(0.005)
    ledger.now += 1.01
    threads[1].join(10)
    ledger.now += 1.01
    threads[0].join(10)
    assert order == [True, False]


def test_a_rate_below_one_a_second_is_kept(ledger):
    limit = RateLimit(ledger, 0.5)
    assert send(limit)
    ledger.now += 1.5
    assert not send(limit)
    ledger.now += 0.6
    assert send(limit)


@pytest.mark.parametrize("jump", [rate_limit.LONGEST_CONNECT + 1.1, -3600])
def test_neither_a_killed_holder_nor_a_clock_put_back_blocks_for_long(ledger, jump):
    limit = RateLimit(ledger, 1)
    assert limit.take(urgent=True, patience=0)
    assert not send(limit)
    ledger.now += jump
    assert send(limit)


def test_a_damaged_ledger_is_begun_again(tmp_path):
    (tmp_path / "rate.json").write_bytes(b'{"held":{"a')
    assert send(RateLimit(FileLedger(tmp_path / "rate.json"), 3))
