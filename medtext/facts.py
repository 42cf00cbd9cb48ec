"""A few MeSH records as a table, for the demo and for tests.

Columns: id, name, kind, tree numbers, actions, headings mapped to, terms, and optionally a scope note.
Lists are parted by "|".
"""

from pathlib import Path

from medtext.concept import Concept, Kind


def read_facts(path: Path) -> list[Concept]:
    lines = path.read_text("utf-8").splitlines()
    return [_concept(line) for line in lines if line.strip() and not line.startswith("#")]


def _concept(line: str) -> Concept:
    concept_id, name, kind, *lists, scope_note = (line.split("\t") + [""] * 5)[:8]
    trees, actions, mapped_to, terms = (tuple(filter(None, cell.split("|"))) for cell in lists)
    return Concept(
        concept_id, name, Kind(kind), tuple(dict.fromkeys((name, *terms))), trees, actions, mapped_to, scope_note
    )
