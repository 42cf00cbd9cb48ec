"""What was understood from a text. Offsets index `Question.text`."""

import re
from enum import StrEnum

from msgspec import Struct

from medtext.concept import Kind, Mention, Span

INTERACTION = "2.1.4.1"  # the Ely type of a question about drugs taken together
ADVERSE_EFFECT = "2.1.3.1"  # and of one about what a drug causes
SLOTS = ("problem", "population", "intervention", "comparison", "outcome", "modifiers")
SUBJECT_SLOTS = ("problem", "intervention", "comparison", "outcome")


class Task(StrEnum):
    THERAPY = "therapy"
    PREVENTION = "prevention"
    DIAGNOSIS = "diagnosis"
    ETIOLOGY = "etiology"
    HARM = "harm"
    PROGNOSIS = "prognosis"
    FREQUENCY = "frequency"
    OVERVIEW = "overview"
    NONCLINICAL = "nonclinical"


class AnswerType(StrEnum):
    """Cruchet's eleven types of expected answer."""

    BOOLEAN = "boolean"
    CAUSAL = "causal"
    DEFINITION = "definition"
    FACTOID = "factoid"
    DURATION = "duration"
    LIST = "list"
    MOMENT = "moment"
    PERSON = "person"
    PLACE = "place"
    PROCEDURE = "procedure"
    QUANTITY = "quantity"


class MedicalType(StrEnum):
    """Cruchet's ten medical types."""

    CAUSES = "causes"
    DIAGNOSTIC = "diagnostic"
    DIET = "diet"
    DISEASE = "disease"
    EVOLUTION = "evolution"
    PHYSIOLOGY = "physiology"
    PREVENTION = "prevention"
    ROUTINE = "routine"
    SYMPTOMS = "symptoms"
    TREATMENT = "treatment"


class Group(StrEnum):
    """Patients for whom evidence from the general adult population may not hold."""

    PREGNANCY = "pregnancy"
    BREASTFEEDING = "breastfeeding"
    INFANT = "infant"
    CHILD = "child"
    ADOLESCENT = "adolescent"
    OLDER = "older"
    KIDNEY = "kidney"
    LIVER = "liver"


class TypeGuess(Struct, frozen=True):
    code: str
    probability: float


class Term(Struct, frozen=True):
    """English clinical words. Only its `outgoing` form may leave the site, and nothing else of a question."""

    text: str
    concept_id: str | None = None  # None for plainly clinical words that MeSH lacks
    name: str = ""  # the concept's MeSH name
    kind: Kind = Kind.OTHER
    narrowed_by: tuple["Term", ...] = ()  # words of the text that the concept lacks: "subclinical" hypothyroidism
    sent: str | None = None  # if a word of the text must stay on the site: the heading in its place, or ""

    @property
    def outgoing(self) -> "Term | None":
        if self.sent is None:
            return self
        return Term(self.sent, self.concept_id, self.name, self.kind) if self.sent else None


class Frame(Struct, frozen=True):
    """The PICO frame. In "does A cause B", A is the intervention and B the outcome."""

    problem: tuple[Term, ...] = ()
    population: tuple[Term, ...] = ()
    intervention: tuple[Term, ...] = ()
    comparison: tuple[Term, ...] = ()
    outcome: tuple[Term, ...] = ()
    modifiers: tuple[Term, ...] = ()  # other content words ("acute", "topical"): they rank, but are not required
    either_problem: bool = False  # "A or B": one of the problems is enough
    together: bool = False  # an interaction or a combination: every intervention is required

    @property
    def subjects(self) -> tuple[Term, ...]:
        return tuple(term for slot in SUBJECT_SLOTS for term in getattr(self, slot))


class Qualifier(Struct, frozen=True):
    group: Group
    term: Term


class ExclusionReason(StrEnum):
    ALLERGY = "allergy"
    CONTRAINDICATION = "contraindication"
    FAILED = "failed"
    UNWANTED = "unwanted"  # "other than A"
    MENTIONED = "mentioned"  # spoken against beside an open question, in words that no set phrase has


class Exclusion(Struct, frozen=True):
    term: Term
    reason: ExclusionReason


class Patient(Struct, frozen=True):
    """Context from anywhere in the text. Conditions and drugs here are never required search terms."""

    age_years: float | None = None
    sex: str | None = None  # "female" or "male"
    qualifiers: tuple[Qualifier, ...] = ()
    exclusions: tuple[Exclusion, ...] = ()
    conditions: tuple[Term, ...] = ()
    drugs: tuple[Term, ...] = ()


class Background(Span, frozen=True):
    kinds: tuple[str, ...]  # comorbidity, diagnosis, family_history, lifestyle, symptom, test, treatment


class SubQuestion(Struct, frozen=True):
    """One question that stands alone."""

    text: str  # in the asker's language, with the focus in place of pronouns
    english: str  # for the encoder and the local index only; never sent
    types: tuple[TypeGuess, ...]  # the three likeliest; a type that the user chose comes first, with probability 1
    task: Task
    answer_type: AnswerType
    medical_type: MedicalType
    pico: Frame
    task_probabilities: dict[Task, float] = {}
    needs_detail: bool = False  # it asks about something that it never describes
    unknown: tuple[str, ...] = ()  # held-back words in the place of its drug or condition: an answer must have them
    is_misspelt: bool = False  # one of them is a slip for a known term, so no paper may answer it


class HeldBack(Struct, frozen=True):
    """A word or a term that was kept from PubMed."""

    text: str
    reason: str  # "name", "place", "date", "number" or "unknown"; only an unknown word can be confirmed
    suggestions: tuple[str, ...] = ()  # near spellings, to offer

    def has(self, words: str) -> bool:
        return re.search(rf"(?<!\w){re.escape(words)}(?!\w)", self.text, re.IGNORECASE) is not None


class Question(Struct, frozen=True):
    text: str
    language: str
    types: tuple[TypeGuess, ...]  # of the main question
    focus: Span | None
    concepts: tuple[Mention, ...]
    background: tuple[Background, ...]
    questions: tuple[SubQuestion, ...]
    patient: Patient = Patient()
    emergency: str | None = None  # "poisoning" or "emergency"
    held_back: tuple[HeldBack, ...] = ()
    pmids: tuple[str, ...] = ()  # records that the text asks for by number
    questions_left_out: int = 0  # those past `decomposition.MAX_QUESTIONS`; the answer says so


class Corrections(Struct, frozen=True):
    """What the user put right. Integer keys are positions in `Question.questions`."""

    types: dict[int, str] = {}
    slots: dict[int, dict[str, str]] = {}  # a `Frame` field's name to its new words; commas part the terms
    senses: dict[str, str] = {}  # an abbreviation as typed to a concept id
    confirmed: tuple[str, ...] = ()  # unknown words that may be sent
