"""The few fields of FHIR R4 that are read. Decoding drops all others, so a name or a record number gets no further."""

import msgspec
from msgspec import Struct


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
    value_codeable_concept: Coded = Coded()
    medication_codeable_concept: Coded = Coded()
    medication_reference: Reference = Reference()
    contained: tuple["Resource", ...] = ()


class Entry(Struct, frozen=True):
    resource: Resource = Resource()


class Link(Struct, frozen=True):
    relation: str = ""


class Bundle(Struct, frozen=True, rename="camel"):
    resource_type: str = "Bundle"
    entry: tuple[Entry, ...] = ()
    link: tuple[Link, ...] = ()

    def of_type(self, name: str) -> list[Resource]:
        return [entry.resource for entry in self.entry if entry.resource.resource_type == name]

    @property
    def is_whole(self) -> bool:
        """A failed query comes as an OperationOutcome, and a long one in pages."""
        return self.resource_type == "Bundle" and all(link.relation != "next" for link in self.link)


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
