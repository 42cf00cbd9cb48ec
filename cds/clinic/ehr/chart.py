"""What a CDS Hooks call says of the patient, their problems and the orders being written."""

from collections.abc import Iterator
from datetime import date, timedelta

from django.utils.translation import gettext as _

from cds.clinic.ehr import wording
from cds.clinic.ehr.fhir import Bundle, Coded, Context, Prefetch, Resource
from cds.clinic.ehr.wording import PATTERNS, PREGNANT, WORDING, Person, distinct
from classifier.patient.qualifiers import find_qualifiers
from classifier.question import Group

PREGNANCY_LASTS = timedelta(weeks=44)
NOT_CURRENT = {"inactive", "resolved", "remission", "refuted", "entered-in-error", "cancelled"}
MOST_ALLERGIES = 25
MOST_CONDITIONS = 100


def person_in(prefetch: Prefetch) -> Person:
    patient = prefetch.patient or Resource()
    born = _day(patient.birth_date)
    return Person(
        age_days=_age_days(born, date.today()) if born else None,
        sex=patient.gender if patient.gender in ("female", "male") else "",
        states=_states(prefetch),
        allergies=distinct(_allergens(prefetch))[:MOST_ALLERGIES],
    )


def gaps_in(prefetch: Prefetch) -> list[str]:
    """What a reader might take to have been allowed for, and was not."""
    allergens, gaps = list(_allergens(prefetch)), []
    are_all_read = len(allergens) <= MOST_ALLERGIES and all(map(wording.is_known, allergens))
    if not (_is_whole(prefetch.allergies) and are_all_read):
        gaps.append(_("The allergy list was missing or could not all be read. Check it yourself."))
    if not prefetch.patient or not _day(prefetch.patient.birth_date):
        gaps.append(_("The patient’s age was not supplied."))
    if not _is_whole(prefetch.conditions) or len(_current(prefetch.conditions, "Condition")) > MOST_CONDITIONS:
        gaps.append(_("The problem list was missing or incomplete: check for pregnancy, kidney and liver disease."))
    return gaps


def problems_in(prefetch: Prefetch) -> tuple[str, ...]:
    """The most lately recorded first. Being pregnant qualifies the other questions, and is not itself to be treated."""
    conditions = [condition for condition in _conditions(prefetch) if PREGNANT not in condition.code.codes]
    names = distinct(wording.plain_name(_name(condition.code)) for condition in conditions)
    return tuple(name for name in names if wording.names_a_condition(name))


def drugs_selected(context: Context) -> tuple[str, ...]:
    orders = context.draft_orders.of_type("MedicationRequest") if context.draft_orders else []
    selected = set(context.selections)
    chosen = [order for order in orders if f"MedicationRequest/{order.id}" in selected]
    return distinct(wording.drug_name(_medication(order)) for order in chosen[:MOST_CONDITIONS])


def _medication(order: Resource) -> str:
    reference = order.medication_reference
    contained = (_name(held.code) for held in order.contained if f"#{held.id}" == reference.reference)
    return _name(order.medication_codeable_concept) or next(contained, "") or reference.display


def _name(coded: Coded) -> str:
    """A code system's name before `text`, which someone may have typed."""
    from_mesh = (wording.mesh_name(coding.code) for coding in coded.coding if "mesh" in coding.system.lower())
    return next(filter(None, [*from_mesh, *(coding.display for coding in coded.coding)]), coded.text)


def _allergens(prefetch: Prefetch) -> Iterator[str]:
    """Empty for one that has only a code."""
    for allergy in _current(prefetch.allergies, "AllergyIntolerance")[: 4 * MOST_ALLERGIES]:
        name = _name(allergy.code)[: wording.LONGEST_NAME]
        if not PATTERNS["no_allergy"].match(name):
            yield from (one[:80] for one in wording.allergens(name) or [""])


def _states(prefetch: Prefetch) -> tuple[Group, ...]:
    conditions = _conditions(prefetch)
    names = (wording.plain_name(_name(condition.code)) for condition in conditions)
    stated = {qualifier.group for name in names for qualifier in find_qualifiers(name, None)}
    if any(PREGNANT in condition.code.codes for condition in conditions) or _observed_pregnant(prefetch):
        stated.add(Group.PREGNANCY)
    return tuple(group for group in Group if group in stated and group in WORDING["states"])


def _observed_pregnant(prefetch: Prefetch) -> bool:
    latest = max(_current(prefetch.pregnancy, "Observation"), key=lambda seen: seen.effective_date_time, default=None)
    if latest is None or PREGNANT not in latest.value_codeable_concept.codes:
        return False
    day = _day(latest.effective_date_time)
    return day is None or date.today() - day <= PREGNANCY_LASTS


def _conditions(prefetch: Prefetch) -> list[Resource]:
    conditions = _current(prefetch.conditions, "Condition")
    return sorted(conditions, key=lambda condition: condition.recorded_date, reverse=True)[:MOST_CONDITIONS]


def _current(bundle: object, kind: str) -> list[Resource]:
    def statuses(resource: Resource) -> set[str]:
        given = (resource.status, resource.clinical_status, resource.verification_status)
        return {code for status in given for code in (status.codes if isinstance(status, Coded) else [status])}

    resources = bundle.of_type(kind) if isinstance(bundle, Bundle) else []
    return [resource for resource in resources if not statuses(resource) & NOT_CURRENT]


def _is_whole(bundle: object) -> bool:
    return bundle is None or (isinstance(bundle, Bundle) and bundle.is_whole)


def _age_days(born: date, today: date) -> float:
    """Never short of the last birthday, as a plain count of days can be."""
    years = today.year - born.year - ((today.month, today.day) < (born.month, born.day))
    return float(years * WORDING["days_in"]["a"] if years >= 2 else (today - born).days)


def _day(written: str) -> date | None:
    """FHIR allows a year alone, or a year and a month."""
    try:
        return date.fromisoformat(f"{written[:10]}-01-01"[:10])
    except ValueError:
        return None
