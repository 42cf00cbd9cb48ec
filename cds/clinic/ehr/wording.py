"""Putting a health record's codes and names as the question that a clinician would type."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from cds import engine
from cds.answers.asking import Ask
from classifier.question import Corrections, Group
from medtext.concept import DISORDERS, Kind

WORDING = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PATTERNS = {name: re.compile(pattern) for name, pattern in WORDING["patterns"].items()}
LONGEST_NAME = 300
LONGEST_ABBREVIATION = 5
CLINICAL = (Kind.DISEASE, Kind.SYMPTOM, Kind.DRUG, Kind.TEST, Kind.PROCEDURE)
ALLERGENS = (Kind.DRUG, Kind.SUBSTANCE, Kind.FOOD, Kind.ORGANISM, Kind.DEVICE)
OLDEST = 130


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
    is_shouted = name.isupper() and (len(words) > 1 or len(name.strip()) > LONGEST_ABBREVIATION)
    return _in_running_text(" ".join(word.capitalize() if is_shouted and len(word) > 3 else word for word in words))


def ingredients(display: str) -> tuple[str, ...]:
    """Of a product or an allergen, without strength or form. One that is not known is kept, never passed over."""
    name = " ".join(display[:LONGEST_NAME].split())
    if name.startswith("{"):  # RxNorm's pack: {21 (one product) / 7 (another) } Pack
        name = " / ".join(PATTERNS["inert"].sub("", aside[1:-1]) for aside in re.findall(r"\([^()]*\)", name))
    name = " ".join(PATTERNS["around_a_name"].sub(" ", PATTERNS["asides"].sub(" ", name)).split())
    is_one_name = engine.toolkit().vocabulary.lookup(name) and "/" not in name
    pieces = [name] if is_one_name else PATTERNS["between_ingredients"].split(PATTERNS["pack"].sub("", name))
    return distinct(plain_name(PATTERNS["strength_or_form"].sub("", piece)) for piece in pieces)


def allergens(display: str) -> tuple[str, ...] | None:
    """None if it says that there are none.

    What is in brackets counts if it is a drug, as in "Antibiotic (penicillin)" but not "Codeine (rash)".
    """
    if PATTERNS["no_allergy"].match(display):
        if not (exception := PATTERNS["exception"].search(display)):
            return None
        display = display[exception.end() :]
    name = PATTERNS["allergy_words"].sub(" ", display[:LONGEST_NAME])
    bracketed = (one for aside in PATTERNS["asides"].findall(name) for one in ingredients(aside[1:-1]))
    return distinct([*ingredients(name), *(one for one in bracketed if kind_of(one) == "drug")])


def drug_name(display: str) -> str:
    """With its route if that is not into the body as a whole, since a cream's harms are not a tablet's."""
    route = PATTERNS["local_route"].search(display[:LONGEST_NAME])
    names = " and ".join(ingredients(display))
    return f"{route[0].lower()} {names}" if route and names and route[0].lower() not in names.lower() else names


def is_allergen(name: str) -> bool:
    """A reaction ("rash") is often entered where its cause should be."""
    return any(found.kind in ALLERGENS for found in engine.local_toolkit().find_concepts(name))


def kind_of(name: str) -> str:
    kinds = {found.kind for found in engine.local_toolkit().find_concepts(name)}
    if kinds & {Kind.DISEASE, Kind.SYMPTOM}:
        return "condition"
    return "test" if Kind.TEST in kinds else "drug" if Kind.DRUG in kinds else "condition"


def names_a_condition(name: str) -> bool:
    """A problem list also holds "full-time employment" and "family history of stroke"."""
    return any(
        found.kind in DISORDERS and not (found.negated or found.family or found.historical)
        for found in engine.local_toolkit().find_concepts(name)
    )


def mesh_name(code: str) -> str:
    concept = engine.toolkit().vocabulary.concept(code) if re.fullmatch(r"[CD][0-9]{6,9}", code) else None
    return concept.name if concept else ""


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, names)))


def _in_running_text(name: str) -> str:
    """Only clinical terms lose their capitals: elsewhere a capital is how a person's name is kept from PubMed."""
    for found in reversed(engine.local_toolkit().find_concepts(name)):
        if found.kind in CLINICAL:
            words = (word.lower() if word.istitle() and len(word) > 1 else word for word in found.of(name).split(" "))
            name = name[: found.start] + " ".join(words) + name[found.end :]
    return name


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
