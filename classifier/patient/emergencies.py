"""Poisonings and emergencies. A needless notice costs a line and a missed one may cost a life, so doubt raises it."""

import re

from classifier.words import cue, cue_after, cue_before


def find_emergency(text: str) -> str | None:
    """ "poisoning", "emergency" or None."""
    for kind in ("poisoning", "emergency"):
        if any(_is_now(text, match) for match in cue(kind).finditer(text)):
            return kind
    states = cue("acute_state").finditer(text)
    if any(cue_before("has_it_now", text, state.start()) and _is_now(text, state) for state in states):
        return "emergency"
    return None


def _is_now(text: str, match: re.Match[str]) -> bool:
    return not (cue_before("not_now", text, match.start()) or cue_after("long_ago", text, match.end()))
