"""One PubMed record."""

from enum import StrEnum

from msgspec import Struct


class Standing(StrEnum):
    """What later notices say of a record; the gravest applies."""

    SOUND = "sound"
    CORRECTED = "corrected"
    CONCERN = "concern"
    REPLACED = "replaced"  # republished under another PMID
    WITHDRAWN = "withdrawn"
    RETRACTED = "retracted"
    NOTICE = "notice"  # is itself an erratum, retraction or expression of concern

    @property
    def is_evidence(self) -> bool:
        return self in (Standing.SOUND, Standing.CORRECTED, Standing.CONCERN)


class Section(Struct, frozen=True, array_like=True, gc=False):
    """A labelled part of the abstract. Offsets index `Citation.abstract`, which leaves the labels out."""

    start: int
    end: int
    label: str = ""
    category: str = ""  # NlmCategory, often missing


class Heading(Struct, frozen=True, array_like=True, gc=False):
    """A MeSH heading, substance or supplementary concept. `id` is empty where the source gives only names."""

    id: str
    name: str
    major: bool = False
    qualifiers: tuple[str, ...] = ()


class Link(Struct, frozen=True, array_like=True, gc=False):
    kind: str  # RefType: ErratumIn, RetractionOf, UpdateIn …
    pmid: str | None


class Citation(Struct, frozen=True, omit_defaults=True):
    pmid: str
    title: str
    abstract: str = ""
    sections: tuple[Section, ...] = ()
    version: int = 1
    year: int | None = None
    date: str = ""  # as published, for display
    revised: str = ""  # ISO date of NLM's last revision
    journal: str = ""  # NLM's abbreviation where there is one; of a chapter, its book
    journal_title: str = ""
    issn: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    authors: tuple[str, ...] = ()
    group_authors: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    doi: str | None = None
    pmcid: str | None = None
    book_id: str | None = None  # NBK…
    is_book: bool = False
    medline: bool = False
    types: tuple[str, ...] = ()  # publication types as MeSH ids; readers map names where the source has no ids
    headings: tuple[Heading, ...] = ()
    keywords: tuple[str, ...] = ()
    trial_ids: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    standing: Standing = Standing.SOUND
    exported: bool = False  # from a MEDLINE or RIS text export, which says less than the XML
    demo: bool = False  # the abstract is a model-written summary

    @property
    def text(self) -> str:
        """What a reading's offsets index."""
        return f"{self.title}\n{self.abstract}"

    @property
    def paragraphs(self) -> list[str]:
        """The abstract's sections, each after its label."""
        parts = [(part.label, self.abstract[part.start : part.end]) for part in self.sections]
        return [f"{label}: {text}" if label else text for label, text in parts] or [self.abstract]


def is_pmid(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= 15 and text[0] != "0"
