import csv
import errno
import re
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from cds.curation.exchange import reading
from cds.curation.exchange.cells import guarded, unguarded
from cds.curation.exchange.exporting import labels_csv, labels_jsonl
from cds.curation.exchange.reading import read_questions
from cds.curation.exchange.rows import ely_code
from cds.curation.models import PendingImport, Sample
from cds.curation.reclassify.labelling import recode_samples
from classifier.taxonomy import CODES
from medtext.errors import CurbsideError
from tests.cds.curation.staff import CHOICE, DOSE, HARM, ROOT, client_of, import_labelled, staff_member

EXPECTED = [("Q1", "What’s best for Ménière, in adults?", CHOICE), ("Q2", "Is it stable; how long?", "2.1.10.1")]
(_, FIRST, _), (_, SECOND, _) = EXPECTED
DOCUMENT = """<?xml version = "1.0" encoding ="utf-8"?>
<clinical_question><id_info><nlm_id>{}</nlm_id></id_info>
<short_question>Shorter?</short_question><original_question>
 {}
</original_question><local_source_info><local_source_field2>
 {}
</local_source_field2></local_source_info></clinical_question>
"""
ROW = """<ROW><nlm_id>{}</nlm_id><original_question>{}</original_question><taxonomy_code> {} </taxonomy_code>
<url>http://example.org/?view=full&pmid=1</url><annotations>NULL</annotations></ROW>"""
COMMAS = f'id,question,code\nQ1,"{FIRST}",2.1.2.1\nQ2,{SECOND},21101\n'
SEMICOLONS = f'sep=;\r\nOurs;;\r\n;;\r\nID;Question;Ely code\r\nQ1;{FIRST};2.121,00\r\n;;\r\nQ2;"{SECOND}";21101'
FILES = {
    "documents": (DOCUMENT.format("Q1", FIRST, 2121) + DOCUMENT.format("Q2", SECOND, 21101)).encode(),
    "rows": (ROW.format("Q1", FIRST, 2121) + ROW.format("Q2", SECOND, 21101)).encode(),
    "rows in a root": f"<DATA>{ROW.format('Q1', FIRST, 2121)}{ROW.format('Q2', SECOND, 21101)}</DATA>".encode(),
    "commas": COMMAS.encode(),
    "commas with a mark": COMMAS.encode("utf-8-sig"),
    "a database's UTF-16": COMMAS.encode("utf-16-le"),
    "an old Mac's line ends": COMMAS.replace("\n", "\r").encode(),
    "European Excel": SEMICOLONS.encode("cp1252"),
    "Unicode text": f"code\tid\ttext\t\n2121\tQ1\t{FIRST}\t\n2.1.10.1\tQ2\t{SECOND}\t\n".encode("utf-16"),
    "lines": (
        f'{{"id": "Q1", "text": "{FIRST}", "code": 2121}}\n\n{{"id": "Q2", "original": "{SECOND}", "code": "21101"}}'
    ).encode(),
}
BAD = f"question,code\nGood?,2121\nOdd code?,6211\n,2121\nUnquoted, comma?,2121\nGood?,2112\n{'x' * 4001},\n".encode()
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def upload(desk, content):
    return desk.post(ROOT + "import/", {"file": SimpleUploadedFile("questions.csv", content)})


def run_import(path, content, *options):
    path.write_bytes(content)
    call_command("import_questions", str(path), *options, stdout=(output := StringIO()), stderr=output)
    return output.getvalue()


def stored():
    return list(Sample.objects.order_by("id").values_list("source_id", "text", "code"))


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_questions(name):
    assert [(row.source_id, row.text, row.code) for row in read_questions(FILES[name])] == EXPECTED


def test_each_code_is_read_with_or_without_its_dots_and_nothing_else_is_guessed():
    assert all(ely_code(code) == ely_code(code.replace(".", "")) == code for code in CODES)
    assert not any(map(ely_code, ["6211", "2.1.2", "21.2.1", "2.1.1.01", "2121.5", "212", "02/01/2001"]))


def test_the_row_form_s_mangled_apostrophes_are_mended():
    assert read_questions(ROW.format("Q", "What's#39;s this?", "NULL").encode())[0].text == "What's this?"


def test_a_lone_column_is_not_split_at_its_commas():
    assert [row.text for row in read_questions(b"Question\nIn gout, what helps?\n")] == ["In gout, what helps?"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "no questions"),
        (b"<PubmedArticleSet/>", "no questions"),
        (b"name,code\nWhy?,2121", "No column is called"),
        (b"question,code,code\nWhy?,2121,2112", "two columns"),
        (b'[{"text": "Why?"}]', "one JSON list"),
        (b"PK\x03\x04\x00\x00\x00\x00\x81\x00", "not plain text"),
        (FILES["commas"] + b"Q3,\xe9?,", "not plain text"),
        (FILES["documents"][:-30], "damaged or cut off"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><ROW><original_question>&b;</original_question></ROW>', "damaged"),
        pytest.param(b"question\nWhy?" + b"\n" * 2_000_000, "lines or XML elements at most", id="blank lines"),
        pytest.param(b"question,code\nWhy?" + b"," * 20_000, "cells at most", id="empty cells"),
        (b"question\n" + b"Why?\n" * 4, "3 questions at most"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(content, complaint, monkeypatch):
    monkeypatch.setattr(reading, "MOST_ROWS", 3)
    with pytest.raises(CurbsideError, match=complaint):
        read_questions(content)


@SEEDED
@given(st.sampled_from(list(FILES.values())), st.integers(0, 400), st.binary(max_size=6))
def test_a_damaged_file_is_read_or_refused_but_never_crashes(content, place, damage):
    try:
        rows = read_questions(content[:place] + damage + content[place + 3 :])
    except CurbsideError:
        return
    assert all(row.problem or (row.text.encode() and "\0" not in row.text) for row in rows)


@SEEDED
@given(st.text("abc éàüñ’—µ°≥β中", min_size=1, max_size=40))
def test_utf_8_is_never_taken_for_anything_else(word):
    assert read_questions(f"question\nIs {word} bad?".encode())[0].text == f"Is {word} bad?"


def test_the_preview_names_each_bad_row_and_nothing_is_stored(desk):
    address = upload(desk, BAD).url
    assert [step.row.line for step in desk.get(address).context["page"] if step.problem] == [3, 4, 5, 6, 7]
    assert "Nothing was imported" in desk.post(address, {"keep_unknown": "on"}, follow=True).text
    assert stored() == []


def test_a_good_file_is_stored_only_after_its_preview_and_only_by_who_uploaded_it(desk):
    address = upload(desk, FILES["European Excel"]).url
    assert "2 new" in desk.get(address).text
    assert client_of(staff_member("other")).post(address).status_code == 404
    assert stored() == []
    desk.post(address, {"for_training": "on"})
    assert stored() == EXPECTED
    assert Sample.objects.filter(cleared=True).count() == 2
    assert not PendingImport.objects.exists()


def test_the_command_stores_all_or_nothing(librarian, tmp_path):
    content = b"question,code\nGood?,2121\nOdd code?,6211\n"
    with pytest.raises(CommandError, match="1 bad row"):
        run_import(tmp_path / "a.csv", content)
    assert "Would import 2 rows" in run_import(tmp_path / "a.csv", content, "--preview", "--keep-unknown")
    assert stored() == []
    run_import(tmp_path / "a.csv", content, "--keep-unknown")
    assert stored() == [("", "Good?", CHOICE), ("", "Odd code?", "")]


def test_importing_again_adds_nothing_and_keeps_what_staff_recoded(librarian, tmp_path):
    run_import(tmp_path / "a.csv", FILES["commas"])
    recode_samples(user=librarian, ids=[Sample.objects.earliest("id").id], code=HARM)
    assert "2 unchanged" in run_import(tmp_path / "a.csv", FILES["commas"])
    assert "2 unchanged" in run_import(tmp_path / "a.csv", COMMAS.replace("’", "'").replace(" ", "\xa0").encode())
    assert "1 recoded" in run_import(tmp_path / "a.csv", FILES["commas"].replace(b"21101", b"2112"))
    assert [code for _, _, code in stored()] == [HARM, DOSE]


@pytest.mark.parametrize("export", [labels_csv, labels_jsonl])
def test_an_export_reads_back_as_it_was(librarian, export):
    texts = ["=SUM(A1)?", "+ve test?", "'-quoted?", 'A "b", c;=d?', "Two\n@lines é?"]
    import_labelled(texts, DOSE)
    assert [(row.text, row.code) for row in read_questions(export().encode())] == [(text, DOSE) for text in texts]


def test_no_exported_cell_is_a_formula_whatever_separator_the_spreadsheet_expects(librarian):
    import_labelled(["=1+1", "+1", "-1", "@SUM(1)", "a;=1+1", "b\t=1+1", "c\n=1+1"], DOSE)
    for separator in ",;\t":
        cells = [cell for row in csv.reader(StringIO(labels_csv()), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if re.match(r"\s*[=+\-@]", cell)]


@SEEDED
@given(st.text("'=;- a\"\n", max_size=9))
def test_guarding_a_cell_loses_nothing(cell):
    assert unguarded(guarded(cell)) == cell


def test_an_export_that_fills_the_disk_leaves_no_part_of_a_file(db, tmp_path, monkeypatch):
    def half_written(path, content):
        path.write_text("id,question")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(type(tmp_path), "write_bytes", half_written)
    with pytest.raises(CommandError, match="No space left"):
        call_command("export_labels", str(tmp_path / "labels.csv"))
    assert not (tmp_path / "labels.csv").exists()


def test_the_export_command_never_overwrites(librarian, tmp_path):
    import_labelled(["Why?"], DOSE)
    call_command("export_labels", str(tmp_path / "labels.csv"), stdout=StringIO())
    assert read_questions((tmp_path / "labels.csv").read_bytes())[0].code == DOSE
    with pytest.raises(CommandError, match="File exists"):
        call_command("export_labels", str(tmp_path / "labels.csv"))
