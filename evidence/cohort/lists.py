"""The word lists in `evidence/cohort/data`."""

import re
from functools import cache
from pathlib import Path

from medtext.datafiles import lists, table
from medtext.vocabulary import Vocabulary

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


@cache
def heading_pairs(name: str, vocabulary: Vocabulary) -> dict[str, str]:
    """The id of each heading that a row lists, with that of the heading which opens the row."""
    rows = lists(FOLDER / name).items()
    ids = ((vocabulary.heading_id(one), vocabulary.heading_id(first)) for first, listed in rows for one in listed)
    return {one: first for one, first in ids if one and first}
