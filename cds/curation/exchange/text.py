"""From a file to its text."""

from pathlib import Path

from charset_normalizer import from_bytes

from medtext.errors import CurbsideError

SAVED_AS = ["utf_8", "utf_16", "cp1252"]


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
    """Every line ends in a line feed."""
    best = from_bytes(content, cp_isolation=SAVED_AS, threshold=1, preemptive_behaviour=False).best()
    if best is None or "\0" in (text := str(best)):
        raise CurbsideError("This is not a text file in UTF-8. From a spreadsheet, save it as “CSV UTF-8”.")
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
