"""What a statement in a conclusion says to a claim: yes, no, maybe, or nothing."""

from evidence.read.claim import CUES, Claim
from evidence.read.statements import Statement

YES, NO, MAYBE = "yes", "no", "maybe"


def vote(claim: Claim, said: Statement) -> str | None:
    if said.effect.kind == "unsure":
        return MAYBE
    agrees = _agrees(claim, said) if claim.kind else None
    return None if agrees is None else YES if agrees else NO


def _agrees(claim: Claim, said: Statement) -> bool | None:
    effect = said.effect
    if claim.kind == "safe" and not claim.rival:
        return _is_safe(said)
    if claim.rival:
        return _beats_rival(claim, said)
    if said.side < 0 or said.against_rival:
        # To beat another treatment is to help; to match one, or lose to it, says nothing.
        return (
            claim.kind == "good"
            and effect.kind == "good"
            and said.side > 0
            and not effect.negated
            and not said.on_danger
        ) or None
    if claim.kind == "bad" and not said.on_outcome:
        return None if claim.outcome or (safe := _is_safe(said)) is None else not safe
    if claim.kind == "good":
        if said.on_danger and not said.on_outcome:
            return None
        if effect.kind in ("up", "down") and not said.on_outcome and (effect.negated or said.gain < 0):
            return None  # some side matter, such as cost or weight
        if effect.is_null:
            return False if said.gain >= 0 and (effect.kind != "same" or said.side > 0) else None
        return None if effect.negated or not said.gain else said.gain > 0
    if not said.on_outcome:
        return False if effect.kind == "useless" and not effect.negated and claim.kind == "down" else None
    if claim.kind == "same":
        return effect.is_null if effect.is_null or said.change else None
    wanted = {"up": 1, "down": -1, "bad": -said.worth}.get(claim.kind, 0)
    if effect.is_null:
        # "It did not increase pain" leaves open whether it reduced it.
        return False if said.change * wanted >= 0 else None
    if effect.kind == "useless" or effect.negated:
        return None if effect.negated else False
    if claim.kind == "link":
        return True if said.change or effect.kind == "link" else None
    if effect.kind == "link":
        return True if claim.kind == "up" and said.word.startswith(("associat", "link")) else None
    return said.change == wanted if said.change and wanted else None


def _is_safe(said: Statement) -> bool | None:
    effect = said.effect
    if said.side < 0:
        return None
    if effect.kind == "safe":
        return not effect.negated
    if CUES.has("unsafe", said.word):
        return effect.negated
    if not said.on_danger:
        return None
    if effect.is_null:
        return True if said.change >= 0 and not said.against_rival else None
    return False if not effect.negated and (said.change > 0 or said.word.startswith("associat")) else None


def _beats_rival(claim: Claim, said: Statement) -> bool | None:
    about_safety = said.effect.kind == "safe" or (said.on_danger and not said.on_outcome)
    if about_safety != (claim.kind == "safe") or (claim.kind in ("up", "down") and not said.on_outcome):
        return None
    if said.effect.is_null:
        return said.gain * said.side <= 0 or None if claim.kind == "same" else False
    if not said.against_rival or not said.side or said.effect.negated:
        return None
    lead = 1 if said.word == "safer" else said.change if claim.kind in ("up", "down") else said.gain
    wanted = -1 if claim.kind in ("down", "bad") else 1
    return lead * said.side == wanted if lead else None
