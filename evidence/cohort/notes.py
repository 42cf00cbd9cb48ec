"""A folder of notes: one text or XML file for each patient, or a subfolder of reports."""

import codecs
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from evidence.cohort.sections import Section, role_of, split_sections
from medtext.errors import CurbsideError

MAX_BYTES = 5_000_000
CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])|[_-]")


class Report(NamedTuple):
    name: str
    sections: tuple[Section, ...]


class Chart(NamedTuple):
    id: str
    reports: tuple[Report, ...]


class Unreadable(Exception):
    pass


def read_charts(folder: Path, warn: Callable[[str], object]) -> Iterator[Chart]:
    """One patient at a time. `warn` is told of every file that is left out."""
    if not folder.is_dir():
        raise CurbsideError(f"{folder} is not a folder. Give a folder with one file or subfolder for each patient.")
    files: dict[str, list[Path]] = {}
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if path.is_file() and not any(part.startswith((".", "__MACOSX", "~$")) for part in parts):
            files.setdefault(parts[0] if len(parts) > 1 else path.stem, []).append(path)
    read_any = False
    for patient, paths in files.items():
        reports = []
        for path in paths:
            name = path.relative_to(folder).as_posix()
            try:
                reports.append(Report(name, _read(path)))
            except (Unreadable, OSError) as error:
                warn(f"Left out {name}: {error.strerror if isinstance(error, OSError) else error}.")
        if reports:
            read_any = True
            yield Chart(patient, tuple(reports))
    if not read_any:
        raise CurbsideError(f"{folder} holds no notes in text or XML.")


def _read(path: Path) -> tuple[Section, ...]:
    if path.stat().st_size > MAX_BYTES:
        raise Unreadable(f"it is larger than {MAX_BYTES // 1_000_000} MB")
    content = path.read_bytes()
    text = _decode(content)
    if "\0" in text or text.startswith(("%PDF", "{\\rtf", "PK\3\4")):
        raise Unreadable("it is neither plain text nor XML")
    if path.suffix.lower() != ".xml" and not text.lstrip().startswith("<?xml"):
        return tuple(split_sections(text))
    # Exports often hold a bare "<" or "&" ("BP < 140", "A&P"), and a forgiving parser would drop the words after it.
    text = re.sub(r"<(?![A-Za-z_/!?])", "&lt;", re.sub(r"&(?!(?:amp|lt|gt|quot|apos|#x?\w+);)", "&amp;", text))
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        return tuple(_xml_sections(etree.fromstring(text.strip().encode(), parser), "other"))
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"its XML is broken at line {error.lineno}") from error


def _decode(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", "replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.decode("cp1252", "replace")
    return re.sub(r"\r\n?|\f", "\n", text)


def _xml_sections(element: etree._Element, inherited: str) -> Iterator[Section]:
    """A tag, a `name` or `title` attribute, or a `<title>` child can name a section."""
    tag = CAMEL_CASE.sub(" ", etree.QName(element).localname)
    titles = (tag, element.get("name"), element.get("title"), element.findtext("{*}title"))
    own = next(filter(None, (role_of(title.strip()) for title in titles if title)), "other")
    role = inherited if own == "other" or inherited in ("family", "allergies") else own
    for name, value in element.attrib.items():
        attribute_role = role_of(CAMEL_CASE.sub(" ", str(name)))
        if attribute_role == "demographics" or (attribute_role == "codes" and role in ("codes", "problems")):
            yield Section(attribute_role, str(value), str(name))
    is_prose = any(text and text.strip() for text in (element.text, *(child.tail for child in element)))
    if is_prose and role == "demographics":
        yield Section(role, "".join(map(str, element.itertext())), tag)
    elif is_prose and tag != "title":
        yield from split_sections("".join(map(str, element.itertext())), role)
    else:
        for child in element.iterchildren("*"):
            yield from _xml_sections(child, role)
