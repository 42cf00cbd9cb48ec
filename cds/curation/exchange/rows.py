"""One question of an imported file, whatever the format."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from msgspec import Struct

from classifier.taxonomy import CODES
from classifier.text import MAX_LENGTH, UNSTORABLE

# What a column, a key or an element may be called, the most telling first.
TEXT_NAMES = ("original_question", "question", "question_text", "text", "original", "short_question", "questions")
CODE_NAMES = ("taxonomy_code", "ely_code", "code", "ely_type", "local_source_field2", "type", "label", "category")
ID_NAMES = ("nlm_id", "id", "question_id")
LONGEST_ID = 100

COMPACT = {code.replace(".", ""): code for code in CODES}
# 2121 as a spreadsheet shows a number: 2,121 or 2.121 or 2 121, perhaps with zero decimals.
AS_NUMBER = re.compile(r"(\d{1,2})[ ,.'’]?(\d{3})(?:[.,]0{1,2})?")


class Row(Struct, frozen=True):
    line: int
    text: str = ""
    written_code: str = ""
    source_id: str = ""
    problem: str = ""  # other than an unknown code

    @property
    def code(self) -> str:
        return ely_code(self.written_code)

    @property
    def has_unknown_code(self) -> bool:
        return bool(self.written_code) and not self.code


def ely_code(written: str) -> str:
    """Empty if it is none of the 64."""
    written = unicodedata.normalize("NFKC", written).strip("=\"' ")
    if number := AS_NUMBER.fullmatch(written):
        return COMPACT.get(number[1] + number[2], "")
    return written.rstrip(".") if written.rstrip(".") in CODES else ""


def plain_name(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:100]).lower()))


def first_named(names: Iterable[str], present: Iterable[str]) -> str | None:
    return next((name for name in names if name in set(present)), None)


def row_of(line: int, fields: Mapping[str, str]) -> Row:
    """`fields` are under their plain names."""

    def value(names: Iterable[str]) -> str:
        found = fields.get(first_named(names, fields) or "", "").strip()
        return "" if found == "NULL" else found

    text, code, source_id = value(TEXT_NAMES), value(CODE_NAMES), value(ID_NAMES)
    if UNSTORABLE.search(text + code + source_id):
        return Row(line, problem="It holds a character that is not text.")
    if not text:
        problem = "It has no question."
    elif len(text) > MAX_LENGTH:
        problem = f"The question has more than {MAX_LENGTH:,} characters."
    else:
        problem = f"The id has more than {LONGEST_ID} characters." if len(source_id) > LONGEST_ID else ""
    return Row(
        line, unicodedata.normalize("NFC", text).replace("\xa0", " "), code[:40], source_id[:LONGEST_ID], problem
    )
