"""Reading an HL7 Infobutton request in its URL form."""

from collections.abc import Iterator, Mapping

from cds.answers.asking import Ask
from cds.clinic.ehr import wording
from cds.clinic.ehr.wording import PREGNANT, WORDING, Person
from classifier.question import Group

MESH = "2.16.840.1.113883.6.177"
SEXES = {"f": "female", "m": "male"}
REPEATS = ("", *map(str, range(10)))
ASPECTS = {name.lower(): aspect for aspect, names in WORDING["subtopics"].items() for name in names}


def read_request(parameters: Mapping[str, str]) -> Ask | None:
    """None if it names no subject, or only by a code that cannot be looked up here."""
    given = {name.lower(): value.strip() for name, value in parameters.items()}
    subject = next(filter(None, _subjects(given)), "")
    if not subject:
        return None
    subtopics = (given.get(f"subtopic.{field}", "").lower() for field in ("v.c", "c.c", "v.dn", "c.dn", "v.ot"))
    aspect = next((ASPECTS[subtopic] for subtopic in subtopics if subtopic in ASPECTS), "")
    person = Person(
        age_days=_age_days(given),
        age_group=WORDING["age_groups"].get(given.get("agegroup.v.c"), ""),
        sex=SEXES.get(given.get("patientperson.administrativegendercode.c", "").lower(), ""),
        states=(Group.PREGNANCY,) if _is_pregnant(given) else (),
    )
    return wording.ask_about(subject, aspect, person)


def _subjects(given: dict[str, str]) -> Iterator[str]:
    """Repeats are the same subject in other code systems."""
    for repeat in REPEATS:
        code, system, display, original = (
            given.get(f"mainsearchcriteria.v.{field}{repeat}", "") for field in ("c", "cs", "dn", "ot")
        )
        from_mesh = wording.mesh_name(code) if system == MESH or not (system or display or original) else ""
        for display_name in (from_mesh, display, original):
            name = wording.plain_name(display_name)
            yield wording.drug_name(display_name) if wording.kind_of(name) == "drug" else name


def _age_days(given: dict[str, str]) -> float | None:
    try:
        return float(given["age.v.v"]) * float(WORDING["days_in"][given.get("age.v.u", "").lower() or "a"])
    except (KeyError, ValueError):
        return None


def _is_pregnant(given: dict[str, str]) -> bool:
    return any(
        given.get(f"observation.v.c{repeat}") == PREGNANT
        and given.get(f"observation.valuenegationind{repeat}", "").lower() != "true"
        for repeat in REPEATS
    )
