"""Reading settings from the environment, with a clear message for a bad value."""

import math
import os

from medtext.errors import CurbsideError

LONGEST_PERIOD = 100_000  # in days or hours; far more would overflow a date


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def positive_number(name: str, default: float, *, most: float = math.inf) -> float:
    try:
        value = float(text(name, str(default)))
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise CurbsideError(f"{name} must be a number above 0, not {text(name)!r}.")
    return _at_most(name, value, most)


def whole_number(name: str, default: int, *, least: int, most: float = math.inf) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least:
        raise CurbsideError(f"{name} must be a whole number from {least} up, not {value!r}.")
    return int(_at_most(name, int(value), most))


def switch(name: str) -> bool:
    value = text(name, "0").lower()
    if value not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise CurbsideError(f"{name} must be 1 or 0, not {text(name)!r}.")
    return value in ("1", "true", "yes", "on")


def address(name: str, *schemes: str, default: str = "") -> str:
    """The value is left out of the message, since an address may hold a password."""
    value = text(name, default)
    if value and not value.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise CurbsideError(f"{name} must begin with {' or '.join(f'{scheme}://' for scheme in schemes)}")
    return value


def _at_most(name: str, value: float, most: float) -> float:
    if value > most:
        raise CurbsideError(f"{name} may be {most:,} at most.")
    return value
