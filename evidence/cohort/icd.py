"""ICD-9 and ICD-10 diagnosis codes as MeSH headings."""

import re
from collections.abc import Iterator
from functools import cache

from evidence.cohort.lists import FOLDER
from medtext.datafiles import table

# A number followed by a word is a quantity ("250 mg") unless it has a code's decimal point.
CODE = re.compile(r"(?<![\w./-])(?:[A-Z]\d[\dA](?:\.?[\dA-Z]{1,4})?|\d{3}\.\d{1,2}|\d{3,5}(?! ?[a-z%]))(?![\w/]|\.\d)")


def coded_headings(text: str) -> Iterator[tuple[str, str]]:
    """Each code in the text with every heading that it implies. Codes may be written without their point."""
    for code in CODE.findall(text):
        digits = code.replace(".", "")
        if digits[0] == "E" and len(code.partition(".")[0]) == 4 and digits[1] in "89" and "." in code:
            continue  # an ICD-9 external cause, such as E849.0, which would read as ICD-10's E84
        for length in range(len(digits), 2, -1):
            yield from ((code, heading) for heading in _headings().get(digits[:length], ()))


@cache
def _headings() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for heading, codes in table(FOLDER / "icd.tsv"):
        for code in codes.split():
            found.setdefault(code.replace(".", ""), []).append(heading)
    return found
