import resource
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from filelock import FileLock

from retrieval.embedded_index import EmbeddedIndex
from retrieval.index import Document, IndexMissing, IndexUnavailable
from retrieval.query import Words
from tests.retrieval.test_index import DOCUMENTS, EVERYTHING, build

WRITER = """
import random, sys
from pathlib import Path
from retrieval.embedded_index import EmbeddedIndex
from retrieval.index import Document
index, first = EmbeddedIndex(Path(sys.argv[1])), int(sys.argv[2])
for pmid in range(first, first + 5):
    index.write("a", [str(pmid)], [Document(str(pmid), "Gout", random.randbytes(2000).hex(" ", 4), 2000)])
"""


@pytest.fixture
def folder(tmp_path):
    build(EmbeddedIndex(tmp_path / "index"), DOCUMENTS)
    return tmp_path / "index"


def write_elsewhere(folder, first, **options):
    return subprocess.run([sys.executable, "-c", WRITER, folder, str(first)], capture_output=True, text=True, **options)


def test_three_processes_write_at_once_while_another_searches(folder):
    index, counts = EmbeddedIndex(folder), []
    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(write_elsewhere, folder, first, check=True) for first in (100, 200, 300)]
        while not all(writer.done() for writer in writers):
            counts.append(index.search(EVERYTHING, 1).count)
            time.sleep(0.005)
    assert [writer.result().returncode for writer in writers] == [0, 0, 0]
    assert counts == sorted(counts) and index.search(EVERYTHING, 1).count == 4 + 3 * 5


def test_a_search_does_not_wait_for_the_writer(folder):
    with ThreadPoolExecutor() as pool, FileLock(folder.with_suffix(".lock")):
        assert pool.submit(EmbeddedIndex(folder).search, EVERYTHING, 1).result(timeout=20).count == 4


def test_a_deleted_folder_is_noticed_by_a_process_that_has_it_open(folder):
    index = EmbeddedIndex(folder)
    index.search(EVERYTHING, 1)
    shutil.rmtree(folder)
    with pytest.raises(IndexMissing):
        index.search(EVERYTHING, 1)


@pytest.mark.parametrize("files", ["*.idx", "meta.json"])
def test_a_damaged_index_counts_as_none(folder, files):
    for path in folder.rglob(files):
        path.write_bytes(b"")
    assert EmbeddedIndex(folder).published() is None


def test_a_write_that_finds_no_room_fails_clearly_and_spoils_nothing(folder):
    result = write_elsewhere(folder, 100, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)))
    assert "IndexUnavailable: The search index could not be written" in result.stderr
    assert EmbeddedIndex(folder).search(EVERYTHING, 1).count == 4
    write_elsewhere(folder, 100, check=True)
    assert EmbeddedIndex(folder).search(EVERYTHING, 1).count == 9


def test_damaged_files_are_a_clear_error_and_a_new_generation_mends_them(tmp_path):
    documents = [Document(str(pmid), "Gout " * (pmid % 9 + 1), "", 2000) for pmid in range(1, 1000)]
    index = build(EmbeddedIndex(tmp_path / "index"), documents)
    for path in (tmp_path / "index" / "a").glob("*.idx"):
        with path.open("r+b") as file:
            file.write(b"\x7f" * (path.stat().st_size * 3 // 4))
    with pytest.raises(IndexUnavailable, match="damaged"):
        index.search(Words("gout"), 5)
    assert build(index, documents, "b").search(Words("gout"), 5).count == 999
