"""What a citation file holds, and the limits on it."""

from typing import TypeAlias

from msgspec import Struct

from medtext.errors import CurbsideError
from retrieval.citation import Citation

MEGABYTE = 2**20
MAX_UNPACKED_BYTES = 2048 * MEGABYTE
MAX_RECORD_BYTES = 16 * MEGABYTE
MAX_TEXT_CHARACTERS = 100_000  # of a title and abstract together


class Deletion(Struct, frozen=True):
    pmids: tuple[str, ...]


class Skipped(Struct, frozen=True):
    """A record that could not be used."""

    number: int  # its place in the file, from 1
    reason: str
    pmid: str = ""

    def __str__(self) -> str:
        return f"record {self.number}{f' (PMID {self.pmid})' if self.pmid else ''} was skipped: {self.reason}"


Entry: TypeAlias = Citation | Deletion | Skipped


class BadRecord(Exception):
    """Says why one record cannot be used."""


class BadFile(CurbsideError):
    """Reading stopped here; the entries already given were whole."""


class NotCitations(BadFile):
    def __init__(self, reason: str = "") -> None:
        advice = "on PubMed, choose Save and the format “PubMed”"
        super().__init__(reason or f"it is not PubMed XML, a PubMed export or RIS ({advice})")


class MixedFormats(BadFile):
    def __init__(self) -> None:
        super().__init__("it joins RIS and a PubMed export, which must be loaded as separate files")


class CutOff(BadFile):
    def __init__(self) -> None:
        super().__init__("it is cut off before its end")


class RecordTooLarge(BadFile):
    def __init__(self) -> None:
        super().__init__(
            f"one record, or the gap after it, is larger than the limit of {MAX_RECORD_BYTES // MEGABYTE} MB"
        )
