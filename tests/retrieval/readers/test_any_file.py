"""What holds of every format, whatever the text and whatever the damage."""

import gzip
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from retrieval.citation import Citation, is_pmid
from retrieval.readers import BadFile, read_file
from tests.records import article_set, citation
from tests.retrieval.readers.exports import NBIB, RIS

XML = article_set(citation(101, "Ménière", {"AIM": "To see.", "RESULTS": "We saw."}), citation(102), deleted=[7])
PIECES = [b"<", b"</PubmedArticle>", b"<PubmedArticle>", b"<!--", b"&x;", b"\nPMID- ", b"\nER  - ", b"\r", b"\xff"]
LAYOUTS = {
    "nbib": "PMID- 1\nTI  - {}\nAB  - {}\nSO  - J.\n",
    "ris": "TY  - JOUR\nPM  - 1\nTI  - {}\nAB  - {}\nER  - \n",
}

word = st.text("abéβ09<>&%-.[]", min_size=1, max_size=9) | st.sampled_from(["PMID-", "TY", "ER", "-", "𝛽"])
sentence = st.lists(word, min_size=1, max_size=20).map(" ".join)
damage = st.tuples(st.integers(0, 3000), st.integers(0, 40), st.sampled_from(PIECES) | st.binary(max_size=3))


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("any") / "file"


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@seed(1)
@settings(max_examples=60, deadline=None)
@given(sentence, st.dictionaries(st.sampled_from(["METHODS", "RESULTS", "CONCLUSIONS"]), sentence, min_size=1))
def test_a_wrapped_export_gives_the_text_and_sections_of_its_record(path, layout, title, parts):
    record = citation(1, title, {label: f"{text}." for label, text in parts.items()})
    abstract = " ".join(f"{label}: {text}." for label, text in parts.items())
    wrapped = ("\n      ".join(textwrap.wrap(text, 30, break_on_hyphens=False)) for text in (title, abstract))
    path.write_bytes(layout.format(*wrapped).encode())
    [found] = read_file(path)
    assert (found.text, found.sections) == (record.text, record.sections)


@pytest.mark.parametrize("sound", [XML, NBIB.encode(), RIS.encode(), gzip.compress(XML, mtime=0)], ids=range(4))
@seed(1)
@settings(max_examples=100, deadline=None)
@given(st.lists(damage, min_size=1, max_size=4))
def test_a_damaged_file_gives_usable_records_or_a_clear_error(path, sound, changes):
    content = bytearray(sound)
    for place, length, piece in changes:
        content[place % len(sound) : place % len(sound) + length] = piece
    path.write_bytes(content)
    with suppress(BadFile):
        for record in (entry for entry in read_file(path) if isinstance(entry, Citation)):
            assert is_pmid(record.pmid) and "\0" not in record.text
            assert all(0 <= part.start < part.end <= len(record.abstract) for part in record.sections)
