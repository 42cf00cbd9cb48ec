"""A folder of notes: one text or XML file for each patient, or a subfolder of reports."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from evidence.cohort.sections import Section, split_sections
from evidence.cohort.xml_notes import html_sections, xml_sections
from medtext.errors import CurbsideError
from medtext.saved_text import NotText, decoded

MAX_BYTES = 5_000_000
NOT_NOTES = (".", "__MACOSX", "~$", "desktop.ini", "Thumbs.db")
OTHER_FORMATS = ("%PDF", "{\\rtf", "PK\3\4")
TABLES = (".csv", ".tsv", ".jsonl")

Warn = Callable[[str], object]


class Report(NamedTuple):
    name: str
    sections: tuple[Section, ...]


class Chart(NamedTuple):
    id: str
    reports: tuple[Report, ...]


class Unreadable(Exception):
    pass


def read_charts(folder: Path, warn: Warn) -> Iterator[Chart]:
    """One patient at a time. `warn` is told of every file and folder that is left out."""
    if not folder.is_dir():
        raise CurbsideError(f"{folder} is not a folder. Give a folder with one file or subfolder for each patient.")
    files: dict[str, list[Path]] = {}
    for path in sorted(_files(folder, warn)):
        files.setdefault(path.parts[0] if len(path.parts) > 1 else path.stem, []).append(path)
    if len(files) == 1 and (only := folder / next(iter(files))).is_dir():  # as unpacking an archive leaves it
        warn(f"All of {only} is read as one patient. If it holds several, give that folder instead.")
    read_any = False
    for patient, paths in files.items():
        reports = []
        for path in paths:
            try:
                if len(path.parts) == 1 and path.suffix.lower() in TABLES:
                    raise Unreadable("a table may hold many patients, and each needs a file or subfolder")
                reports.append(Report(path.as_posix(), _read(folder / path)))
            except (Unreadable, OSError) as error:
                warn(f"Left out {path}: {error.strerror if isinstance(error, OSError) else error}.")
        if reports:
            read_any = True
            yield Chart(patient, tuple(reports))
    if not read_any:
        raise CurbsideError(f"{folder} holds no notes in text or XML.")


def _files(folder: Path, warn: Warn) -> Iterator[Path]:
    """Relative to it. `Path.rglob` would pass in silence over a linked or a forbidden folder."""

    def left_out(error: OSError) -> None:
        warn(f"Left out {Path(error.filename).relative_to(folder)}: {error.strerror}.")

    seen = set()
    for name, folders, names in os.walk(folder, onerror=left_out, followlinks=True):
        place = Path(name).relative_to(folder)
        if (real := Path(name).resolve()) in seen:
            warn(f"Left out {place}: it leads to a folder that has been read.")
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(one for one in folders if not one.startswith(NOT_NOTES))
        yield from (place / one for one in names if not one.startswith(NOT_NOTES))


def _read(path: Path) -> tuple[Section, ...]:
    if path.stat().st_size > MAX_BYTES:
        raise Unreadable(f"it is larger than {MAX_BYTES // 1_000_000} MB")
    try:
        if not path.is_file():
            raise NotText
        text = decoded(path.read_bytes(), mend=True).replace("\f", "\n")
        if text.lstrip().startswith(OTHER_FORMATS) or path.suffix.lower() == ".json":
            raise NotText
        if path.suffix.lower() in (".html", ".htm"):
            return html_sections(text)
        is_xml = path.suffix.lower() == ".xml" or text.lstrip().startswith("<?xml")
        return xml_sections(text) if is_xml else tuple(split_sections(text))
    except NotText:
        raise Unreadable("it is not plain text, HTML or XML") from None
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"its XML is broken at line {error.lineno}") from error
