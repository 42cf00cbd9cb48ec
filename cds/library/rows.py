"""Records to and from their rows. Plain SQL: the ORM's objects would cost more than the rest of a look-up or a load."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db import connection
from msgspec import DecodeError, msgpack

from cds.library.models import UNREAD
from evidence.reading import Reading, Study
from medtext.batches import batched
from retrieval.citation import Citation, Link, is_pmid

ROWS_A_STATEMENT = 200

encode = msgpack.encode
decode_citation = msgpack.Decoder(Citation).decode
decode_reading = msgpack.Decoder(Reading).decode


def citations(pmids: Iterable[str]) -> dict[str, Citation]:
    found = _select(f"SELECT pmid, citation FROM library_record WHERE pmid IN ({_listed(pmids)})")
    return {str(pmid): decode_citation(citation) for pmid, citation in found}


def studies(pmids: Iterable[str], reader_version: int) -> dict[str, Study]:
    # The version is compared here, not in SQL, where its index could tempt the planner away from the primary key.
    found = _select(
        f"SELECT pmid, reader_version, citation, reading, vector FROM library_record WHERE pmid IN ({_listed(pmids)})"
    )
    return {
        str(pmid): Study(decode_citation(citation), decode_reading(reading), bytes(vector))
        for pmid, version, citation, reading, vector in found
        if version == reader_version and reading is not None
    }


def with_readings(pmids: Iterable[str]) -> list[tuple[Citation, Reading | None]]:
    """Any reader's reading is better for the index than none, if it still has today's shape."""
    found = _select(f"SELECT citation, reading FROM library_record WHERE pmid IN ({_listed(pmids)}) ORDER BY pmid")
    return [(decode_citation(citation), reading and _older_reading(reading)) for citation, reading in found]


def read_before(pmids: Iterable[str], reader_version: int) -> list[int]:
    found = _select(f"SELECT pmid, reader_version FROM library_record WHERE pmid IN ({_listed(pmids)})")
    return [pmid for pmid, version in found if version < reader_version]


def notices_of(papers: Iterable[str]) -> dict[str, list[Link]]:
    links: dict[str, list[Link]] = {}
    for paper, kind, notice in _select(
        f"SELECT paper, kind, notice FROM library_notice WHERE paper IN ({_listed(papers)})"
    ):
        links.setdefault(str(paper), []).append(Link(kind, str(notice)))
    return links


def write_citations(citations: Collection[Citation], *, keep_readings: bool) -> None:
    forget = "" if keep_readings else f", reader_version = {UNREAD}, reading = NULL, vector = NULL"
    _insert(
        "INSERT INTO library_record (pmid, standing, citation, reader_version) VALUES {rows} "
        f"ON CONFLICT (pmid) DO UPDATE SET standing = excluded.standing, citation = excluded.citation{forget}",
        [(int(citation.pmid), citation.standing.value, encode(citation), UNREAD) for citation in citations],
    )


def write_readings(studies: Collection[Study], reader_version: int) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE library_record SET reader_version = %s, reading = %s, vector = %s WHERE pmid = %s",
            [(reader_version, encode(study.reading), study.vector, int(study.citation.pmid)) for study in studies],
        )


def delete_citations(pmids: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM library_record WHERE pmid IN ({_listed(pmids)})")


def mark_unindexed(pmids: Iterable[str]) -> None:
    _insert("INSERT INTO library_unindexed (pmid) VALUES {rows}", [(int(pmid),) for pmid in pmids])


def clear_marks(ids: Iterable[int]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM library_unindexed WHERE id IN ({_listed(map(str, ids))})")


def _older_reading(blob: bytes) -> Reading | None:
    try:
        return decode_reading(blob)
    except DecodeError:
        return None


def _listed(numbers: Iterable[str]) -> str:
    """Digits only, so they are safe to write into the statement, and escape the limits on parameters."""
    return ",".join(filter(is_pmid, numbers)) or "NULL"


def _select(statement: str) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement)
        found: list[tuple[Any, ...]] = cursor.fetchall()
        return found


def _insert(statement: str, rows: Iterable[tuple[Any, ...]]) -> None:
    """Many rows a statement: after each, the writer waits for the interpreter's lock while it holds the database's."""
    with connection.cursor() as cursor:
        for some in batched(rows, ROWS_A_STATEMENT):
            places = ",".join([f"({','.join(['%s'] * len(some[0]))})"] * len(some))
            cursor.execute(statement.format(rows=places), [value for row in some for value in row])
