"""The word lists and cue phrases that the analysis of a question reads."""

import re
import tomllib
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def word_list(name: str) -> frozenset[str]:
    """The lower-case words of `name.txt`. A line that starts with # is a comment."""
    lines = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


@cache
def _cue_sources() -> dict[str, str]:
    """Parsed as one document, so that a name defined in two files is an error."""
    return tomllib.loads("\n".join(path.read_text(encoding="utf-8") for path in sorted(FOLDER.glob("*.toml"))))


def _expand(source: str) -> str:
    source = source.replace("\n", "")
    return re.sub(r"\{([a-z_]+)\}", lambda found: f"(?:{_expand(_cue_sources()[found[1]])})", source)


@cache
def cue(name: str) -> re.Pattern[str]:
    """A pattern from the TOML files. It ignores case and line breaks, and `{other}` stands for another cue."""
    return re.compile(_expand(_cue_sources()[name]), re.IGNORECASE)


@cache
def _cue_at_end(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{cue(name).pattern})\s*$", re.IGNORECASE)


def cue_before(name: str, text: str, position: int, reach: int = 60) -> re.Match[str] | None:
    """The cue, if it ends at `position`. Looking back only so far keeps the analysis linear."""
    return _cue_at_end(name).search(text, max(0, position - reach), position)


def cue_after(name: str, text: str, position: int, reach: int = 100) -> re.Match[str] | None:
    """The cue, if it starts at `position`."""
    return cue(name).match(text, position, position + reach)


def cues_named(prefix: str) -> list[str]:
    return [name for name in _cue_sources() if name.startswith(prefix)]
