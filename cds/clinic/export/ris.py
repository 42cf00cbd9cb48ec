"""An answer's studies as RIS, for a reference manager or for `curbside load`."""

from collections.abc import Iterator

from cds import engine
from cds.answers import labels
from cds.answers.links import record_url
from cds.library.store import StoredLibrary
from evidence.answer import Answer, Card
from retrieval.citation import Citation, Standing
from retrieval.standing import TITLE_MARK

# As publishers mark them. A title is the one field that every reference manager shows.
TITLE_MARKS = {Standing.RETRACTED: "RETRACTED: ", Standing.WITHDRAWN: "WITHDRAWN: ", Standing.REPLACED: "WITHDRAWN: "}


def ris_of(answer: Answer) -> str:
    """In rank order, without the near misses."""
    cards = [answer.cards[pmid] for pmid in dict.fromkeys([*answer.ranking, *answer.cards])]
    held = StoredLibrary().citations(answer.cards)
    return "".join(_record(card, held.get(card.pmid) or _from_card(card)) for card in cards if card.relevant)


def _from_card(card: Card) -> Citation:
    return Citation(card.pmid, card.title, year=card.year, journal=card.journal, doi=card.doi)


def _record(card: Card, citation: Citation) -> str:
    # A line break in a value would start a field of its own.
    lines = (f"{tag}  - {' '.join(value.split())}\r\n" for tag, value in _fields(card, citation) if value)
    return f"{''.join(lines)}ER  - \r\n\r\n"


def _fields(card: Card, citation: Citation) -> Iterator[tuple[str, str]]:
    mark = "" if TITLE_MARK.match(citation.title) else TITLE_MARKS.get(card.standing, "")
    first_page, _, last_page = citation.pages.partition("-")
    yield "TY", "CHAP" if citation.is_book else "JOUR"
    yield "TI", mark + citation.title
    yield from (("AU", _author(name)) for name in citation.authors)
    yield from (("AU", f"{name},") for name in citation.group_authors)  # the comma keeps it from being split
    yield from (("T2", citation.journal_title or citation.journal), ("J2", citation.journal))
    yield from (("PY", str(citation.year or "")), ("VL", citation.volume), ("IS", citation.issue))
    yield from (("SP", first_page), ("EP", last_page), ("SN", citation.issn), ("DO", citation.doi or ""))
    yield "M3", "; ".join(kind.name for kind in map(engine.toolkit().vocabulary.concept, citation.types) if kind)
    # A demo summary must not pass for the authors' abstract.
    yield "AB", "" if citation.demo else " ".join(citation.paragraphs)
    yield from (("KW", heading.name) for heading in citation.headings)
    yield from (("N1", flag) for flag in labels.study_flags(card))
    yield from (("DB", "PubMed"), ("AN", citation.pmid), ("UR", record_url(citation.pmid)))


def _author(name: str) -> str:
    family, _, initials = name.rpartition(" ")
    return f"{family}, {'.'.join(initials)}." if family and initials.isupper() and initials.isalpha() else name
