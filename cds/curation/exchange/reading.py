"""A file of questions, in whichever format its first character shows."""

import json
from collections.abc import Iterator
from itertools import islice

from cds.curation.exchange.nlm_xml import read_xml
from cds.curation.exchange.rows import Row, plain_name, row_of
from cds.curation.exchange.spreadsheet import read_csv
from medtext.errors import CurbsideError
from medtext.saved_text import decoded

LARGEST_MEGABYTES = 25
MOST_ROWS = 20_000
MOST_PIECES = 1_200_000  # a spreadsheet may save all of its 1,048,576 rows, though they are empty


def read_questions(content: bytes) -> list[Row]:
    text = decoded(content)
    if max(text.count("\n"), text.count("<") - text.count("</")) > MOST_PIECES:
        raise CurbsideError(f"A file may have {MOST_PIECES:,} lines or XML elements at most. Split it.")
    opening = text.lstrip()[:100]
    if opening.startswith("[") and opening[1:].lstrip().startswith("{"):
        raise CurbsideError("This is one JSON list. JSON Lines has one object a line, with no brackets or commas.")
    is_json = opening.startswith("{") or '\n{"' in opening
    read = read_xml if opening.startswith("<") else read_json_lines if is_json else read_csv
    rows = list(islice(read(text), MOST_ROWS + 1)) if opening else []
    if len(rows) > MOST_ROWS:
        raise CurbsideError(f"A file may have {MOST_ROWS:,} questions at most. Split it.")
    if not rows:
        raise CurbsideError("The file holds no questions.")
    return rows


def read_json_lines(text: str) -> Iterator[Row]:
    for number, line in enumerate(text.split("\n"), start=1):
        if not (line := line.strip().removeprefix("\ufeff")):
            continue
        try:
            given = json.loads(line)
        except (ValueError, RecursionError):
            given = None
        if isinstance(given, dict):
            fields = {plain_name(key): str(value) for key, value in given.items() if _is_scalar(value)}
            nested = [key for key, value in given.items() if value and not _is_scalar(value)]
            if "code" in map(plain_name, nested):
                yield Row(number, problem="Its code is neither a string nor a number.")
            else:
                yield row_of(number, fields)
        else:
            yield Row(number, problem="It is not a JSON object.")


def _is_scalar(value: object) -> bool:
    return isinstance(value, str | int | float) and not isinstance(value, bool)
