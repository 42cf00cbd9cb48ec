"""What the two line-based formats share."""

import re
from collections.abc import Callable, Iterable, Iterator

from medtext.saved_text import NotText, decoded
from retrieval.citation import Citation
from retrieval.readers.entries import MAX_RECORD_BYTES, BadRecord, Entry, RecordTooLarge, Skipped
from retrieval.readers.fields import checked

BOM = b"\xef\xbb\xbf"
INDENT = re.compile(rb"[ \t]{1,4}(?=[A-Z][A-Z\d ]{3}-\s)")  # as pasting adds; a wrapped line has six
CONTROLS = bytes(code for code in range(32) if code not in b"\t\n\r")  # XML cannot hold them either


def lines_of(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Lines with their endings, whichever system wrote them. Files joined end to end keep their byte-order marks."""
    held = b""
    for block in blocks:
        *whole, held = (held + block).splitlines(keepends=True) or [b""]
        if len(held) > MAX_RECORD_BYTES:
            raise RecordTooLarge
        yield from map(_bare, whole)
    yield _bare(held)


def _bare(line: bytes) -> bytes:
    indent = INDENT.match(line)
    return line[indent.end() :] if indent else line.removeprefix(BOM)


def parse_each(records: list[bytes], first_number: int, read: Callable[[str], Citation]) -> list[Entry]:
    entries: list[Entry] = []
    for number, record in enumerate(records, first_number):
        try:
            entries.append(checked(read(decoded(record.translate(None, CONTROLS)))))
        except NotText:
            entries.append(Skipped(number, "its text is garbled; export the file again, or save it as UTF-8"))
        except BadRecord as error:
            entries.append(Skipped(number, str(error)))
    return entries
