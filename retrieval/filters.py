"""The named filters of the query tree, with their PubMed syntax."""

import tomllib
from pathlib import Path

from medtext.datafiles import lines
from retrieval.query import AnyOf, Filter, Words

DATA = Path(__file__).parent / "data"
_TABLE = tomllib.loads((DATA / "filters.toml").read_text(encoding="utf-8"))
_DESIGNS: dict[str, str] = _TABLE.pop("designs")
_GROUPS: dict[str, str] = _TABLE.pop("groups")

FILTER_NAMES = tuple(_TABLE)
SYNTAX: dict[str, str] = {
    **{name: forms["broad"] for name, forms in _TABLE.items()},
    **{f"{name}/narrow": forms.get("narrow", forms["broad"]) for name, forms in _TABLE.items()},
    **{f"design:{design}": syntax for design, syntax in _DESIGNS.items()},
    **{f"group:{group}": syntax for group, syntax in _GROUPS.items()},
}
DESIGN_NAMES = tuple(_DESIGNS)
LATER_LINE = AnyOf(tuple(map(Words, lines(DATA / "later_line.txt"))))


def named_filter(name: str, narrow: bool = False) -> Filter:
    return Filter(f"{name}/narrow" if narrow else name, tuple(_TABLE[name].get("tags", ())))


def design_filter(design: str) -> Filter:
    """An unread record's design is unknown, so the index lets it through to be read."""
    return Filter(f"design:{design}", (f"design:{design}", "design:unknown"))


def group_filter(group: str) -> Filter:
    return Filter(f"group:{group}", () if group == "adult" else (f"group:{group}",))


def journal_filter(journal: str) -> Filter:
    """By title, abbreviation or ISSN. The index has no journals, so its hits are sifted afterwards."""
    return Filter(f"journal:{journal}")
