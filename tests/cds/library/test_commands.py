import gzip
import io
import json

import pytest
from django.core.management import CommandError, call_command

from cds.library.store import StoredLibrary
from retrieval.query import Words
from tests.records import article_set, citation, record_xml
from tests.retrieval.readers.exports import NBIB

pytestmark = pytest.mark.usefixtures("db", "toolkit")


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def status():
    return json.loads(run("status", "--json"))


def found(words):
    return sorted(StoredLibrary().search(Words(words), 10).pmids)


@pytest.fixture
def saved(tmp_path):
    def saved(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return saved


def test_deferred_records_are_searchable_and_a_plain_load_reads_only_its_own(saved):
    first, second = (saved(f"{pmid}.xml", article_set(citation(pmid, "Gout"))) for pmid in (1, 2))
    assert "2 added" in run("load", "--defer", first, second)
    assert found("gout") == ["1", "2"] and status()["unread"] == 2
    assert "0 added, 0 updated, 1 unchanged" in run("load", first)
    assert list(StoredLibrary().studies(["1", "2"])) == ["1"]
    run("reindex", "--read")
    assert status() | {"citations": 2, "unread": 0, "unindexed": 0, "index": "ready"} == status()


def test_a_plain_load_never_leaves_unread_records_for_questions_to_meet(saved, monkeypatch):
    unread = []
    monkeypatch.setattr("cds.library.loading.BATCH", 2)
    monkeypatch.setattr("cds.library.loading.index_now_and_then", lambda *_: unread.append(status()["unread"]))
    run("load", saved("a.xml", article_set(*(citation(pmid, "Gout") for pmid in range(1, 6)))))
    run("load", saved("b.xml", article_set(citation(1, "Asthma", version=2))))
    assert unread == [0] * 4 and found("gout") == ["2", "3", "4", "5"]


def test_loading_a_file_again_reads_nothing(saved, monkeypatch):
    path = saved("a.xml", article_set(citation(1, "Gout")))
    run("load", path)
    monkeypatch.delattr("cds.engine.reader")
    assert "1 unchanged" in run("load", path)


def test_a_record_that_is_deleted_and_brought_back_in_one_load_ends_up_read(saved):
    path = saved("a.xml", article_set(citation(1, "Gout")))
    run("load", path)
    assert "1 added" in run("load", saved("gone.xml", article_set(deleted=[1])), path)
    assert found("gout") == ["1"] and status()["unread"] == 0


def test_a_folder_is_applied_in_order_of_name(saved, tmp_path, capsys):
    saved("n2.XML.GZ", gzip.compress(article_set(citation(5, "Gout"), deleted=[6, 7])))
    saved("n1.xml", article_set(citation(5, "Gout", version=2), citation(6, "Gout")))
    saved("more/export.NBIB", NBIB.encode())
    saved("notes.txt", b"[bold]Remember[/] to export the rest")
    saved("._n1.xml", b"\0")
    assert "4 added, 0 updated, 1 unchanged, 1 deleted" in run("load", "--defer", tmp_path)
    assert found("gout") == ["5"] and json.loads(run("show", 5, "--json"))["version"] == 2
    assert capsys.readouterr().err.count("passed over") == 1
    with pytest.raises(CommandError, match="PMID 6 is not in the library"):
        run("show", 6)


def test_a_bad_record_is_reported_and_the_load_succeeds(saved, capsys):
    path = saved("a.xml", article_set(citation(1), record_xml(2).replace("</ArticleTitle>", ""), citation(3)))
    assert "2 added" in run("load", "--defer", path)
    assert "a.xml: record 2 (PMID 2) was skipped" in capsys.readouterr().err


def test_a_cut_off_file_fails_after_its_whole_records_and_the_other_files_are_searchable(saved):
    cut = saved("cut.xml", article_set(citation(1, "Gout"), citation(2, "Gout"))[:-60])
    with pytest.raises(CommandError, match=r"cut.xml: it is cut off before its end. Whole records kept: 1"):
        run("load", cut, saved("whole.xml", article_set(citation(3, "Gout"))))
    assert found("gout") == ["1", "3"] and status()["unread"] == 0


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"Dear colleague", "not PubMed XML"), (b"TY  - JOUR\nTI  - Gout\nER  - \n", "none of its records")],
)
def test_a_file_that_gives_nothing_fails(saved, content, message):
    with pytest.raises(CommandError, match=message):
        run("load", saved("a.txt", content))


def test_an_endless_run_of_unusable_records_is_refused_and_what_came_before_is_kept(saved):
    junk = gzip.compress(b"<PubmedArticle>" * 100_000) * 1_000
    with pytest.raises(CommandError, match=r"20,000 records in a row.* kept: 1"):
        run("load", "--defer", saved("a.gz", gzip.compress(article_set(citation(1))) + junk))


def test_a_mistyped_path_or_an_empty_folder_stops_the_load_before_it_starts(saved, tmp_path):
    good = saved("a.xml", article_set(citation(1)))
    (tmp_path / "empty").mkdir()
    for wrong in ("missing.xml", "empty"):
        with pytest.raises(CommandError, match="Nothing was loaded"):
            run("load", good, tmp_path / wrong)
    assert status()["citations"] == 0


def test_show_gives_a_retracted_record_and_says_so(saved):
    record = citation(1, "Gout", {"AIM": "To see.", "RESULTS": "We saw."}, year=None, links=[("RetractionIn", "2")])
    run("load", "--defer", saved("a.xml", article_set(record)))
    shown = json.loads(run("show", 1, "--json"))
    expected = {
        "pmid": "1",
        "title": "Gout",
        "abstract": "To see. We saw.",
        "year": None,
        "doi": None,
        "retracted": True,
    }
    assert {name: shown[name] for name in expected} == expected
    assert run("show", 1).startswith("[RETRACTED]") and "RESULTS: We saw." in run("show", 1)
    assert (status()["citations"], status()["retracted"], found("gout")) == (1, 1, [])


def test_a_number_of_processes_below_one_is_refused(saved):
    with pytest.raises(CommandError, match="from 1 up"):
        run("load", "--processes", -1, saved("a.xml", article_set(citation(1))))


def test_show_needs_a_number():
    with pytest.raises(CommandError, match="A PMID is a number"):
        run("show", "gout")
