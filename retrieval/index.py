"""What both search back ends take and give."""

from collections.abc import Collection, Iterable
from typing import Protocol

from msgspec import Struct

from medtext.errors import CurbsideError
from retrieval.query import Query

# A match in the title adds this share of its own BM25 score to that of the whole text.
TITLE_WEIGHT = 0.6
# A narrower concept scores this much, whichever it is: by BM25 a rare subtype would outrank the topic itself.
NARROWER_SCORE = 3.0
# A filter or a span of years scores nothing where it is required, and this much where it is only preferred.
FILTER_SCORE = 2.0
NO_YEAR = 0


class Document(Struct, frozen=True):
    pmid: str
    title: str
    abstract: str  # followed by the record's heading names and keywords
    year: int | None
    concepts: tuple[str, ...] = ()  # ids from its MeSH indexing and, once read, each affirmed mention
    title_concepts: tuple[str, ...] = ()  # those in the title or marked major; they score higher
    tags: tuple[str, ...] = ()  # "design:" + likely design or "design:unknown", "group:" + group, "medline"


class Hits(Struct, frozen=True):
    count: int
    pmids: tuple[str, ...]  # best first; of equal scores, the higher PMID first


class IndexUnavailable(CurbsideError):
    """The index could not be searched or written. This is never the same as finding nothing."""


class IndexMissing(IndexUnavailable):
    def __init__(self) -> None:
        super().__init__("The search index is missing and is being rebuilt from the database.")


class Index(Protocol):
    """Searches go to the published generation, so that another can be built meanwhile."""

    def search(self, query: Query, limit: int) -> Hits: ...

    def published(self) -> str | None:
        """The generation that is searched, if there is a sound one."""

    def create(self, generation: str) -> None:
        """Start an empty generation, and delete those that were begun and never published."""

    def write(self, generation: str, pmids: Collection[str], documents: Iterable[Document]) -> None:
        """The documents replace what is held of these records, and one with none goes. All is searchable on return."""

    def publish(self, generation: str) -> None:
        """Switch searches to it in one step, and delete every other generation."""


def searchable(text: str) -> str:
    """Both "Crohn's disease" and "Crohn disease" are in use, and each should match the other as a phrase."""
    return f"{text} ".replace("'s ", " ").replace("’s ", " ")
