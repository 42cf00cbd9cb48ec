"""The records that carry medical language. Offsets count characters, end exclusive."""

from enum import StrEnum

from msgspec import Struct


class Kind(StrEnum):
    """A concept's semantic class, derived from its tree numbers and pharmacological actions."""

    DISEASE = "disease"
    SYMPTOM = "symptom"
    DRUG = "drug"  # also drug classes, vaccines and supplements
    SUBSTANCE = "substance"  # chemicals that are not mainly medicines: cholesterol, troponin
    TEST = "test"
    PROCEDURE = "procedure"  # any treatment that is not a drug
    DEVICE = "device"
    FOOD = "food"
    BEHAVIOUR = "behaviour"
    ANATOMY = "anatomy"
    ORGANISM = "organism"
    PHYSIOLOGY = "physiology"
    POPULATION = "population"
    PLACE = "place"
    OTHER = "other"


DISORDERS = (Kind.DISEASE, Kind.SYMPTOM)


class Concept(Struct, frozen=True):
    """A MeSH descriptor (`D…`) or supplementary record (`C…`)."""

    id: str
    name: str
    kind: Kind
    terms: tuple[str, ...] = ()
    trees: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()  # ids of its pharmacological actions
    mapped_to: tuple[str, ...] = ()  # ids of the descriptors that a supplementary record falls under
    scope_note: str = ""


class Span(Struct, frozen=True, array_like=True, gc=False):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Mention(Span, frozen=True):
    """A concept where a text names it."""

    id: str
    name: str
    kind: Kind
    negated: bool = False
    historical: bool = False
    family: bool = False
    other_senses: tuple[str, ...] = ()  # ids that an ambiguous abbreviation could also mean
