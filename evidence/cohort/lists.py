"""The word lists in `evidence/cohort/data`."""

import re
from functools import cache
from pathlib import Path

from medtext.datafiles import table

FOLDER = Path(__file__).parent / "data"


@cache
def patterns(name: str) -> dict[str, re.Pattern[str]]:
    """A row whose name is in braces is a part, which the rows after it use by that name."""
    parts: dict[str, str] = {}
    found = {}
    for key, pattern in table(FOLDER / name):
        if key.startswith("{"):
            parts[key] = pattern
        else:
            found[key] = re.compile(re.sub(r"\{[a-z_]+\}", lambda part: parts[part[0]], pattern), re.IGNORECASE)
    return found
