"""Reading and writing the files that staff exchange."""

from pathlib import Path

from medtext.errors import CurbsideError


def read_bytes(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(megabytes * 2**20 + 1)
    except OSError as error:
        raise CurbsideError(f"{path}: {error.strerror}.") from error
    if len(content) > megabytes * 2**20:
        raise CurbsideError(f"{path} is larger than the limit of {megabytes} MB.")
    return content


def write_text(path: Path, text: str) -> None:
    """Never over a file that is there, and for its owner alone: imported questions may hold patient details."""
    try:
        path.touch(mode=0o600, exist_ok=False)
        try:
            path.write_bytes(text.encode())
        except BaseException:
            path.unlink()  # part of a table would pass for all of it
            raise
    except OSError as error:
        raise CurbsideError(f"{path}: {error.strerror}.") from error
