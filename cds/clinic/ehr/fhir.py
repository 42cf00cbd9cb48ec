"""The few fields of FHIR R4 that are read. Decoding drops all others, so a name or a record number gets no further."""

import json
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

T = TypeVar("T")

READ = ("Bundle", "Patient", "Condition", "AllergyIntolerance", "Observation", "MedicationRequest", "Medication")
FAILED = "OperationOutcome"


class Coding(Struct, frozen=True):
    system: str = ""
    code: str = ""
    display: str = ""


class Coded(Struct, frozen=True):
    coding: tuple[Coding, ...] = ()
    text: str = ""

    @property
    def codes(self) -> set[str]:
        return {coding.code for coding in self.coding}


class Reference(Struct, frozen=True):
    reference: str = ""
    display: str = ""


class Reaction(Struct, frozen=True):
    substance: Coded = Coded()


class Period(Struct, frozen=True):
    start: str = ""


class Issue(Struct, frozen=True):
    severity: str = ""


class Resource(Struct, frozen=True, rename="camel"):
    resource_type: str = ""
    id: str = ""
    status: str = ""
    gender: str = ""
    birth_date: str = ""
    code: Coded = Coded()
    # Plain codes before R4.
    clinical_status: Coded | str = ""
    verification_status: Coded | str = ""
    recorded_date: str = ""
    effective_date_time: str = ""
    effective_period: Period = Period()
    issued: str = ""
    value_codeable_concept: Coded = Coded()
    medication_codeable_concept: Coded = Coded()
    medication_reference: Reference = Reference()
    reaction: tuple[Reaction, ...] = ()
    issue: tuple[Issue, ...] = ()
    contained: tuple["Resource", ...] = ()

    @property
    def observed(self) -> str:
        return self.effective_date_time or self.effective_period.start or self.issued


class Entry(Struct, frozen=True, rename="camel"):
    full_url: str = ""
    resource: Resource = Resource()


class Link(Struct, frozen=True):
    relation: str = ""


class Bundle(Struct, frozen=True, rename="camel"):
    resource_type: str = "Bundle"
    entry: tuple[Entry, ...] = ()
    link: tuple[Link, ...] = ()
    total: int = 0

    def of_type(self, name: str) -> list[Resource]:
        return [entry.resource for entry in self.entry if entry.resource.resource_type == name]

    def resolve(self, reference: str) -> Resource:
        """By its address in the bundle, or by its type and id. An empty one if it is not here."""
        relative = reference.partition("/_history/")[0].split("/")[-2:]
        for entry in self.entry if reference else ():
            if reference == entry.full_url or relative == [entry.resource.resource_type, entry.resource.id]:
                return entry.resource
        return Resource()

    @property
    def is_whole(self) -> bool:
        """A failed query comes as an OperationOutcome or holds one, and a long one comes in pages."""
        outcomes = self.of_type(FAILED)
        has_failed = any(issue.severity in ("error", "fatal") for outcome in outcomes for issue in outcome.issue)
        has_more = self.total > len(self.entry) - len(outcomes) or any(link.relation == "next" for link in self.link)
        return self.resource_type == "Bundle" and not (has_failed or has_more)


class Prefetch(Struct, frozen=True):
    """Null says that there is nothing; a missing key, that nobody looked."""

    patient: Resource | msgspec.UnsetType | None = msgspec.UNSET
    conditions: Bundle | msgspec.UnsetType | None = msgspec.UNSET
    allergies: Bundle | msgspec.UnsetType | None = msgspec.UNSET
    pregnancy: Bundle | msgspec.UnsetType | None = msgspec.UNSET


class Context(Struct, frozen=True, rename="camel"):
    selections: tuple[str, ...] = ()
    draft_orders: Bundle | None = None


class Call(Struct, frozen=True, rename="camel"):
    """`fhirServer` and `fhirAuthorization` are not even read: Curbside calls nobody back."""

    hook: str
    hook_instance: str
    context: Context
    prefetch: Prefetch | None = None


def read_json(body: bytes, shape: type[T]) -> T:
    """Raises `msgspec.DecodeError`. Encoding it again refuses a lone surrogate, which could not be stored."""
    try:
        pruned = json.dumps(json.loads(body, object_hook=_pruned))
    except (ValueError, RecursionError):
        raise msgspec.DecodeError("It is not JSON.") from None
    return msgspec.json.decode(pruned, type=shape)


def _pruned(fields: dict[str, Any]) -> dict[str, Any]:
    """Other resources give the same names other shapes, and some systems send null for what they should leave out."""
    if "resourceType" in fields and fields["resourceType"] not in (*READ, FAILED):
        return {"resourceType": fields["resourceType"]}
    return {name: value for name, value in fields.items() if value is not None or name in Prefetch.__struct_fields__}
