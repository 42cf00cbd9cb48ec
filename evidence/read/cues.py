"""Named patterns, kept in `data/*.toml` and matched against plain text."""

import re
import tomllib
from functools import cache, cached_property
from pathlib import Path

DATA = Path(__file__).parent / "data"

# One character for one, so that offsets in plain text are offsets in the source.
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\n\r\t\u00a0\u2002\u2003\u2005\u2006\u2008\u2009\u200a\u202f\ufeff", " ")
    | dict.fromkeys(map(chr, range(0xD800, 0xE000)), "?")  # half a character cannot be encoded
    | {"·": ".", "∙": ".", "’": "'", "‘": "'", "İ": "i", "μ": "µ", "＝": "="}
)


def plain(text: str) -> str:
    """Lower case, with one kind of dash, space, apostrophe and decimal point."""
    return text.translate(_PLAIN).lower()


_compiled = cache(re.compile)


class Cues:
    """Each key of the file lists alternatives, which match whole words.

    A space stands for any run of spaces and hyphens, and `<key>` for the alternatives of an earlier key.
    """

    def __init__(self, name: str) -> None:
        self._path = DATA / f"{name}.toml"
        self._bounded: dict[str, re.Pattern[str]] = {}

    @cached_property
    def sources(self) -> dict[str, str]:
        sources: dict[str, str] = {}
        for key, alternatives in tomllib.loads(self._path.read_text(encoding="utf-8")).items():
            source = "|".join(alternatives).replace(" ?", r"[\s-]*+").replace(" ", r"[\s-]++")
            sources[key] = re.sub(r"(?<!\?P)<(\w+)>", lambda found: sources[found[1]], f"(?:{source})")
        return sources

    def __getitem__(self, key: str) -> re.Pattern[str]:
        if key not in self._bounded:
            self._bounded[key] = re.compile(rf"(?<!\w){self.sources[key]}(?:(?!\w)|(?<!\w))")
        return self._bounded[key]

    def exactly(self, key: str) -> re.Pattern[str]:
        """The pattern with no word boundaries, for matching at a known place."""
        return _compiled(self.sources[key])

    def has(self, key: str, text: str) -> bool:
        return self[key].search(text) is not None
