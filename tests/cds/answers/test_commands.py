import json
from io import BytesIO, StringIO, TextIOWrapper

import pytest
from django.core.management import CommandError, call_command
from django.core.management.base import OutputWrapper
from msgspec.structs import replace

from cds.answers.terminal.answer import print_answer
from cds.answers.terminal.screen import Screen
from evidence.answer import Quote
from tests.cds.answers import samples
from tests.cds.answers.migraine import QUESTION, TRIAL, fill_library

pytestmark = pytest.mark.usefixtures("db", "toolkit")


@pytest.fixture(autouse=True)
def set_up_already(monkeypatch):
    monkeypatch.setattr("cds.command.set_up", lambda **options: None)


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


def printed(answer):
    output = StringIO()
    print_answer(Screen(OutputWrapper(output)), answer)
    return " ".join(output.getvalue().split())


def test_ask_gives_the_promised_json():
    fill_library()
    result = json.loads(run("ask", QUESTION, "--json", "--source", "library", "--limit", "1"))
    assert result["status"] == "answered" and "error" not in result
    assert result["analysis"] == json.loads(run("classify", QUESTION, "--json"))
    (answer,), (citation,) = result["answers"], result["citations"]
    assert (answer["question"], answer["dropped"], answer["view"]) == (QUESTION, [], "options")
    assert answer["bottom_line"][0]["grade"] in ("A", "B", "C") and answer["rows"]
    assert (citation["pmid"], citation["year"], citation["design"]) == ("9002", 2021, "meta-analysis")
    assert citation["relevant"] and citation["finding"] and citation["why"]
    assert {search["source"] for search in result["searches"]} == {"library"}


def test_ask_takes_a_type_a_year_and_a_ranker():
    fill_library()
    options = ("--source", "library", "--json", "--type", "2.2.1.1", "--before", "2015", "--ranker", "bm25")
    result = json.loads(run("ask", QUESTION, *options))
    assert result["analysis"]["types"][0] == {"code": "2.2.1.1", "probability": 1}
    assert [citation["pmid"] for citation in result["citations"]] == ["9001"]


@pytest.mark.parametrize(
    "arguments",
    [[""], [QUESTION, "--type", "7"], [QUESTION, "--limit", "0"], ["--batch", "none"], [], ["\udcff"]],
    ids=range(6),
)
def test_bad_arguments_get_one_message(arguments):
    with pytest.raises(CommandError):
        run("ask", *arguments)


def test_classify_and_read_count_offsets_in_the_text_as_given():
    text = "  Café 😀 visit: no fever.\r\nDoes aspirin help migraine?"
    for command in ("classify", "read"):
        concepts = json.loads(run(command, text, "--json"))["concepts"]
        found = [(text[concept["start"] : concept["end"]], concept["negated"]) for concept in concepts]
        assert found == [("fever", True), ("aspirin", False), ("migraine", False)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_standard_input_gives_the_same_however_the_file_was_saved(monkeypatch, encoding):
    text = "Café visit.\r\nAspirin didn’t help migraine."
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(text.encode(encoding))))
    assert run("read", "-", "--json") == run("read", text, "--json")


def test_read_gives_the_design_and_size_to_programs_and_to_people():
    result = json.loads(run("read", TRIAL.text, "--json"))
    assert (result["design"], result["sample_size"]) == ("randomized controlled trial", 240)
    assert "Randomized trial" in run("read", TRIAL.text)


def test_classify_lays_out_the_analysis():
    assert "migraine → Migraine Disorders (D008881)" in run("classify", QUESTION)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_batch_goes_on_past_bad_lines_however_the_file_was_saved(tmp_path, encoding):
    lines = [
        '{"id": 1, "text": "migraine\u2028treatment"}',
        "{broken",
        "",
        '{"id": "b"}',
        '{"id": "c", "text": ""}',
        "[1]",
        "[" * 100_000,
        json.dumps({"id": "long", "text": "x" * 2_000_000}),
        '{"id": "d", "text": "Is asthma rare?"}',
    ]
    (tmp_path / "in").write_bytes("\r\n".join(lines).encode(encoding))
    results = [json.loads(line) for line in run("classify", "--batch", str(tmp_path / "in")).splitlines()]
    assert [result["id"] for result in results] == [1, None, "b", "c", None, None, None, "d"]
    assert [set(result) == {"id", "error"} for result in results] == [False, *[True] * 6, False]


def test_a_batch_saved_by_excel_is_read_and_a_garbled_line_fails_alone(tmp_path):
    text = "Café visit. Aspirin didn’t help migraine."
    line = json.dumps({"id": 2, "text": text}, ensure_ascii=False).encode("cp1252")
    (tmp_path / "in").write_bytes(b'{"id": 1, "text": "caf\xc3\xa9 caf\xc3"}\n' + line)
    garbled, western = map(json.loads, run("classify", "--batch", str(tmp_path / "in")).splitlines())
    assert garbled == {"id": 1, "error": "The text is not valid UTF-8."}
    assert western == {"id": 2, **json.loads(run("classify", text, "--json"))}


def test_batch_files_joined_end_to_end_are_read_whole(tmp_path):
    (tmp_path / "in").write_bytes('{"id": 1, "text": "asthma\ttreatment"}\r\n'.encode("utf-8-sig") * 2)
    first, second = map(json.loads, run("classify", "--batch", str(tmp_path / "in")).splitlines())
    assert first == second and "error" not in first


@pytest.mark.parametrize("name", samples.ANSWERS)
def test_the_terminal_shows_every_quote_notice_row_and_search(name):
    answer = samples.ANSWERS[name]
    (part,), shown = answer.parts, printed(answer)
    expected = [
        *(text for quote in part.bottom_line for text in (quote.text, quote.harm)),
        *(str(notice.message) for notice in (*answer.notices, *part.notices)),
        *(text for row in part.rows for text in (row.name, *(value.text for value in row.values))),
        *(effect.text for effect in part.effects),
        *(search.query for search in part.searches),
    ]
    assert expected and [text for text in expected if text not in shown] == []


def test_a_record_cannot_style_or_drive_the_terminal():
    text = "[bold red]Odd[/] :pill: \x1b[2J\x9b1m\u202e"
    cards = samples.CARDS | {"101": replace(samples.CARDS["101"], title=text)}
    shown = printed(samples.answer(cards=cards, bottom_line=(Quote("101", text),)))
    assert "[bold red]Odd[/] :pill:" in shown
    assert not {"\x1b", "\x9b", "\u202e"} & set(shown)
