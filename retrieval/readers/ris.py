"""RIS, as reference managers and other databases export it. Only records that give their PMID can be used."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from retrieval import publication_types
from retrieval.citation import Citation
from retrieval.readers.entries import MAX_RECORD_BYTES, BadRecord, CutOff, Entry, MixedFormats, RecordTooLarge
from retrieval.readers.fields import split_labelled, year_of
from retrieval.readers.markup import without_html
from retrieval.readers.text_records import lines_of, parse_each
from retrieval.standing import standing_of

START = re.compile(rb"TY {1,2}- ")
END = re.compile(rb"ER {1,2}-")
FIELD = re.compile(r"([A-Z][A-Z0-9])(?: -|\s\s[-‐–—])(?:\s|$)")  # an editor may have restyled its spaces and dash
DOI = re.compile(r"10\.\d{1,9}/\S+")
NCBI = r"ncbi[.-]nlm[.-]nih[.-]gov[\w.-]{0,100}"  # a library's proxy respells the host, and adds its own
RECORD_PAGES = (
    rf"pubmed[.-]{NCBI}/",
    rf"{NCBI}/pubmed/",
    rf"{NCBI}/entrez/query\.fcgi\?cmd=retrieve&db=pubmed&(?:dopt=\w+&)?list_uids=",
    r"europepmc\.org/(?:abstract|article)/med/",
)
# RIS has no field for the PMID. These are the places where it is labelled as one …
LABELLED_PMID = (
    (("PM",), re.compile(r"(\d+)$")),
    (("C3",), re.compile(r"(?:.{0,200}[,;] ?)?PUBMED (\d+)")),
    (
        ("AN", "ID", "N1", "U1", "U2", "M1", "M2"),
        re.compile(r"(?:PMID|PubMed ID|MEDLINE|NLM):? ?(\d+)\b", re.IGNORECASE),
    ),
    (("U1",), re.compile(r"(\d+)\[pmid\]")),
    (("UR", "L2", "LK"), re.compile(rf"https?://(?:www[.-])?(?:{'|'.join(RECORD_PAGES)})(\d+)", re.IGNORECASE)),
)
# … and where a bare number is one, going by the database that the record names.
BARE_PMID = {"pubmed": ("AN",), "nlm": ("AN",), "medline": ("AN", "ID"), "embase": ("C5",), "scopus": ("C2",)}


def split(blocks: Iterable[bytes]) -> Iterator[bytes]:
    record, since_start = bytearray(), 0
    for line in lines_of(blocks):
        since_start += len(line)
        if since_start > MAX_RECORD_BYTES:
            raise RecordTooLarge
        if START.match(line):
            if record:
                yield bytes(record)
            record, since_start = bytearray(line), len(line)
        elif record:
            record += line
            if END.match(line):
                yield bytes(record)
                record.clear()
        elif line.startswith(b"PMID- "):
            raise MixedFormats
    if record:
        raise CutOff


def parse(records: list[bytes], first_number: int = 1) -> list[Entry]:
    return parse_each(records, first_number, _citation)


def _citation(record: str) -> Citation:
    fields = _fields(record)

    def every(*tags: str) -> list[str]:
        return [value for tag in tags for value in fields.get(tag, []) if value]

    def first(*tags: str) -> str:
        return next(iter(every(*tags)), "")

    title = first("TI", "T1")
    if "ER" not in fields:
        raise BadRecord("it has no ER line")
    if not title:
        raise BadRecord("it has no title")
    pmid = _pmid(fields)
    if not pmid:
        raise BadRecord(f"it gives no PMID (“{title[:60]}”)")
    abstract, sections = split_labelled(" ".join(every("AB") or every("N2")))
    year = year_of(first("PY", "Y1", "DA"))
    named_types = (name for value in every("M3", "PT") for name in value.split(";"))
    types = tuple(filter(None, map(publication_types.id_of, named_types)))
    doi = DOI.search(first("DO"))
    return Citation(
        pmid=pmid,
        title=title,
        abstract=abstract,
        sections=sections,
        year=year,
        date=str(year or ""),
        journal=first("J2", "JA", "JO", "JF", "T2"),
        journal_title=first("JF", "T2", "JO"),
        volume=first("VL"),
        issue=first("IS"),
        pages="-".join(every("SP", "EP")),
        authors=tuple(map(_author, every("AU", "A1"))),
        doi=doi[0] if doi else None,
        is_book=first("TY") in ("BOOK", "CHAP"),
        types=types,
        keywords=tuple(dict.fromkeys(keyword.replace("*", "") for keyword in every("KW"))),
        standing=standing_of(title, types, ()),
        exported=True,
    )


def _fields(record: str) -> dict[str, list[str]]:
    lines: dict[str, list[list[str]]] = defaultdict(list)
    tag = ""
    for line in re.split(r"[\r\n]+", record):
        if found := FIELD.match(line):
            tag = found[1]
            lines[tag].append([line[found.end() :]])
        elif tag in ("KW", "UR", ""):  # EndNote gives each further value a line with no tag
            lines[tag].append([line])
        else:
            lines[tag][-1].append(line)
    return {tag: [without_html(" ".join(value)) for value in values] for tag, values in lines.items()}


def _pmid(fields: dict[str, list[str]]) -> str | None:
    for tags, pattern in LABELLED_PMID:
        for value in (value for tag in tags for value in fields.get(tag, [])):
            if found := pattern.match(value):
                return found[1]
    database = " ".join(fields.get("DB", []) + fields.get("DP", [])).lower()
    named = [tags for name, tags in BARE_PMID.items() if name in database]
    # Another database's own number looks just like a PMID, so a record that names both kinds is read as the other's.
    places = named[-1] if named else ()
    return next((value for tag in places for value in fields.get(tag, []) if value.isdigit()), None)


def _author(name: str) -> str:
    """As PubMed writes it: the family name, then initials with no stops."""
    family, _, given = name.partition(",")
    initials = "".join(part if part.isupper() else part[0] for part in re.findall(r"\w+", given))
    return f"{family} {initials}".strip()
