"""The CDS Hooks services, and the questions that a call to each comes to."""

from typing import Any

import msgspec
from django.utils.translation import gettext as _

from cds.answers.asking import Ask
from cds.clinic.ehr import chart
from cds.clinic.ehr.fhir import Call, Prefetch
from cds.clinic.ehr.wording import ask_about
from medtext.errors import CurbsideError

PROBLEMS, ORDERS = "curbside-problems", "curbside-orders"
HOOKS = {PROBLEMS: "patient-view", ORDERS: "order-select"}
PREFETCH = {
    "patient": "Patient/{{context.patientId}}",
    "conditions": "Condition?patient={{context.patientId}}&clinical-status=active",
    "allergies": "AllergyIntolerance?patient={{context.patientId}}",
    "pregnancy": "Observation?patient={{context.patientId}}&code=http://loinc.org|82810-3",
}
MOST_CARDS = 3


class DataMissing(CurbsideError):
    pass


def discovery() -> dict[str, Any]:
    described = {
        PROBLEMS: (
            _("Evidence on the patient’s problems"),
            _("Quoted evidence on treating the newest active problems."),
        ),
        ORDERS: (_("Evidence on the drug being ordered"), _("Quoted evidence on the selected drugs’ harms.")),
    }
    needs = _("Send the prefetch. Curbside never calls the FHIR server.")
    return {
        "services": [
            {"id": id, "hook": HOOKS[id], "title": title, "description": description}
            | {"prefetch": PREFETCH, "usageRequirements": needs}
            for id, (title, description) in described.items()
        ]
    }


def questions_in(service: str, call: Call) -> dict[str, Ask]:
    """By subject."""
    prefetch = call.prefetch or Prefetch()
    person = chart.person_in(prefetch)
    if service == PROBLEMS:
        if prefetch.conditions is msgspec.UNSET or (
            prefetch.conditions and prefetch.conditions.resource_type != "Bundle"
        ):
            raise DataMissing(_("The prefetch must hold “conditions”."))
        subjects, aspect = chart.problems_in(prefetch), "therapy"
    else:
        if call.context.draft_orders is None:
            raise DataMissing(_("The context must hold “draftOrders”."))
        subjects, aspect = chart.drugs_selected(call.context), "safety" if person.states else "adverse_effects"
    return {subject: ask_about(subject, aspect, person) for subject in subjects[:MOST_CARDS]}
