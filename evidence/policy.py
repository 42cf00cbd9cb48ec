"""What a site's operator decides about its answers."""

from msgspec import Struct


class DrugWarning(Struct, frozen=True):
    drug: str  # a name that the vocabulary knows; a class covers its members
    withdrawn: bool
    text: str
    year: int
    only_for: tuple[str, ...] = ()  # names of conditions, or of other drugs taken; empty when it always applies
    still_advised: bool = False  # with care, for those very patients; otherwise it may not lead an answer for them
    not_for: tuple[str, ...] = ()  # names of the conditions, or of the members of a class, that are exempt
    systemic: bool = False  # creams, drops and shampoos are exempt


class Policy(Struct, frozen=True):
    emergency_contact: str = ""
    poison_contact: str = ""
    trusted_journals: tuple[str, ...] = ()  # titles or ISSNs
    drug_warnings: tuple[DrugWarning, ...] = ()
