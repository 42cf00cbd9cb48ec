"""What searching and ranking hand to the composer."""

from msgspec import Struct

from classifier.question import SubQuestion, Term
from evidence.reading import Study
from medtext.message import Message


class Search(Struct, frozen=True):
    source: str  # "library" or "pubmed"
    query: str  # in PubMed's syntax, from clinical terms only
    count: int | None  # None when it failed
    step: Message  # "Trials", "Without the filter", "Without “pregnancy”" …


class Ranked(Struct, frozen=True):
    study: Study
    score: float
    relevant: bool  # it names the question's problem and drug, and is about them; otherwise a near miss
    closeness: float  # cosine of its vector and the question's
    why: tuple[Message, ...] = ()
    missing: tuple[Term, ...] = ()  # the frame's terms, modifiers aside, that it does not name
    other_reports: tuple[str, ...] = ()  # PMIDs of the same trial, or of older versions of the review
    superseded: bool = False  # a newer review among the candidates covers the same question


class SetAside(Struct, frozen=True):
    """A record that was asked for by number and cannot be shown as evidence."""

    pmid: str
    title: str  # empty when it was not found
    reason: Message


class Findings(Struct, frozen=True):
    """The evidence for one question. Records that are not evidence never get here."""

    question: SubQuestion
    ranked: tuple[Ranked, ...] = ()  # best first, near misses last
    searches: tuple[Search, ...] = ()
    dropped: tuple[Term, ...] = ()  # terms that no relevant study names
    not_found: tuple[str, ...] = ()  # words that PubMed does not know
    pubmed_failed: bool = False
    library_failed: bool = False  # its index could not be searched
    set_aside: tuple[SetAside, ...] = ()
