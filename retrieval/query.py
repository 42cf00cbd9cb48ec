"""The query tree. Users' words are leaves, so no renderer can take them for operators."""

from __future__ import annotations

from typing import TypeAlias

from msgspec import Struct


class Words(Struct, frozen=True):
    """A word or phrase in the title or abstract. The indexes stem it, and score a title match higher."""

    text: str
    title_only: bool = False


class Topic(Struct, frozen=True):
    """A MeSH concept. PubMed matches its heading; the indexes match `id` or `narrower` in `Document.concepts`."""

    id: str
    name: str
    narrower: tuple[str, ...] = ()
    subheading: str = ""  # for PubMed only
    is_action: bool = False  # a pharmacological action, which PubMed also finds by [pa]


class Filter(Struct, frozen=True):
    """A named PubMed filter. The indexes match any of `tags` in `Document.tags`, and everything if there are none."""

    name: str
    tags: tuple[str, ...] = ()


class Years(Struct, frozen=True):
    """Publication years, both ends included. In the indexes a record with no year matches."""

    first: int | None = None
    last: int | None = None


class AllOf(Struct, frozen=True):
    parts: tuple[Query, ...]


class AnyOf(Struct, frozen=True):
    parts: tuple[Query, ...]


class Without(Struct, frozen=True):
    wanted: Query
    unwanted: Query


class Preferring(Struct, frozen=True):
    """Matches what `required` matches; in the indexes `preferred` adds to the score."""

    required: Query
    preferred: tuple[Query, ...]


Query: TypeAlias = Words | Topic | Filter | Years | AllOf | AnyOf | Without | Preferring
