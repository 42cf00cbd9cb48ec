"""NLM's baseline and update files, in a folder or at an address."""

import hashlib
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import httpx
from msgspec import Struct

from medtext.errors import CurbsideError

T = TypeVar("T")

NLM = "https://ftp.ncbi.nlm.nih.gov/pubmed"
SUBFOLDERS = ("", "baseline/", "updatefiles/")
FILE_NAME = re.compile(r"\bpubmed(\d\d)n(\d{4})\.xml\.gz(?![.\w])")
MD5 = re.compile(r"\b[0-9a-f]{32}\b")
LARGEST_FILE = 1024 * 2**20
AS_IT_IS = {"Accept-Encoding": "identity"}
TRIES, BACK_OFF, TIMEOUT = 4, 0.5, 30


class MirrorUnavailable(CurbsideError):
    """Worth trying again later."""


class BulkFile(Struct, frozen=True, order=True):
    year: int
    number: int
    location: str

    @property
    def name(self) -> str:
        return self.location.rpartition("/")[2]


def is_address(location: str) -> bool:
    return location.startswith(("http://", "https://"))


def list_files(source: str) -> list[BulkFile]:
    """In the order in which they must be applied."""
    found: dict[tuple[int, int], BulkFile] = {}
    for folder in (f"{source.rstrip('/')}/{subfolder}" for subfolder in SUBFOLDERS):
        listing = _text(folder) if is_address(source) else " ".join(path.name for path in Path(folder).glob("*.gz"))
        for name in FILE_NAME.finditer(listing or ""):
            found[int(name[1]), int(name[2])] = BulkFile(int(name[1]), int(name[2]), folder + name[0])
    return sorted(found.values())


@contextmanager
def verified(file: BulkFile, scratch: Path, on_progress: Callable[[], None]) -> Iterator[tuple[Path, str]]:
    """A local copy that matches its checksum, and that checksum."""
    published = MD5.search((_text(f"{file.location}.md5") or "").lower())
    if not published:
        raise MirrorUnavailable(f"{file.name}.md5 is missing or holds no checksum, so {file.name} was not applied.")

    def check(path: Path) -> tuple[Path, str]:
        with path.open("rb") as content:
            if hashlib.file_digest(content, lambda: hashlib.md5(usedforsecurity=False)).hexdigest() != published[0]:
                raise MirrorUnavailable(f"{file.name} does not match its checksum, so it was not applied.")
        return path, published[0]

    if not is_address(file.location):
        yield check(Path(file.location))
        return
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        yield _persist(file.location, lambda: check(_download(file, Path(folder, file.name), on_progress)))


def _download(file: BulkFile, path: Path, on_progress: Callable[[], None]) -> Path:
    with (
        httpx.stream("GET", file.location, headers=AS_IT_IS, timeout=TIMEOUT, follow_redirects=True) as reply,
        path.open("wb") as copy,
    ):
        for chunk in reply.raise_for_status().iter_raw():  # raw, in case the server labels the gzip as an encoding
            copy.write(chunk)
            on_progress()
            if copy.tell() > LARGEST_FILE:
                raise CurbsideError(f"{file.name} is larger than the limit of {LARGEST_FILE // 2**20} MB.")
    return path


def _text(location: str) -> str | None:
    if not is_address(location):
        return Path(location).read_text(errors="replace") if Path(location).is_file() else None

    def get() -> str | None:
        reply = httpx.get(location, timeout=TIMEOUT, follow_redirects=True)
        return None if reply.status_code in (403, 404) else reply.raise_for_status().text

    return _persist(location, get)


def _persist(location: str, attempt: Callable[[], T]) -> T:
    for tried in range(TRIES):
        time.sleep(BACK_OFF * (2**tried - 1))
        try:
            return attempt()
        except MirrorUnavailable as error:
            failure = error
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            why = (
                f"status {error.response.status_code}" if isinstance(error, httpx.HTTPStatusError) else "no whole reply"
            )
            failure = MirrorUnavailable(f"{location} could not be fetched: {why}.")
    raise failure
