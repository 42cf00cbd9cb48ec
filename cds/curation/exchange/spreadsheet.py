"""CSV as spreadsheets save it: commas, semicolons or tabs, with or without titles above the header."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from cds.curation.exchange.cells import unguarded
from cds.curation.exchange.rows import CODE_NAMES, ID_NAMES, TEXT_NAMES, Row, first_named, plain_name, row_of
from medtext.errors import CurbsideError

SEPARATORS = ",;\t|"
MOST_COLUMNS = 16_384  # as in Excel
HEADER_WITHIN = 30  # lines
KNOWN_COLUMNS = (TEXT_NAMES, CODE_NAMES, ID_NAMES)


def read_csv(text: str) -> Iterator[Row]:
    header_line, separator, names = _header(text)
    for known in KNOWN_COLUMNS:
        if (name := first_named(known, names)) and names.count(name) > 1:
            raise CurbsideError(f"Line {header_line}: two columns are called “{name}”. Rename one.")
    if any(line.count(separator) > MOST_COLUMNS for line in io.StringIO(text)):
        raise CurbsideError(f"A row may have {MOST_COLUMNS:,} cells at most.")
    lines = islice(io.StringIO(text), header_line, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        line = header_line + reader.line_num + 1
        try:
            cells = next(reader, None)
        except csv.Error:
            yield Row(line, problem="A quotation mark is not closed or has text after it, or a cell is far too long.")
            continue
        if cells is None:
            return
        cells, beyond = cells[: len(names)], cells[len(names) :]
        if "".join(beyond).strip():
            yield Row(
                line, problem=f"It has more cells than the header. Put quotes round a cell that holds “{separator}”."
            )
        elif any(map(str.strip, cells)) and [plain_name(cell) for cell in cells] != names:
            yield row_of(line, dict(zip(names, map(unguarded, cells), strict=False)))


def _header(text: str) -> tuple[int, str, list[str]]:
    """The first line that names the most of the known columns, under the separator that gives it the most cells."""
    found = []
    for number, line in enumerate(islice(io.StringIO(text), HEADER_WITHIN), start=1):
        for separator in SEPARATORS:
            cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
            if first_named(TEXT_NAMES, names := [plain_name(cell) for cell in cells]):
                known = sum(first_named(column, names) is not None for column in KNOWN_COLUMNS)
                # With one column, only a tab is sure not to be part of a question.
                found.append(((known, len(names), -number, separator == "\t"), (number, separator, names)))
    if not found:
        raise CurbsideError("No column is called “question”. Put a header above the rows, such as: id, question, code.")
    return max(found)[1]
