from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty

import pytest
from kombu import Connection

from cds.jobs.folder_broker import Transport


@pytest.fixture
def queue(tmp_path):
    options = {"folder": str(tmp_path)}
    return lambda name="bulk": Connection("localhost", transport=Transport, transport_options=options).SimpleQueue(name)


def take_all(queue):
    taken = []
    with suppress(Empty):
        while True:
            taken.append(queue.get_nowait().payload)
    return taken


def test_each_message_reaches_one_worker_of_its_own_queue_in_order(queue):
    sender = queue()
    for number in range(100):
        sender.put(number)
    assert take_all(queue("questions")) == []
    shares = list(ThreadPoolExecutor(3).map(take_all, [queue() for _ in range(3)]))
    assert sorted(number for share in shares for number in share) == list(range(100))
    assert all(share == sorted(share) for share in shares)


def test_a_half_written_or_damaged_message_stops_nothing(queue, tmp_path):
    queue().put(7)
    (tmp_path / "bulk" / "0-killed.part").write_text('{"bo')
    (tmp_path / "bulk" / "0-power-cut.json").write_text("")
    assert take_all(queue()) == [7]
