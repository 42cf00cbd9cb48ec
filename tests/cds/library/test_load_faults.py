"""`load` as a real process."""

import os
import resource
import subprocess
import sys

import pytest

from cds.library.parallel import in_parallel
from medtext.errors import CurbsideError
from retrieval.embedded_index import EmbeddedIndex
from retrieval.query import Topic, Words
from tests.fixtures.running_site import MANAGE, wait_until
from tests.records import article_set, citation

COUNT = 3_000
CONTENT = article_set(*(citation(pmid, "Gout", "Some words. " * 240) for pmid in range(1, COUNT + 1)))


def stored(site):
    return site.sql("SELECT count(*) FROM library_record")[0][0]


def assert_a_second_load_finishes_the_job(site, *options):
    kept = stored(site)
    assert 0 < kept < COUNT
    (site.folder / "whole.xml").write_bytes(CONTENT)
    output = site.run("load", "--defer", *options, site.folder / "whole.xml").stdout
    assert f"{COUNT - kept} added, 0 updated, {kept} unchanged" in output
    assert EmbeddedIndex(site.home / "index").search(Words("gout"), 1).count == stored(site) == COUNT


def test_a_load_killed_in_mid_file_is_finished_by_the_next(own_site):
    os.mkfifo(own_site.folder / "slow.xml")
    process = own_site.spawn("load", "--defer", own_site.folder / "slow.xml")
    with (own_site.folder / "slow.xml").open("wb", buffering=0) as pipe:
        pipe.write(CONTENT[: len(CONTENT) // 2])
        wait_until(lambda: stored(own_site))
        process.kill()
        process.wait()
    assert_a_second_load_finishes_the_job(own_site, "--processes", "2")


def test_a_load_that_runs_out_of_room_fails_clearly_and_is_finished_by_the_next(own_site):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3_500_000, 3_500_000))

    (own_site.folder / "whole.xml").write_bytes(CONTENT)
    command = [*MANAGE, "load", "--defer", "--processes", "1", own_site.folder / "whole.xml"]
    result = subprocess.run(command, env=own_site.environment, preexec_fn=little_room, capture_output=True, text=True)
    assert result.returncode == 1 and "disk" in result.stderr and "Traceback" not in result.stderr
    assert_a_second_load_finishes_the_job(own_site, "--processes", "1")


def test_records_read_on_two_cores_are_all_stored(own_site):
    (own_site.folder / "short.xml").write_bytes(article_set(*(citation(pmid, "Asthma") for pmid in range(1, 451))))
    own_site.run("load", "--processes", "2", own_site.folder / "short.xml")
    assert own_site.sql("SELECT count(*), min(length(vector)) FROM library_record WHERE reading NOT NULL") == [
        (450, 384)
    ]
    assert EmbeddedIndex(own_site.home / "index").search(Topic("D001249", "Asthma"), 1).count == 450


def test_parallel_work_gives_every_result_in_order_before_a_failure():
    def tasks():
        yield from range(20)
        raise CurbsideError("Cut off.")

    results = []
    with pytest.raises(CurbsideError, match="Cut off"):
        results.extend(in_parallel(str, tasks(), 2))
    assert results == [str(number) for number in range(20)]


def test_helper_processes_die_with_a_killed_parent():
    script = "from cds.library.parallel import *\nfrom time import sleep\n"
    script += "for _ in in_parallel(sleep, [0, 99, 99], 2): print(flush=True)"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        parent.stdout.readline()
        parent.kill()
        parent.communicate(timeout=30)  # the helpers share its output, which ends only when they do
    assert parent.returncode == -9
