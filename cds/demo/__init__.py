"""A small built-in library, for trying Curbside with no access to NLM."""

import hashlib
from pathlib import Path

import msgspec
from django.conf import settings

from medtext.encoder import fetch_encoder
from medtext.vocabulary_build import is_current
from retrieval.citation import Citation

RECORDS = Path(__file__).with_name("records.toml")
MESH = Path(__file__).with_name("mesh.tsv")


class Summary(msgspec.Struct):
    pmid: str
    title: str
    year: int
    journal: str
    types: tuple[str, ...]
    methods: str
    conclusion: str
    results: str = ""


def install_demo() -> None:
    """Runs before every command, so it returns at once unless the demo's files have changed."""
    vocabulary, installed = settings.CURBSIDE_MODELS / "vocabulary", settings.CURBSIDE_HOME / "installed"
    edition = hashlib.sha256(RECORDS.read_bytes() + MESH.read_bytes()).hexdigest()
    fetch_encoder(settings.CURBSIDE_MODELS / "encoder")
    if is_current(vocabulary) and installed.exists() and installed.read_text() == edition:
        return
    from cds.library.actions import read_pending, store_citations
    from medtext.facts import read_facts
    from medtext.vocabulary_build import write_vocabulary

    write_vocabulary(read_facts(MESH), vocabulary)
    store_citations(citations=demo_citations())
    read_pending()
    installed.write_text(edition)


def demo_citations() -> list[Citation]:
    return list(map(_citation, msgspec.toml.decode(RECORDS.read_bytes(), type=dict[str, list[Summary]])["records"]))


def _citation(summary: Summary) -> Citation:
    from retrieval.readers.fields import join_sections

    parts = {"METHODS": summary.methods, "RESULTS": summary.results, "CONCLUSIONS": summary.conclusion}
    abstract, sections = join_sections((text, label, label) for label, text in parts.items() if text)
    return Citation(
        summary.pmid,
        summary.title,
        abstract,
        sections,
        year=summary.year,
        date=str(summary.year),
        journal=summary.journal,
        types=summary.types,
        demo=True,
    )
