"""Putting a health record's codes and names as the question that a clinician would type."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from cds import engine
from cds.answers.asking import Ask
from classifier.question import Corrections, Group
from medtext.concept import Kind

WORDING = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PATTERNS = {name: re.compile(pattern) for name, pattern in WORDING["patterns"].items()}
LONGEST_NAME = 300
OLDEST = 130
PREGNANT = "77386006"  # SNOMED CT


class Person(Struct, frozen=True):
    """All that is taken of a patient. It holds no name, number or date."""

    age_days: float | None = None
    age_group: str = ""
    sex: str = ""  # "female", "male" or unknown
    states: tuple[Group, ...] = ()
    allergies: tuple[str, ...] = ()


def ask_about(subject: str, aspect: str, person: Person) -> Ask:
    kind = kind_of(subject)
    wordings = WORDING["aspects"][aspect or WORDING["usual"][kind]]
    wording, code = wordings.get(kind, wordings["condition"])
    return ask_with_type(" ".join([*_about(person), wording.format(subject)]), code)


def ask_with_type(text: str, code: str) -> Ask:
    return Ask(text, Corrections(types={0: code}))


def plain_name(display: str) -> str:
    """Asthma, unspecified (disorder) → asthma. Nothing is left that could end the sentence or start another."""
    name = PATTERNS["asides"].sub(" ", " ".join(display[:LONGEST_NAME].split()))
    name = PATTERNS["filler"].sub(" ", PATTERNS["tail"].sub("", name))
    pieces = [piece.strip() for piece in name.split(",") if piece.strip()]
    # MeSH inverts its names: "Diabetes Mellitus, Type 2".
    is_inverted = len(pieces) > 1 and engine.toolkit().vocabulary.lookup(", ".join(pieces))
    words = re.findall(r"[^\W_]+(?:['’./-][^\W_]+)*", " ".join(reversed(pieces) if is_inverted else pieces))
    # Capitals would be taken for a person's name, unless they are an abbreviation.
    is_shouted = name.isupper() and (len(words) > 1 or len(name.strip()) > 5)
    return " ".join(word if word.isupper() and not is_shouted else word.lower() for word in words)


def drug_name(display: str) -> str:
    """The ingredients of a product's name, without strength and form; or the whole name if none is known."""
    name = plain_name(display)
    drugs = [found for found in engine.local_toolkit().find_concepts(name) if found.kind is Kind.DRUG]
    # Cutting "Newdrug 5 mg / metformin 500 mg" down to the half that is known would answer about another product.
    if not drugs or drugs[0].start > 0 or len(drugs) <= display.count(" / "):
        return name
    return " and ".join(distinct(found.of(name) for found in drugs))


def kind_of(name: str) -> str:
    kinds = {found.kind for found in engine.local_toolkit().find_concepts(name)}
    if kinds & {Kind.DISEASE, Kind.SYMPTOM}:
        return "condition"
    return "test" if Kind.TEST in kinds else "drug" if Kind.DRUG in kinds else "condition"


def names_a_condition(name: str) -> bool:
    """A problem list also holds "full-time employment" and "family history of stroke"."""
    return any(
        found.kind in (Kind.DISEASE, Kind.SYMPTOM) and not (found.negated or found.family or found.historical)
        for found in engine.local_toolkit().find_concepts(name)
    )


def mesh_name(code: str) -> str:
    concept = engine.toolkit().vocabulary.concept(code) if re.fullmatch(r"[CD][0-9]{6,9}", code) else None
    return concept.name if concept else ""


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, names)))


def _about(person: Person) -> list[str]:
    age = _age(person.age_days) if person.age_days is not None else person.age_group
    described = " ".join(filter(None, (age, person.sex)))
    return [
        *([f"{described[0].upper()}{described[1:]} patient."] if described else []),
        *(WORDING["states"][state] for state in person.states),
        *(f"Allergic to {allergy}." for allergy in person.allergies),
    ]


def _age(days: float) -> str:
    per = WORDING["days_in"]
    if not 0 <= days <= OLDEST * per["a"]:
        return ""
    for unit, length, up_to in (("day", 1, 2 * per["mo"]), ("month", per["mo"], 2 * per["a"])):
        if days < up_to:
            return f"{max(1, int(days / length))}-{unit}-old"
    return f"{int(days / per['a'])}-year-old"
