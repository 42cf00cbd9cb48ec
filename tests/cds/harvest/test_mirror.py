import gzip
import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.management import CommandError

from cds.library.store import StoredLibrary
from tests.records import article_set, citation


@pytest.fixture
def nlm(tmp_path):
    (tmp_path / "nlm").mkdir()
    return tmp_path / "nlm"


@pytest.fixture
def publish(nlm):
    def publish(number, *citations, deleted=(), year=26):
        path = nlm / ("baseline" if number == 1 else "updatefiles") / f"pubmed{year}n{number:04}.xml.gz"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(gzip.compress(article_set(*citations, deleted=deleted)))
        digest = hashlib.md5(path.read_bytes()).hexdigest()
        path.with_suffix(".gz.md5").write_text(f"MD5({path.name})= {digest}\n")
        return path

    return publish


@pytest.fixture(params=["folder", "address"])
def source(request, nlm):
    if request.param == "folder":
        yield nlm
        return
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=nlm)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def title(pmid):
    return StoredLibrary().citations([pmid])[pmid].title


def test_files_are_applied_once_and_in_order_with_versions_and_deletions(source, publish, curbside, stored):
    publish(1, citation(5, "Second version.", version=2), citation(6), citation(8, "Old."))
    publish(2, citation(5, "First version."), citation(8, "New."), deleted=["6", "7"])
    assert curbside("mirror", source, "--defer").startswith("Files applied: 2.")
    assert (stored(), title("5"), title("8")) == ({5, 8}, "Second version.", "New.")
    publish(3, citation(9))
    assert curbside("mirror", source, "--defer").startswith("Files applied: 1. Records: 1 added")


def test_a_file_that_fails_its_checksum_stops_the_run_until_it_is_mended(source, publish, curbside, stored):
    publish(1, citation(1))
    publish(2, citation(2)).write_bytes(gzip.compress(article_set(citation(666))))
    publish(3, citation(3))
    with pytest.raises(CommandError, match=r"pubmed26n0002\.xml\.gz does not match its checksum"):
        curbside("mirror", source, "--defer")
    assert stored() == {1}
    publish(2, citation(2))
    curbside("mirror", source, "--defer")
    assert stored() == {1, 2, 3}


def test_a_file_with_no_checksum_is_not_applied(source, publish, curbside, stored):
    publish(1, citation(1)).with_suffix(".gz.md5").unlink()
    with pytest.raises(CommandError, match="md5 is missing"):
        curbside("mirror", source, "--defer")
    assert stored() == set()


def test_nothing_is_applied_past_a_missing_file(nlm, publish, curbside, stored):
    publish(1, citation(1))
    publish(3, citation(3))
    with pytest.raises(CommandError, match=r"pubmed26n0002\.xml\.gz is missing"):
        curbside("mirror", nlm, "--defer")
    assert stored() == {1}


def test_a_baseline_that_comes_after_its_updates_does_not_undo_them(nlm, publish, curbside, stored):
    publish(2, citation(2), deleted=["1"])
    curbside("mirror", nlm, "--defer")
    publish(1, citation(1), citation(3))
    curbside("mirror", nlm, "--defer")
    assert stored() == {2, 3}


def test_the_year_in_hand_is_finished_before_a_new_baseline_and_older_years_are_ignored(nlm, publish, curbside, stored):
    publish(1, citation(99), year=25)
    publish(1, citation(1), citation(2, "Old."))
    curbside("mirror", nlm, "--defer")
    publish(2, deleted=["1"])
    publish(1, citation(2, "New."), year=27)
    curbside("mirror", nlm, "--defer")
    assert (stored(), title("2")) == ({2}, "New.")


def test_a_place_with_no_files_says_so(source, curbside):
    with pytest.raises(CommandError, match="holds no file"):
        curbside("mirror", source)
