"""What `read` returns. Offsets count characters of the text, end exclusive."""

from dataclasses import dataclass, fields

import msgspec

from cds.answers.reports.analysis import Concept, Span
from evidence import reading as read
from evidence.reading import Design, Direction, Role


@dataclass
class PicoSpan(Span):
    label: str
    sure: bool


@dataclass
class Sentence(Span):
    role: Role
    direction: Direction | None


@dataclass
class Figure(Span):
    kind: str
    value: float
    low: float | None
    high: float | None
    subject: Span | None


@dataclass
class Predication:
    subject: str
    predicate: str
    object: str
    sentence: int
    negated: bool


@dataclass
class Reading:
    """`design`, `sample_size` and `pico` are best guesses; a page shows only those marked as sure."""

    design: Design | None
    design_sure: bool
    sample_size: int | None
    sample_size_sure: bool
    study_count: int | None
    follow_up: Span | None
    patient_oriented: bool | None
    finding: list[str]
    concepts: list[Concept]
    pico: list[PicoSpan]
    sentences: list[Sentence]
    figures: list[Figure]
    predications: list[Predication]


def report_reading(text: str, reading: read.Reading) -> Reading:
    derived = {
        "design": reading.design or reading.likely_design,
        "design_sure": reading.design is not None,
        "sample_size": reading.sample_size or reading.likely_sample_size,
        "sample_size_sure": reading.sample_size is not None,
        "finding": [reading.sentences[position].of(text) for position in reading.finding],
    }
    as_read = {field.name: getattr(reading, field.name) for field in fields(Reading) if field.name not in derived}
    return msgspec.convert(as_read | derived, Reading, from_attributes=True)
