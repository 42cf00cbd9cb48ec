"""The shipped list of withdrawn drugs and major warnings, from which a site's own list starts."""

from functools import cache
from importlib.resources import files

import msgspec

from evidence.policy import DrugWarning


class WarningList(msgspec.Struct, frozen=True):
    compiled: str
    warnings: tuple[DrugWarning, ...]


@cache
def shipped_warnings() -> WarningList:
    return msgspec.toml.decode((files("evidence.compose") / "data/drug_warnings.toml").read_bytes(), type=WarningList)
