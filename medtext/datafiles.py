"""Word lists, by their name in `medtext/data` or by their whole path. Lines that start with # are comments."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "data"


def lines(name: str | Path) -> list[str]:
    return [line for line in (FOLDER / name).read_text("utf-8").splitlines() if line and not line.startswith("#")]


def table(name: str | Path) -> list[list[str]]:
    return [line.split("\t") for line in lines(name)]


@cache
def lists(name: str | Path) -> dict[str, list[str]]:
    """A table of two columns, whose second holds names parted by bars."""
    return {key: names.split("|") for key, names in table(name)}


@cache
def word_set(name: str | Path) -> frozenset[str]:
    return frozenset(" ".join(lines(name)).split())
