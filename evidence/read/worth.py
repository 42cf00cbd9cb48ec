"""What one sentence says of one treatment's worth."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

from evidence.read.arms import Against
from evidence.read.claim import CUES, Claim
from evidence.read.cues import plain
from evidence.read.stated_effects import StatedEffect, Wording
from evidence.read.verdict import Vote, bare_lines, verdict, votes
from evidence.read.votes import MAYBE, YES

_IT_HELPS = Claim("good", (), (), (), -1, True)


class Worth(StrEnum):
    BENEFIT = "benefit"
    NO_BENEFIT = "no benefit"  # was shown, which does not show that there is none
    TIE = "tie"  # with another treatment
    BEATEN = "beaten"  # by another treatment
    UNCERTAIN = "uncertain"


def statements_of_effect(sentence: str, wording: Wording) -> list[StatedEffect]:
    return [said for said, _ in _read(sentence, wording)]


@lru_cache(maxsize=16)
def _read(sentence: str, wording: Wording) -> list[Vote]:
    return votes(_IT_HELPS, bare_lines([sentence]), wording)


def stated_worth(sentence: str, wording: Wording) -> Worth | None:
    """None unless the wording leaves one choice."""
    cast = _read(sentence, wording)
    made, text = [said for said, _ in cast], plain(sentence)
    if CUES.has("undone", text) or text.startswith(("if ", "if, ")):
        return None
    if not (found := verdict(_IT_HELPS, [sentence], cast)):
        return _beside_another(made)
    if found.label == MAYBE:
        is_main = all(said.effect.clause == 0 and said.word != "whether" for said, label in cast if label == MAYBE)
        is_plain = is_main and not any(CUES.has(cue, text) for cue in ("divided", "all_the_same", "other_half"))
        return Worth.UNCERTAIN if is_plain else None
    findings = [said for said in made if not CUES.has("advice", said.word)]
    if found.label == YES:
        # "A was higher than with the other drug, and B lower": if A's worth is unknown, the sentence may favour either.
        unvalued = (said for said in findings if said.change and not said.gain and not said.on_danger)
        if any(said.is_head_to_head for said in unvalued) and not any(s.effect.kind == "good" for s in findings):
            return None
        return Worth.BENEFIT if any(said.gain > 0 and said.is_asserted for said in findings) else None
    if CUES.has("other_half", text):
        return None
    if CUES.has("no_evidence", text):
        return Worth.UNCERTAIN
    return Worth.NO_BENEFIT if any(said.effect.is_null or said.effect.kind == "useless" for said in findings) else None


def _beside_another(made: Sequence[StatedEffect]) -> Worth | None:
    telling = [said for said in made if said.is_asserted and (said.gain or said.effect.is_null) and not said.on_danger]
    if not telling or not all(said.side and said.against is Against.OTHER for said in telling):
        return None
    if any(said.effect.in_doubt or said.effect.kind == "unsure" for said in made):
        return None
    if all(said.effect.is_null and not said.gain for said in telling):
        return Worth.TIE
    is_beaten = all(said.gain * said.side < 0 and not said.effect.negated for said in telling)
    return Worth.BEATEN if is_beaten and not any(said.effect.is_null for said in made) else None
