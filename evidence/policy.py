"""What a site's operator decides about its answers."""

from msgspec import Struct


class DrugWarning(Struct, frozen=True):
    drug: str  # a name that the vocabulary knows; a class covers its members
    withdrawn: bool
    text: str
    year: int
    only_for: tuple[str, ...] = ()  # names of conditions; empty when it always applies
    still_advised: bool = False  # with care, for those very patients; otherwise it may not lead an answer for them


class Policy(Struct, frozen=True):
    emergency_contact: str = ""
    poison_contact: str = ""
    trusted_journals: tuple[str, ...] = ()  # titles or ISSNs
    drug_warnings: tuple[DrugWarning, ...] = ()
