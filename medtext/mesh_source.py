"""Builds the vocabulary from NLM's two MeSH files, in a folder or at an address."""

import gzip
import re
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from itertools import chain
from pathlib import Path
from typing import IO, cast
from urllib.parse import urlsplit

import httpx
from lxml import etree
from rich.console import Console
from rich.progress import Progress

from medtext.errors import CurbsideError
from medtext.kinds import KindAssigner
from medtext.mesh_xml import DESCRIPTOR, SUPPLEMENT, NotMesh, read_records
from medtext.vocabulary_build import write_vocabulary

GZIP_MAGIC = b"\x1f\x8b"
FILE_NAME = re.compile(r"(desc|supp)(\d{4})(?: ?\(\d+\))?(?:\.xml)?(?:\.gz)?")  # as a browser may save or unpack it
ADVICE = (
    "Set CURBSIDE_MESH to a folder or address that holds NLM's descYYYY.gz and suppYYYY.gz, "
    "or try Curbside without them: curbside start --demo"
)


def build_vocabulary(source: str, folder: Path) -> None:
    with Progress(console=Console(stderr=True)) as progress, tempfile.TemporaryDirectory() as downloads:
        if source.startswith(("http://", "https://")):
            _download_edition(source, Path(downloads), progress)
            source = downloads
        year, descriptor_file, supplement_file = _newest_edition(Path(source.removeprefix("file://")).expanduser())
        with _reading(descriptor_file, progress) as stream:
            descriptors = {record.id: record for record in read_records(stream, DESCRIPTOR)}
        if not descriptors:
            raise CurbsideError(f"{descriptor_file.name} holds no MeSH descriptors. {ADVICE}")
        with _reading(supplement_file, progress) as stream:
            records = chain(descriptors.values(), read_records(stream, SUPPLEMENT))
            write_vocabulary(map(KindAssigner(descriptors).complete, records), folder, year)


def _newest_edition(folder: Path) -> tuple[str, Path, Path]:
    names = {path: FILE_NAME.fullmatch(path.name.lower()) for path in sorted(folder.glob("*")) if path.is_file()}
    files = {(name[1], name[2]): path for path, name in names.items() if name}
    for year in sorted({year for _, year in files}, reverse=True):
        if ("desc", year) in files and ("supp", year) in files:
            return year, files["desc", year], files["supp", year]
    trouble = "Only one of MeSH's two files for a year is" if files else "MeSH was not found"
    raise CurbsideError(f"{trouble} in {folder}. {ADVICE}")


@contextmanager
def _reading(path: Path, progress: Progress) -> Iterator[IO[bytes]]:
    with path.open("rb") as start:
        compressed = start.read(2) == GZIP_MAGIC  # some browsers unpack a download and keep its name
    try:
        with progress.open(path, "rb", description=f"Reading MeSH ({path.name})") as stream:
            yield cast(IO[bytes], gzip.GzipFile(fileobj=stream)) if compressed else stream
    except (EOFError, gzip.BadGzipFile, zlib.error, etree.XMLSyntaxError, NotMesh) as error:
        raise CurbsideError(f"{path.name} is damaged or is not a MeSH file. {ADVICE}") from error


def _download_edition(address: str, folder: Path, progress: Progress) -> None:
    """NLM keeps one edition, and publishes next year's in the autumn. A mirror may hold an older one."""
    host = urlsplit(address).hostname
    this_year = date.today().year
    try:
        with httpx.Client(base_url=address, timeout=httpx.Timeout(60, connect=10), follow_redirects=True) as client:
            for year in range(this_year + 1, this_year - 6, -1):
                if all(_download(client, folder / f"{part}{year}.gz", progress) for part in ("desc", "supp")):
                    return
    except httpx.HTTPStatusError as error:
        raise CurbsideError(f"{host} answered {error.response.status_code} for MeSH. {ADVICE}") from error
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise CurbsideError(f"MeSH could not be fetched from {host} ({type(error).__name__}). {ADVICE}") from error
    raise CurbsideError(f"{host} has no recent edition of MeSH at that address. {ADVICE}")


def _download(client: httpx.Client, path: Path, progress: Progress) -> bool:
    with client.stream("GET", path.name, headers={"Accept-Encoding": "identity"}) as response:
        if response.status_code in (403, 404, 410):
            return False
        response.raise_for_status()
        chunks = response.iter_raw(1 << 16)
        first = next(chunks, b"")
        if not first.startswith(GZIP_MAGIC):  # NLM's "not found" page has status 200
            return False
        task = progress.add_task(f"Fetching {path.name}", total=int(response.headers.get("Content-Length", 0)) or None)
        with path.open("wb") as file:
            for chunk in chain([first], chunks):
                progress.advance(task, file.write(chunk))
    return True
