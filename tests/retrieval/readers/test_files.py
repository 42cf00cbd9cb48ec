import gzip
import random
import textwrap
import zlib
from unicodedata import normalize

import pytest

from retrieval import publication_types as types
from retrieval.citation import Heading, Link, Standing
from retrieval.readers import BadFile, Skipped, read_file, source
from tests.records import article_set, citation
from tests.retrieval.readers.exports import NBIB, RIS

XML = article_set(citation(101, "Ménière", "Text."), citation(102)).decode()
FORMATS = pytest.mark.parametrize("text", [XML, NBIB, RIS], ids=["xml", "nbib", "ris"])
SAVED_AS = {
    "byte-order mark": lambda text: text.lstrip().encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "no last newline": lambda text: text.rstrip().encode(),
    "trimmed lines": lambda text: "\n".join(line.rstrip() for line in text.split("\n")).encode(),
    "a title above": lambda text: f"Search of 3 January\n{text}".encode(),
    "pasted with an indent": lambda text: textwrap.indent(text, "  ").encode(),
    "blank lines": lambda text: text.replace("\n", "\n\n").encode(),
    "decomposed accents": lambda text: normalize("NFD", text).encode(),
    "restyled tag": lambda text: text.replace("AB  - ", "AB  – ").replace("N2  -  ", "N2\xa0\xa0–\xa0 ").encode(),
    "gzip": lambda text: gzip.compress(text.encode("utf-8-sig")),
    "gzip in two members": lambda text: gzip.compress(text[:400].encode()) + gzip.compress(text[400:].encode()),
}


@pytest.fixture
def read(tmp_path):
    def read(content, into=None):
        path = tmp_path / "FILE.DAT"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        into = [] if into is None else into
        into.extend(read_file(path))
        return into

    return read


def test_a_pubmed_export_gives_what_the_xml_would(read):
    first, second = read(NBIB)
    assert first.title == "Betahistine for Ménière's disease: a title long enough to be wrapped onto a second line."
    assert first.abstract == "Vertigo is common. COPD: not the subject. Attacks fell (RR: 0.8). It may help."
    assert [part.label for part in first.sections] == ["BACKGROUND", "MAIN RESULTS", "AUTHORS' CONCLUSIONS"]
    assert (first.year, first.revised, first.doi, first.issn) == (2019, "2021-03-04", "10.1/first", "3333-444X")
    assert (first.types, first.trial_ids) == ((types.JOURNAL_ARTICLE, types.RANDOMIZED_TRIAL), ("NCT00000001",))
    assert first.headings == (
        Heading("", "Betahistine", True, ("adverse effects", "therapeutic use")),
        Heading("", "Humans"),
        Heading("", "2-(pyridyl)ethylamine"),
    )
    assert (first.links, first.standing) == ((Link("RetractionIn", "103"),), Standing.RETRACTED)
    assert (second.pmid, second.abstract, second.standing) == ("102", "", Standing.SOUND)


def test_a_reference_manager_s_markup_is_not_taken_for_words(read):
    first, _ = read(
        RIS.replace("It helped.", "<i>It</i> cut CO<sub>2</sub> 10<sup>6</sup>-fold (p&lt;0.05) at <5 or >9.")
    )
    assert first.abstract.endswith("It cut CO₂ 10⁶-fold (p<0.05) at <5 or >9.")


@pytest.mark.parametrize("text", [NBIB + RIS, RIS + NBIB], ids=["nbib first", "ris first"])
def test_two_formats_in_one_file_are_not_loaded_as_if_they_were_one(read, text):
    kept = []
    with pytest.raises(BadFile, match="separate files"):
        read(text, kept)
    assert [record.pmid for record in kept] == ["101", "102"]


@pytest.mark.parametrize(
    ("wrapper", "advice"), [("{\\rtf1", "plain text"), ("PK\3\4", "unpack"), (f"{'ustar':>262}", "unpack")]
)
def test_records_inside_rich_text_or_an_archive_are_refused_with_advice(read, wrapper, advice):
    with pytest.raises(BadFile, match=advice):
        read(f"{wrapper}\n{RIS}")


def test_ris_is_read_with_text_between_its_records(read):
    first, second = read(RIS)
    assert (first.pmid, first.year, first.doi, first.authors) == ("101", 2019, "10.1/first", ("Example AB",))
    assert (first.abstract, first.keywords) == ("A trial that is wrapped. It helped.", ("Vertigo", "Dizziness"))
    assert second.pmid == "102"


@pytest.mark.parametrize(
    ("lines", "pmid"),
    [
        ("UR  - https://pubmed.ncbi.nlm.nih.gov/77/", "77"),
        ("UR  - https://pubmed-ncbi-nlm-nih-gov.proxy.example.org/77/", "77"),
        ("UR  - http://www.ncbi.nlm.nih.gov/entrez/query.fcgi?cmd=Retrieve&db=PubMed&list_uids=77", "77"),
        ("UR  - https://europepmc.org/abstract/MED/77", "77"),
        ("N1  - <p>PMID: 77</p>", "77"),
        ("N1  - PMID: 77", "77"),
        ("DB  - Ovid MEDLINE(R)\nID  - 77", "77"),
        ("DB  - Embase\nDB  - Medline\nAN  - 5\nC5  - 77", "77"),
        ("DB  - Scopus\nC2  - 77", "77"),
        ("AN  - 77", None),
        ("ID  - 77", None),
        ("DB  - CINAHL\nAN  - 77", None),
        ("N1  - Comment in: J Test. PMID: 77", None),
    ],
)
def test_a_number_in_ris_is_a_pmid_only_if_the_record_says_so(read, lines, pmid):
    [entry] = read(f"TY  - JOUR\nTI  - A title\n{lines}\nER  - \n")
    assert entry.pmid == pmid if pmid else entry == Skipped(1, "it gives no PMID (“A title”)")


@FORMATS
@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_files_as_users_save_them_read_like_clean_ones(read, text, saved):
    assert read(saved(text)) == read(text)


@FORMATS
def test_files_joined_end_to_end_are_read_whole(read, text):
    assert read(text.lstrip().encode("utf-8-sig") * 2) == read(text) * 2


@pytest.mark.parametrize("text", [NBIB, RIS], ids=["nbib", "ris"])
def test_an_export_saved_in_windows_code_page_reads_like_a_clean_one(read, text):
    assert read(text.encode("cp1252")) == read(text)


@FORMATS
@pytest.mark.parametrize("sound", ["é", "≥", "β", "±"])
def test_a_record_in_two_encodings_is_reported_and_not_misread(read, text, sound):
    skipped, second = read(text.encode("cp1252").replace("é".encode("cp1252"), sound.encode()))
    assert isinstance(skipped, Skipped) and second.pmid == "102"


@pytest.mark.parametrize("damaged", ["PMID- none\n", ""])
def test_an_exported_record_with_no_pmid_is_not_mixed_into_its_neighbour(read, damaged):
    first, skipped = read(NBIB.replace("PMID- 102\n", damaged))
    assert first == read(NBIB)[0] and isinstance(skipped, Skipped)


@FORMATS
def test_a_cut_off_file_keeps_what_was_whole_and_fails(read, text):
    kept = []
    with pytest.raises(BadFile, match="cut off"):
        read(text[: text.index("102") + 5], kept)
    assert kept == read(text)[:1]


def test_a_cut_off_gzip_file_keeps_every_record_that_can_be_unpacked(read):
    noise = random.Random(1)
    packed = gzip.compress(article_set(*(citation(n, noise.randbytes(400).hex()) for n in range(1, 1200))))
    for size in (len(packed) // 3, len(packed) * 3 // 4, len(packed) - 4):
        kept = []
        with pytest.raises(BadFile, match="cut off"):
            read(packed[:size], kept)
        assert len(kept) == zlib.decompressobj(31).decompress(packed[:size]).count(b"</PubmedArticle>")


def test_gzip_with_a_wrong_checksum_fails(read):
    packed = gzip.compress(XML.encode())
    with pytest.raises(BadFile, match="damaged"):
        read(packed[:-8] + bytes(4) + packed[-4:])


@pytest.mark.parametrize("content", [b"", b"A shopping list", gzip.compress(b""), b"<html></html>"])
def test_other_files_are_refused(read, content):
    with pytest.raises(BadFile, match=r"not PubMed XML|is empty"):
        read(content)


@pytest.mark.parametrize("start", [b"<PubmedArticleSet><PubmedArticle>", b"PMID- 1\nAB  - ", b"TY  - JOUR\nAB  - "])
def test_an_endless_record_is_refused_at_the_limit(read, start):
    with pytest.raises(BadFile, match="limit of 16 MB"):
        read(gzip.compress(start) + gzip.compress(b"a" * 2**20) * 5_000)


def test_an_endless_gap_in_ris_is_refused_at_the_limit(read):
    with pytest.raises(BadFile, match="limit of 16 MB"):
        read(gzip.compress(RIS.encode()) + gzip.compress((b" " * 1023 + b"\n") * 1024) * 1_000)


def test_a_gzip_file_of_many_members_is_streamed(tmp_path):
    noise = random.Random(1)
    members = [gzip.compress(noise.randbytes(2**15), 0) + bytes(2) for _ in range(100)]
    (tmp_path / "a.gz").write_bytes(b"".join(members))
    with (tmp_path / "a.gz").open("rb") as file:
        sizes = [(len(block), file.tell()) for block in source.blocks_of(file, lambda position: None)]
    assert sum(size for size, _ in sizes) == 100 * 2**15
    assert sizes[20][1] < 21 * 2**15 + 2 * source.BLOCK_BYTES


def test_unpacking_stops_at_the_limit(read, monkeypatch):
    monkeypatch.setattr(source, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(BadFile, match="unpacks to more than the limit of 1 MB"):
        read(gzip.compress(NBIB.encode() + b" " * 2**21))
