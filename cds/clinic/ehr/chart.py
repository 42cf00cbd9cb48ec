"""What a CDS Hooks call says of the patient, their problems and the orders being written."""

from datetime import date, timedelta

from django.utils.translation import gettext as _

from cds.clinic.ehr import wording
from cds.clinic.ehr.fhir import Bundle, Coded, Coding, Context, Prefetch, Resource
from cds.clinic.ehr.findings import MOST_ALLERGIES, allergens_among, name_of, states_among, states_by_code
from cds.clinic.ehr.wording import WORDING, Person, distinct

PREGNANCY_LASTS = timedelta(weeks=44)
NOT_CURRENT = {"inactive", "resolved", "remission", "refuted", "entered-in-error", "cancelled"}
LISTS = ("Condition", "AllergyIntolerance")
MOST_ENTRIES = 100  # of any one list


def person_in(prefetch: Prefetch) -> Person:
    return Person(
        age_days=_age_days(prefetch),
        sex=prefetch.patient.gender if prefetch.patient and prefetch.patient.gender in ("female", "male") else "",
        states=states_among([*_conditions(prefetch), _pregnancy_status(prefetch)]),
        allergies=distinct(_allergens(prefetch))[:MOST_ALLERGIES],
    )


def gaps_in(prefetch: Prefetch) -> list[str]:
    """What a reader might take to have been allowed for, and was not."""
    allergens, gaps = _allergens(prefetch), []
    are_all_read = len(allergens) <= MOST_ALLERGIES and all(map(wording.is_allergen, allergens))
    if not (_is_whole(prefetch.allergies) and are_all_read):
        gaps.append(_("The allergy list was missing or could not all be read. Check it yourself."))
    if _age_days(prefetch) is None:
        gaps.append(_("The patient’s age was not supplied."))
    are_all_named = all(name_of(condition) or states_by_code(condition) for condition in _conditions(prefetch))
    pregnancy_failed = bool(prefetch.pregnancy) and not _is_whole(prefetch.pregnancy)
    if not (_is_whole(prefetch.conditions) and are_all_named) or pregnancy_failed:
        gaps.append(_("The problem list was missing or incomplete: check for pregnancy, kidney and liver disease."))
    return gaps


def problems_in(prefetch: Prefetch) -> tuple[str, ...]:
    """The most lately recorded first. A pregnancy or an allergy qualifies the questions, and is not to be treated."""
    to_treat = (one for one in _conditions(prefetch) if not (states_by_code(one) or allergens_among([], [one])))
    return tuple(filter(wording.names_a_condition, distinct(wording.plain_name(name_of(one)) for one in to_treat)))


def drugs_selected(context: Context) -> tuple[str, ...]:
    drafts = context.draft_orders or Bundle()
    orders = (drafts.resolve(selection) for selection in context.selections[:MOST_ENTRIES])
    chosen = (order for order in orders if order.resource_type == "MedicationRequest")
    return distinct(wording.drug_name(_medication(order, drafts)) for order in chosen)


def _medication(order: Resource, drafts: Bundle) -> str:
    reference = order.medication_reference
    contained = (held for held in order.contained if f"#{held.id}" == reference.reference)
    medication = next(contained, None) or drafts.resolve(reference.reference)
    return name_of(order.medication_codeable_concept) or name_of(medication.code) or reference.display


def _allergens(prefetch: Prefetch) -> tuple[str, ...]:
    """The substance of a reaction may be more exact than the entry's own code, or stand in its place."""
    entries = _current(prefetch.allergies, "AllergyIntolerance")[:MOST_ENTRIES]
    listed = []
    for entry in entries:
        substances = [reaction.substance for reaction in entry.reaction[:3] if name_of(reaction.substance)]
        listed += [entry.code, *substances] if name_of(entry.code) or not substances else substances
    return allergens_among(listed, _conditions(prefetch))


def _pregnancy_status(prefetch: Prefetch) -> Coded:
    """Only its codes, since "possibly pregnant" and "pregnancy status unknown" are answers too."""
    latest = max(_current(prefetch.pregnancy, "Observation"), key=lambda seen: seen.observed, default=Resource())
    day = _day(latest.observed)
    is_recent = day is None or date.today() - day <= PREGNANCY_LASTS
    return Coded(tuple(Coding(code=code) for code in latest.value_codeable_concept.codes if is_recent))


def _conditions(prefetch: Prefetch) -> list[Coded]:
    newest_first = sorted(_current(prefetch.conditions, "Condition"), key=lambda one: one.recorded_date, reverse=True)
    return [condition.code for condition in newest_first[:MOST_ENTRIES]]


def _current(bundle: object, kind: str) -> list[Resource]:
    def statuses(resource: Resource) -> set[str]:
        given = (resource.status, resource.clinical_status, resource.verification_status)
        return {code for status in given for code in (status.codes if isinstance(status, Coded) else [status])}

    resources = bundle.of_type(kind) if isinstance(bundle, Bundle) else []
    return [resource for resource in resources if not statuses(resource) & NOT_CURRENT]


def _is_whole(bundle: object) -> bool:
    if not isinstance(bundle, Bundle):
        return bundle is None
    return bundle.is_whole and all(len(_current(bundle, kind)) <= MOST_ENTRIES for kind in LISTS)


def _age_days(prefetch: Prefetch) -> float | None:
    """Never short of the last birthday, as a plain count of days can be."""
    born, today = _day(prefetch.patient.birth_date) if prefetch.patient else None, date.today()
    if born is None or born.year < today.year - wording.OLDEST or born > today + timedelta(days=1):
        return None
    years = today.year - born.year - ((today.month, today.day) < (born.month, born.day))
    return float(years * WORDING["days_in"]["a"] if years >= 2 else max(0, (today - born).days))


def _day(written: str) -> date | None:
    """FHIR allows a year alone, or a year and a month."""
    try:
        return date.fromisoformat(f"{written[:10]}-01-01"[:10])
    except ValueError:
        return None
