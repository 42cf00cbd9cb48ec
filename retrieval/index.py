"""What both search back ends take and give."""

from msgspec import Struct


class Document(Struct, frozen=True):
    pmid: str
    title: str
    abstract: str  # followed by the record's heading names and keywords
    year: int | None
    concepts: tuple[str, ...] = ()  # ids from its MeSH indexing and, once read, its affirmed mentions
    title_concepts: tuple[str, ...] = ()  # those in the title or marked major; they score higher
    tags: tuple[str, ...] = ()  # "design:" + likely design or "design:unknown", "group:" + group, "medline"


class Hits(Struct, frozen=True):
    count: int
    pmids: tuple[str, ...]  # best first
