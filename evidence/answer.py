"""The answer, as the page, the API and the terminal show it. Quoted text is always an exact span of its record."""

from enum import StrEnum

from msgspec import Struct

from classifier.question import Question, SubQuestion
from evidence.findings import Search
from evidence.reading import Design
from medtext.message import Message
from retrieval.citation import Standing


class Status(StrEnum):
    ANSWERED = "answered"
    NO_EVIDENCE = "no_evidence"
    NEEDS_DETAIL = "needs_detail"
    NOT_FOR_LITERATURE = "not_for_literature"
    UNAVAILABLE = "unavailable"


class Notice(Struct, frozen=True):
    # emergency, exclusion, drug_warning, population, held_back, dropped, not_found, unavailable, disagreement,
    # dose, indirect, partial, old_evidence, pointer, needs_detail, no_evidence, not_evidence
    kind: str
    message: Message
    url: str = ""


class Grade(Struct, frozen=True):
    """An estimated SORT grade for one claim or option."""

    letter: str
    reason: tuple[Message, ...]  # to be joined by commas: "2 meta-analyses", "3 trials", "consistent"


class Quote(Struct, frozen=True):
    """One whole sentence. Its study is `Answer.cards[pmid]`."""

    pmid: str
    text: str
    grade: Grade | None = None
    background: bool = False  # a review's general statement, to be labelled so; not a result
    needs_title: bool = False  # it cannot be understood without its study's title
    harm: str = ""  # the same record's sentence about harms, to be shown with it
    cautions: tuple[Notice, ...] = ()
    abbreviations: dict[str, str] = {}  # those that it uses and does not spell out, in its record's words


class Drug(Struct, frozen=True):
    name: str
    label_url: str
    cautions: tuple[Notice, ...] = ()  # exclusion, drug_warning


class Value(Struct, frozen=True):
    kind: str  # as `Figure.kind`
    text: str  # as the record words it


class Row(Struct, frozen=True):
    """An option, cause, test, harm, dose or figure, with the sentence that supports it."""

    name: str
    quote: Quote
    group: str = ""  # the drug class; rows of one group are adjacent
    drug: Drug | None = None
    direction: Message | None = None
    values: tuple[Value, ...] = ()
    population: str = ""
    detail: str = ""  # the route of a dose; the follow-up of a prognosis
    other_pmids: tuple[str, ...] = ()


class Stances(Struct, frozen=True):
    """Studies on a yes-or-no question, strongest design first. Not a vote."""

    supporting: tuple[Quote, ...]
    against: tuple[Quote, ...]
    unclear: tuple[Quote, ...]
    no_difference: tuple[Quote, ...] = ()  # none was found, which does not show that there is none


class Effect(Struct, frozen=True):
    """A reported ratio, for the plot."""

    pmid: str
    outcome: str
    kind: str
    value: float
    low: float
    high: float
    text: str
    sentence: str


class Card(Struct, frozen=True):
    pmid: str
    title: str
    year: int | None
    journal: str
    byline: str  # first author or, for a guideline, its issuer
    design: Design | None
    level: int | None  # Oxford 2011, for this kind of question
    sample_size: int | None
    study_count: int | None
    relevant: bool
    finding: tuple[str, ...]
    why: tuple[Message, ...]
    population: str = ""
    intervention: str = ""
    comparator: str = ""
    follow_up: str = ""
    surrogate_only: bool = False
    standing: Standing = Standing.SOUND
    preprint: bool = False
    demo: bool = False
    doi: str | None = None
    pmcid: str | None = None
    other_reports: tuple[str, ...] = ()
    cautions: tuple[Notice, ...] = ()


class Part(Struct, frozen=True):
    """The answer to one question of the text."""

    question: SubQuestion
    status: Status
    view: str  # a `retrieval.templates.View`
    bottom_line: tuple[Quote, ...] = ()
    notices: tuple[Notice, ...] = ()  # shown beside the bottom line
    dropped: tuple[str, ...] = ()
    drugs: tuple[Drug, ...] = ()  # those asked about or quoted; in the dose view they replace the bottom line
    definition: str = ""  # MeSH's scope note
    rows: tuple[Row, ...] = ()
    stances: Stances | None = None
    effects: tuple[Effect, ...] = ()
    guidelines: tuple[str, ...] = ()  # PMIDs, newest first
    studies: tuple[str, ...] = ()  # PMIDs in rank order, near misses last
    newest_year: int | None = None
    broader: str = ""  # a broader question to offer when nothing fits
    searches: tuple[Search, ...] = ()


class Answer(Struct, frozen=True):
    status: Status
    analysis: Question
    parts: tuple[Part, ...]
    notices: tuple[Notice, ...] = ()  # about the whole text; an emergency comes first
    ranking: tuple[str, ...] = ()  # PMIDs over all parts
    cards: dict[str, Card] = {}  # every study named anywhere above
