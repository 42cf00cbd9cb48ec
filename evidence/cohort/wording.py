"""A description as it was understood, so that a misreading shows."""

from classifier.demographics import OLDEST
from evidence.cohort.description import Criterion, Description, Phrase
from evidence.cohort.people import Person
from evidence.cohort.profile import Standing

PREFIXES = {
    Standing.PRESENT: "",
    Standing.ABSENT: "stopped, declined or not yet had: ",
    Standing.FAMILY: "family history of ",
    Standing.ALLERGY: "allergy to ",
}


def understood_as(description: Description) -> list[str]:
    unchecked = (f"not checked: {limit}" for limit in description.unchecked)
    return [*person_words(description.person), *map(_criterion, description.criteria), *unchecked]


def person_words(person: Person) -> list[str]:
    said = [person.sex or "", " or ".join(sorted(person.ethnicities))]
    if person.ages:
        low, high = person.ages
        said.append(f"age {low}" + ("" if low == high else " or more" if high == OLDEST else f" to {high}"))
    return list(filter(None, said))


def _criterion(criterion: Criterion) -> str:
    named = PREFIXES[criterion.standing] + " or ".join(map(_phrase, criterion.alternatives))
    if not criterion.excluded:
        return named
    return f"not {named}" if criterion.standing is Standing.PRESENT else f"no {named}"


def _phrase(phrase: Phrase) -> str:
    required = " + ".join(term.name if term.kind else f'"{term.name}"' for term in phrase.required)
    return required + (f" ({' '.join(term.name for term in phrase.modifiers)})" if phrase.modifiers else "")
