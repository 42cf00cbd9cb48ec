"""What `ask` returns. Every `text`, `finding`, `harm` and `sentence` of a record is quoted from it exactly."""

from dataclasses import dataclass

from cds.answers.reports.analysis import Analysis
from evidence.answer import Status
from evidence.reading import Design
from retrieval.citation import Standing


@dataclass
class Notice:
    kind: str
    text: str
    url: str | None


@dataclass
class Quote:
    """`grade` is an estimated SORT letter. If `needs_title`, show `title` with the text; always show `harm`."""

    pmid: str
    text: str
    grade: str | None
    grade_reason: str | None
    title: str
    year: int | None
    design: Design | None
    sample_size: int | None
    needs_title: bool
    background: bool
    harm: str | None
    abbreviations: dict[str, str]
    cautions: list[Notice]
    labels: list[str]


@dataclass
class Drug:
    name: str
    label_url: str | None  # a class of drugs has none
    cautions: list[Notice]


@dataclass
class Value:
    kind: str
    text: str


@dataclass
class Row:
    name: str
    group: str | None
    drug: Drug | None
    direction: str | None
    values: list[Value]
    population: str | None
    detail: str | None
    quote: Quote
    other_pmids: list[str]


@dataclass
class Stances:
    supporting: list[Quote]
    against: list[Quote]
    unclear: list[Quote]
    no_difference: list[Quote]


@dataclass
class Effect:
    pmid: str
    outcome: str
    kind: str
    value: float
    low: float
    high: float
    text: str
    sentence: str


@dataclass
class Citation:
    pmid: str
    title: str
    year: int | None
    design: Design | None
    sample_size: int | None
    relevant: bool
    finding: list[str]
    why: list[str]
    journal: str | None
    byline: str | None
    level: int | None
    study_count: int | None
    population: str | None
    intervention: str | None
    comparator: str | None
    follow_up: str | None
    surrogate_only: bool
    standing: Standing
    preprint: bool
    demo: bool
    doi: str | None
    pmcid: str | None
    other_reports: list[str]
    cautions: list[Notice]


@dataclass
class Part:
    question: str
    status: Status
    understood_as: str
    notices: list[Notice]
    bottom_line: list[Quote]
    dropped: list[str]
    guidelines: list[Citation]
    drugs: list[Drug]
    view: str
    definition: str | None
    rows: list[Row]
    stances: Stances | None
    effects: list[Effect]
    studies: list[str]
    newest_year: int | None
    broader: str | None


@dataclass
class Search:
    source: str
    query: str
    count: int | None
    step: str


@dataclass
class Answer:
    """`notices` gathers, gravest first, those of the whole text, of each answer, and of every drug and study shown."""

    status: Status
    notices: list[Notice]
    analysis: Analysis
    answers: list[Part]
    citations: list[Citation]
    searches: list[Search]
