"""What a record's coded problems and allergies say of the patient, by whichever interface they came."""

from collections.abc import Iterable, Iterator

from cds.clinic.ehr import wording
from cds.clinic.ehr.fhir import Coded
from cds.clinic.ehr.wording import PATTERNS, WORDING, distinct
from classifier.patient.qualifiers import find_qualifiers
from classifier.question import Group

MOST_ALLERGIES = 25
MOST_NAMES = 5
LONGEST_ALLERGEN = 80


def names_of(coded: Coded) -> tuple[str, ...]:
    """A code system's names before `text`, which someone may have typed."""
    codings = coded.coding[:MOST_NAMES]
    from_mesh = (wording.mesh_name(coding.code) for coding in codings if "mesh" in coding.system.lower())
    names = (*from_mesh, *(coding.display for coding in codings), coded.text)
    return distinct(name[: wording.LONGEST_NAME].strip() for name in names)


def name_of(coded: Coded) -> str:
    return next(iter(names_of(coded)), "")


def states_by_code(coded: Coded) -> set[Group]:
    return {Group(state) for state, codes in WORDING["state_codes"].items() if coded.codes & set(codes)}


def states_among(problems: Iterable[Coded]) -> tuple[Group, ...]:
    stated: set[Group] = set()
    for problem in problems:
        names = map(wording.plain_name, names_of(problem))
        stated |= states_by_code(problem) | {found.group for name in names for found in find_qualifiers(name, None)}
    return tuple(group for group in Group if group in stated and group in WORDING["states"])


def allergens_among(allergies: Iterable[Coded], problems: Iterable[Coded]) -> tuple[str, ...]:
    """With "" for one that has only a code. A problem list can hold allergies too."""
    listed = [allergen for allergy in allergies for allergen in _allergens(names_of(allergy))]
    for problem in problems:
        if names := [name for name in names_of(problem) if PATTERNS["an_allergy"].search(name)]:
            listed += filter(wording.is_allergen, _allergens(names))
    return tuple(dict.fromkeys(allergen[:LONGEST_ALLERGEN] for allergen in listed))


def _allergens(names: Iterable[str]) -> Iterator[str]:
    """From the first name that tells: the code may say only "drug allergy", and the text which drug."""
    readings = [wording.allergens(name) for name in names]
    telling = (reading for reading in readings if reading and any(map(wording.is_allergen, reading)))
    best = next(telling, None) or next(iter(readings), ())
    if best is not None:
        yield from best or [""]
