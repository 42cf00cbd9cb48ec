"""Reading an HL7 Infobutton request in its URL form."""

from collections.abc import Iterator, Mapping

from cds.answers.asking import Ask
from cds.clinic.ehr import wording
from cds.clinic.ehr.fhir import Coded, Coding
from cds.clinic.ehr.findings import MOST_ALLERGIES, allergens_among, states_among
from cds.clinic.ehr.wording import PATTERNS, WORDING, Person, distinct

MESH = "2.16.840.1.113883.6.177"
SEXES = {"f": "female", "m": "male", "female": "female", "male": "male"}  # HL7 v3's codes, and FHIR's
REPEATS = ("", *map(str, range(100)))
ASPECTS = {name.lower(): aspect for aspect, names in WORDING["subtopics"].items() for name in names}


def read_request(parameters: Mapping[str, str]) -> Ask | None:
    """None if it names no subject, or only by a code that cannot be looked up here."""
    given = {name.strip().lower(): value.strip() for name, value in parameters.items()}
    subject = next(filter(None, _subjects(given)), "")
    if not subject:
        return None
    subtopics = (given.get(f"subtopic.{field}", "").lower() for field in ("v.c", "c.c", "v.dn", "c.dn", "v.ot"))
    aspect = next((ASPECTS[subtopic] for subtopic in subtopics if subtopic in ASPECTS), "")
    allergies, problems = _observations(given)
    person = Person(
        age_days=_age_days(given),
        age_group=WORDING["age_groups"].get(given.get("agegroup.v.c", "").upper(), ""),
        sex=SEXES.get(given.get("patientperson.administrativegendercode.c", "").lower(), ""),
        states=states_among(problems),
        allergies=distinct(allergens_among(allergies, problems))[:MOST_ALLERGIES],
    )
    return wording.ask_about(subject, aspect, person)


def _subjects(given: dict[str, str]) -> Iterator[str]:
    """Repeats are the same subject in other code systems."""
    for repeat in REPEATS:
        code, system, display, original = (
            given.get(f"mainsearchcriteria.v.{field}{repeat}", "") for field in ("c", "cs", "dn", "ot")
        )
        is_mesh = system.removeprefix("urn:oid:") == MESH or not (system or display or original)
        from_mesh = wording.mesh_name(code.upper()) if is_mesh else ""
        for display_name in filter(None, (from_mesh, display, original)):
            name = wording.plain_name(display_name)
            yield wording.drug_name(display_name) if wording.kind_of(name) == "drug" else name


def _age_days(given: dict[str, str]) -> float | None:
    """Units come spelt out too: "years", "months"."""
    unit = given.get("age.v.u", "").lower() or "a"
    try:
        days = next(days for name, days in WORDING["days_in"].items() if unit.startswith(name))
        return float(given["age.v.v"].replace(",", ".")) * float(days)
    except (KeyError, ValueError, StopIteration):
        return None


def _observations(given: dict[str, str]) -> tuple[list[Coded], list[Coded]]:
    """The allergies, and all else. An observation's code says what it is about, and its value what was found."""
    allergies: list[Coded] = []
    others: list[Coded] = []
    for repeat in REPEATS:
        about, about_name, code, display, original, negated = (
            given.get(f"observation.{field}{repeat}", "")
            for field in ("c.c", "c.dn", "v.c", "v.dn", "v.ot", "valuenegationind")
        )
        if (code or display or original) and negated.lower() != "true":
            is_allergy = about in WORDING["allergy_codes"] or PATTERNS["an_allergy"].search(about_name[:100])
            (allergies if is_allergy else others).append(Coded((Coding(code=code, display=display),), original))
    return allergies, others
