import gzip
import re
import threading
from contextlib import contextmanager
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medtext.concept import Kind
from medtext.errors import CurbsideError
from medtext.mesh_source import build_vocabulary
from medtext.vocabulary import Vocabulary
from medtext.vocabulary_build import is_current


def descriptor(ui, name, tree, extra=""):
    return f"""<DescriptorRecord>
  <DescriptorUI>{ui}</DescriptorUI><DescriptorName><String>{name}</String></DescriptorName>
  <SeeRelatedList><DescriptorReferredTo><DescriptorUI>D9</DescriptorUI></DescriptorReferredTo></SeeRelatedList>
  <TreeNumberList><TreeNumber>{tree}</TreeNumber></TreeNumberList>
  <ConceptList><Concept PreferredConceptYN="Y">{extra}<TermList><Term><String>{name}</String></Term></TermList>
  </Concept></ConceptList></DescriptorRecord>"""


DESCRIPTORS = gzip.compress(
    (
        '<?xml version="1.0"?><!DOCTYPE DescriptorRecordSet SYSTEM "absent.dtd"><DescriptorRecordSet>'
        + descriptor("D1", "Arthritis, Gouty", "C05.550", "<ScopeNote>A sore\n  joint.\n </ScopeNote>")
        + descriptor("D2", "Factor Xa Inhibitors", "D27.505.954")
        + descriptor("D3", "Pyridones", "D03.383")
        + descriptor("D4", "Cough", "C23.888.852")
        + "</DescriptorRecordSet>"
    ).encode()
)
SUPPLEMENTS = gzip.compress(b"""<SupplementalRecordSet><SupplementalRecord SCRClass="1">
  <SupplementalRecordUI>C1</SupplementalRecordUI><SupplementalRecordName><String>novoxaban</String></SupplementalRecordName>
  <HeadingMappedToList><HeadingMappedTo><DescriptorReferredTo><DescriptorUI>*D3</DescriptorUI></DescriptorReferredTo>
  </HeadingMappedTo></HeadingMappedToList>
  <ConceptList><Concept><TermList><Term><String>Clotgon</String></Term><Term><String>Prevent</String></Term></TermList>
  </Concept></ConceptList></SupplementalRecord></SupplementalRecordSet>""")


@pytest.fixture
def source(tmp_path):
    (tmp_path / "desc2024.gz").write_bytes(DESCRIPTORS)
    (tmp_path / "supp2024.gz").write_bytes(SUPPLEMENTS)
    return tmp_path


@contextmanager
def serving(files, status=200):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(files.get(self.path, b"<html>Page not found</html>"))

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/mesh"
        server.shutdown()


def test_builds_from_nlms_xml(source, capsys):
    build_vocabulary(str(source), source / "out")
    vocabulary = Vocabulary(source / "out")
    assert vocabulary.lookup("gouty arthritis").scope_note == "A sore joint."
    assert [vocabulary.concept(one).kind for one in ("D1", "D3", "D4")] == [Kind.DISEASE, Kind.SUBSTANCE, Kind.SYMPTOM]
    drug = vocabulary.lookup("clotgon")
    assert (drug.name, drug.kind, drug.mapped_to) == ("novoxaban", Kind.DRUG, ("D3",))
    assert vocabulary.narrower("D2") == ("C1",)
    assert vocabulary.lookup("prevent") is None
    assert capsys.readouterr().out == ""


def test_finds_the_year_that_a_server_has_behind_its_error_pages(tmp_path):
    year = date.today().year - 1
    with serving({f"/mesh/desc{year}.gz": DESCRIPTORS, f"/mesh/supp{year}.gz": SUPPLEMENTS}) as address:
        build_vocabulary(address, tmp_path / "out")
    assert Vocabulary(tmp_path / "out").edition == str(year)


@pytest.mark.parametrize(("status", "reason"), [(200, "no recent edition"), (503, "answered 503")])
def test_says_why_a_server_gave_no_mesh(tmp_path, status, reason):
    with serving({}, status) as address, pytest.raises(CurbsideError, match=f"{reason}.*CURBSIDE_MESH.*--demo"):
        build_vocabulary(address, tmp_path / "out")


def test_says_what_to_do_when_the_server_is_down(tmp_path):
    with serving({}) as address:
        pass
    with pytest.raises(CurbsideError, match=r"could not be fetched.*CURBSIDE_MESH.*--demo"):
        build_vocabulary(address, tmp_path / "out")


def test_a_cut_off_file_leaves_the_old_vocabulary_whole(source):
    build_vocabulary(str(source), source / "out")
    (source / "supp2024.gz").write_bytes(SUPPLEMENTS[:-30])
    with pytest.raises(CurbsideError, match=r"supp2024\.gz is damaged"):
        build_vocabulary(str(source), source / "out")
    assert Vocabulary(source / "out").lookup("novoxaban")
    assert not list(source.glob(".vocabulary-*"))


def test_another_format_must_be_built_again(source):
    build_vocabulary(str(source), source / "out")
    (source / "out" / "format").write_text("0")
    assert not is_current(source / "out")
    with pytest.raises(CurbsideError, match="curbside setup"):
        Vocabulary(source / "out")


@pytest.mark.parametrize("wrong", [DESCRIPTORS, b"<html><body>Not found</body></html>", b""], ids=range(3))
def test_another_file_in_place_of_the_supplements_is_refused_not_read_as_no_new_drugs(source, wrong):
    (source / "supp2024.gz").write_bytes(wrong)
    with pytest.raises(CurbsideError, match=r"supp2024\.gz is damaged or is not a MeSH file"):
        build_vocabulary(str(source), source / "out")


def test_finds_the_files_as_a_browser_leaves_them(tmp_path):
    (tmp_path / "DESC2024 (1).gz").write_bytes(DESCRIPTORS)
    (tmp_path / "desc2025.gz").write_bytes(DESCRIPTORS)
    (tmp_path / "supp2025.gz.part").write_bytes(SUPPLEMENTS[:30])
    with pytest.raises(CurbsideError, match="Only one of"):
        build_vocabulary(str(tmp_path), tmp_path / "out")
    (tmp_path / "supp2024").write_bytes(gzip.decompress(SUPPLEMENTS))
    build_vocabulary(str(tmp_path), tmp_path / "out")
    assert Vocabulary(tmp_path / "out").lookup("novoxaban")


PIECES = ["", " ", "*", "D1", ".", "İ", "&#9;", "<!-- -->", "<String/>", "</Concept>", "<DescriptorRecord/>", "&x;"]


@settings(max_examples=120)
@given(st.booleans(), st.integers(0, 200), st.integers(1, 3), st.sampled_from(PIECES))
def test_a_damaged_file_gives_a_usable_vocabulary_or_a_clear_error(tmp_path_factory, in_descriptors, at, length, piece):
    folder = tmp_path_factory.mktemp("mesh")
    for name, packed, is_damaged in (("desc", DESCRIPTORS, in_descriptors), ("supp", SUPPLEMENTS, not in_descriptors)):
        parts = re.findall("<[^>]*>|[^<]+", gzip.decompress(packed).decode())
        if is_damaged:
            parts[at % len(parts) : at % len(parts) + length] = [piece]
        (folder / f"{name}2024.xml").write_text("".join(parts))
    try:
        build_vocabulary(str(folder), folder / "out")
    except CurbsideError:
        assert not (folder / "out").exists()
    else:
        vocabulary = Vocabulary(folder / "out")
        assert vocabulary.lookup("cough") or vocabulary.lookup("gouty arthritis")
