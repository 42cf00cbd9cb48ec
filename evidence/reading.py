"""What is read from one record. Offsets index `Citation.text`."""

from enum import StrEnum

from msgspec import Struct

from classifier.question import Group
from medtext.concept import Mention, Span
from retrieval.citation import Citation


class Design(StrEnum):
    META_ANALYSIS = "meta-analysis"
    SYSTEMATIC_REVIEW = "systematic review"
    GUIDELINE = "guideline"
    RANDOMIZED_TRIAL = "randomized controlled trial"
    TRIAL = "clinical trial"
    ACCURACY = "diagnostic accuracy study"
    COHORT = "cohort study"
    CASE_CONTROL = "case-control study"
    CROSS_SECTIONAL = "cross-sectional study"
    CASE_SERIES = "case series"
    CASE_REPORT = "case report"
    ECONOMIC = "economic analysis"
    REVIEW = "review"
    BOOK = "book chapter"
    OPINION = "opinion"
    PROTOCOL = "protocol"
    LABORATORY = "animal or laboratory study"


class Role(StrEnum):
    TITLE = "title"
    BACKGROUND = "background"
    AIM = "aim"
    METHODS = "methods"
    RESULTS = "results"
    CONCLUSION = "conclusion"
    OTHER = "other"  # funding, registration, copyright


class Direction(StrEnum):
    INCREASED = "increased"
    DECREASED = "decreased"
    NO_DIFFERENCE = "no significant difference"


class Sentence(Span, frozen=True):
    role: Role
    is_finding: bool = False  # surely a result or conclusion of this record, and whole: safe to quote as one
    weight: float = 0.0  # from 0 to 1, how well it sums the record up
    direction: Direction | None = None  # None unless sure
    states_harm: bool = False  # reports adverse effects, or their absence
    refers_back: bool = False  # "the drug", "this approach", "however": needs its title or the sentence before


class PicoSpan(Span, frozen=True):
    label: str  # P, I, C or O
    sure: bool = False  # only sure spans are shown on a page


class Figure(Span, frozen=True):
    """A reported number; the span is its wording, interval included."""

    kind: str  # RR, OR, HR, difference, NNT, NNH, sensitivity, specificity, LR+, LR-, LR, dose, rate
    value: float  # a percentage for sensitivity and specificity; the first amount of a dose
    low: float | None = None  # of a 95% interval
    high: float | None = None
    subject: Span | None = None  # the outcome; for accuracy the test; for a dose the drug. None unless sure
    route: str = ""  # of a dose


class Predication(Struct, frozen=True, array_like=True, gc=False):
    subject: str  # concept ids
    predicate: str  # TREATS, PREVENTS, CAUSES, PREDISPOSES, DIAGNOSES, INTERACTS_WITH …
    object: str
    sentence: int  # position in `Reading.sentences`
    negated: bool = False
    sure: bool = True  # its sentence says so outright; if not, it is a topic or inferred, and serves only for ranking


class Reading(Struct, frozen=True, array_like=True):
    """A value that the reader doubts is None or absent."""

    sentences: tuple[Sentence, ...] = ()  # the title first
    concepts: tuple[Mention, ...] = ()
    pico: tuple[PicoSpan, ...] = ()
    design: Design | None = None  # sure enough to show
    likely_design: Design | None = None  # the best guess, for ranking
    sample_size: int | None = None
    study_count: int | None = None  # of a review
    follow_up: Span | None = None
    patient_oriented: bool | None = None  # False when its outcomes are only surrogates
    groups: tuple[Group, ...] = ()  # special groups of patients that it studied
    adults: bool | None = None
    finding: tuple[int, ...] = ()  # positions of the conclusion and key result: 75 words at most, or one sentence
    figures: tuple[Figure, ...] = ()
    predications: tuple[Predication, ...] = ()
    likely_sample_size: int | None = None  # the best guess, for ranking
    abbreviations: dict[str, Span] = {}  # where it spells each out


class Study(Struct, frozen=True):
    """A record with what was read from it."""

    citation: Citation
    reading: Reading
    vector: bytes  # 384 int8 values; only the direction matters
