"""The word lists in `medtext/data`. Lines that start with # are comments."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "data"


def lines(name: str) -> list[str]:
    return [line for line in (FOLDER / name).read_text("utf-8").splitlines() if line and not line.startswith("#")]


def table(name: str) -> list[list[str]]:
    return [line.split("\t") for line in lines(name)]


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(" ".join(lines(name)).split())
