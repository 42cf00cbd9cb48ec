"""What the index holds of a record."""

from collections.abc import Callable

from evidence.reading import Reading
from retrieval.citation import Citation
from retrieval.index import Document

UNREAD = Reading()


def document_of(citation: Citation, reading: Reading | None, id_of: Callable[[str], str]) -> Document:
    """`id_of` gives the MeSH id of a heading that the source only names, or nothing."""
    reading = reading or UNREAD
    headings = [(heading.id or id_of(heading.name), heading.major) for heading in citation.headings]
    affirmed = [mention for mention in reading.concepts if not mention.negated]
    in_title = [mention.id for mention in affirmed if mention.end <= len(citation.title)]
    tags = [f"design:{reading.likely_design or 'unknown'}", *(f"group:{group}" for group in reading.groups)]
    return Document(
        pmid=citation.pmid,
        title=citation.title,
        abstract="; ".join([citation.abstract, *(heading.name for heading in citation.headings), *citation.keywords]),
        year=citation.year,
        concepts=(*(id for id, _ in headings if id), *(mention.id for mention in affirmed)),
        title_concepts=tuple(dict.fromkeys([*(id for id, major in headings if id and major), *in_title])),
        tags=(*tags, "medline") if citation.medline else tuple(tags),
    )
