"""Text files as editors and spreadsheets save them."""

import codecs
import re

from medtext.errors import CurbsideError

GARBLED = re.compile("\ufffd|Ã[\xa0-\xbf]|[ÂÎ][\xa1-\xbf]|â[€‰ˆ†]")  # as damaged UTF-8 reads in the Western code page
SNIFFED_BYTES = 400


class NotText(CurbsideError):
    def __init__(self) -> None:
        super().__init__("This is not plain text, or is garbled. Save it as UTF-8 (in a spreadsheet, “CSV UTF-8”).")


def decoded(content: bytes, *, mend: bool = False) -> str:
    """As `as_saved`, but every line ends in a line feed."""
    return as_saved(content, mend=mend).replace("\r\n", "\n").replace("\r", "\n")


def as_saved(content: bytes, *, mend: bool = False) -> str:
    """From UTF-8, UTF-16 or Windows' Western code page.

    Damaged UTF-8 is refused, unless `mend` lets "�" stand for what was lost.
    """
    encoding = wide_encoding(content)
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = content.decode("cp1252", "replace")
        if encoding or content.startswith(codecs.BOM_UTF8) or GARBLED.search(text):
            if not mend:
                raise NotText from None
            text = content.decode(encoding or "utf-8", "replace")
    text = text.removeprefix("\ufeff").rstrip("\0\x1a")  # padding, and DOS's end mark
    if "\0" in text:
        raise NotText
    return text


def wide_encoding(content: bytes) -> str | None:
    """Databases export UTF-16 with no mark; in Western text, nearly every other byte is then zero."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    for encoding, start in (("utf-16-le", 1), ("utf-16-be", 0)):
        high, low = content[start:SNIFFED_BYTES:2], content[1 - start : SNIFFED_BYTES : 2]
        if high.count(0) > 0.9 * len(high) and 0 not in low:
            return encoding
    return None
