"""A description as it was understood, so that a misreading shows."""

from classifier.demographics import OLDEST
from evidence.cohort.description import Description, Phrase
from evidence.cohort.people import Person
from evidence.cohort.profile import Standing

PREFIXES = {
    Standing.PRESENT: "",
    Standing.ABSENT: "not ",
    Standing.FAMILY: "family history of ",
    Standing.ALLERGY: "allergy to ",
}


def understood_as(description: Description) -> list[str]:
    criteria = [PREFIXES[one.standing] + " or ".join(map(_phrase, one.alternatives)) for one in description.criteria]
    return [*person_words(description.person), *criteria]


def person_words(person: Person) -> list[str]:
    said = [person.sex or "", " or ".join(sorted(person.ethnicities))]
    if person.ages:
        low, high = person.ages
        said.append(f"age {low}" + ("" if low == high else " or more" if high == OLDEST else f" to {high}"))
    return list(filter(None, said))


def _phrase(phrase: Phrase) -> str:
    required = " + ".join(term.name if term.kind else f'"{term.name}"' for term in phrase.required)
    return required + (f" ({' '.join(term.name for term in phrase.modifiers)})" if phrase.modifiers else "")
