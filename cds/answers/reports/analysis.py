"""What `classify` returns. Offsets count characters of the text, end exclusive."""

from dataclasses import dataclass

import msgspec

from classifier.question import AnswerType, ExclusionReason, Group, MedicalType, Question, Task
from medtext.concept import Kind


@dataclass
class Span:
    start: int
    end: int


@dataclass
class Concept(Span):
    id: str
    name: str
    kind: Kind
    negated: bool
    historical: bool
    family: bool
    other_senses: list[str]


@dataclass
class Background(Span):
    kinds: list[str]


@dataclass
class ElyType:
    code: str
    probability: float


@dataclass
class Term:
    text: str
    concept_id: str | None
    name: str | None  # the concept's

    def __post_init__(self) -> None:
        self.name = self.name or None


@dataclass
class Pico:
    problem: list[Term]
    population: list[Term]
    intervention: list[Term]
    comparison: list[Term]
    outcome: list[Term]


@dataclass
class SubQuestion:
    text: str
    types: list[ElyType]
    task: Task
    answer_type: AnswerType
    medical_type: MedicalType
    pico: Pico


@dataclass
class Qualifier:
    group: Group
    term: Term


@dataclass
class Exclusion:
    term: Term
    reason: ExclusionReason


@dataclass
class Patient:
    age_years: float | None
    sex: str | None
    qualifiers: list[Qualifier]
    exclusions: list[Exclusion]
    conditions: list[Term]
    drugs: list[Term]


@dataclass
class HeldBack:
    text: str
    reason: str
    suggestions: list[str]


@dataclass
class Analysis:
    language: str
    types: list[ElyType]
    focus: Span | None
    concepts: list[Concept]
    background: list[Background]
    questions: list[SubQuestion]
    patient: Patient
    held_back: list[HeldBack]


def report_analysis(question: Question) -> Analysis:
    return msgspec.convert(question, Analysis, from_attributes=True)
