import os
import threading
import time

import pytest

from cds import turns
from cds.turns import Turns, giving_way
from tests.fixtures.running_site import wait_until


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    settings.CURBSIDE_HOME = tmp_path
    return tmp_path


@pytest.fixture
def clock(monkeypatch):
    """Time passes only by working or sleeping."""

    class Clock:
        now = worked = 0.0
        time = staticmethod(time.time)

        def monotonic(self):
            return self.now

        def thread_time(self):
            return self.worked

        def work(self, seconds):
            self.worked += seconds
            self.now += seconds

        def sleep(self, seconds):
            self.now += seconds

    monkeypatch.setattr(turns, "time", fake := Clock())
    monkeypatch.setattr(turns, "CROWDED_SECONDS", 60)
    return fake


def test_someone_who_asks_again_at_once_goes_behind_those_waiting():
    line, served = Turns(1), []

    def ask(name):
        with line.take():
            served.append(name)

    with line.take():
        for name in range(5):
            threading.Thread(target=ask, args=[name]).start()
            wait_until(lambda name=name: len(line._line) == name + 2)
        assert served == []
    ask("again")
    assert served == [0, 1, 2, 3, 4, "again"]


def test_a_slow_question_holds_up_only_its_own_place_and_a_failure_frees_it():
    line, served = Turns(2), []
    with line.take():
        for name in range(3):
            with pytest.raises(ValueError), line.take():
                served.append(name)
                raise ValueError
    assert served == [0, 1, 2]


def seconds_for_ten_steps(clock, waiting=0):
    began = clock.now
    for _ in giving_way(range(10)):
        clock.work(0.5)
        clock.sleep(waiting)
    return clock.now - began


def test_bulk_work_rests_only_while_questions_meet_and_never_stops(clock, home):
    line = Turns(2)
    with line.take():
        assert seconds_for_ten_steps(clock) == 5
        with line.take():
            assert seconds_for_ten_steps(clock) == pytest.approx(50)
            assert seconds_for_ten_steps(clock, waiting=2) == pytest.approx(50)
    os.utime(home / "crowded", (0, 0))
    assert seconds_for_ten_steps(clock) == pytest.approx(5)
