"""From a file to its text."""

import codecs
import re
from pathlib import Path

from medtext.errors import CurbsideError

NOT_TEXT = "This is not a text file in UTF-8. From a spreadsheet, save it as “CSV UTF-8”."
GARBLED = re.compile("\ufffd|Ã[\xa0-\xbf]|â€")  # as damaged UTF-8 reads in the Western code page


def read_bytes(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(megabytes * 2**20 + 1)
    except OSError as error:
        raise CurbsideError(f"{path}: {error.strerror}.") from error
    if len(content) > megabytes * 2**20:
        raise CurbsideError(f"{path} is larger than the limit of {megabytes} MB.")
    return content


def decoded(content: bytes) -> str:
    """What Excel saves: UTF-8, "Unicode text", or Windows' Western code page. Every line ends in a line feed."""
    try:
        text = content.decode("utf-16" if content[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig")
    except UnicodeDecodeError:
        text = content.decode("cp1252", "replace")
        if GARBLED.search(text):
            raise CurbsideError(NOT_TEXT) from None
    if "\0" in text:
        raise CurbsideError(NOT_TEXT)
    return text.removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    """On one line, and unable to drive a terminal."""
    return " ".join("".join(character if character.isprintable() else " " for character in text).split())


def write_text(path: Path, text: str) -> None:
    """Never over a file that is there."""
    try:
        with path.open("xb") as file:
            file.write(text.encode())
    except OSError as error:
        raise CurbsideError(f"{path}: {error.strerror}.") from error
