"""Poisonings and emergencies. A needless notice costs a line and a missed one may cost a life, so doubt raises it."""

import re
from collections.abc import Sequence

from classifier.words import cue, cue_after, cue_before
from medtext.concept import Kind, Mention


def find_emergency(text: str, mentions: Sequence[Mention] = ()) -> str | None:
    """ "poisoning", "emergency" or None."""
    if any(_is_stated("poisoning", wording) for wording in {text, _without_drug_names(text, mentions)}):
        return "poisoning"
    if _is_stated("emergency", text):
        return "emergency"
    states = cue("acute_state").finditer(text)
    if any(cue_before("has_it_now", text, state.start()) and _is_now(text, state) for state in states):
        return "emergency"
    return None


def _without_drug_names(text: str, mentions: Sequence[Mention]) -> str:
    """So that one cue covers "my toddler ate X" for every drug."""
    for drug in reversed([mention for mention in mentions if mention.kind is Kind.DRUG]):
        text = f"{text[: drug.start]}MEDICINE{text[drug.end :]}"
    return text


def _is_stated(kind: str, text: str) -> bool:
    return any(_is_now(text, match) for match in cue(kind).finditer(text))


def _is_now(text: str, match: re.Match[str]) -> bool:
    return not (cue_before("not_now", text, match.start()) or cue_after("long_ago", text, match.end()))
