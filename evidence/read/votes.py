"""What a statement in a conclusion says to a claim: yes, no, maybe, or nothing."""

from evidence.read.arms import Against
from evidence.read.claim import CUES, Claim
from evidence.read.stated_effects import StatedEffect

YES, NO, MAYBE = "yes", "no", "maybe"


def vote(claim: Claim, said: StatedEffect) -> str | None:
    if said.effect.kind == "unsure":
        return MAYBE
    agrees = _agrees(claim, said) if claim.kind else None
    return None if agrees is None else YES if agrees else NO


def finds_no_difference(said: StatedEffect) -> bool:
    """ "Did not reduce" is a null result; "is not effective" is the authors' judgement."""
    return said.effect.is_null and not CUES["judgement"].fullmatch(said.word)


def _agrees(claim: Claim, said: StatedEffect) -> bool | None:
    effect = said.effect
    if claim.rival:
        return _beats_rival(claim, said)
    if claim.kind == "safe":
        return _is_safe(said)
    if said.side < 0 or said.is_head_to_head:
        # To beat another treatment is to help; to match one, or lose to it, says nothing.
        wins = said.gain > 0 and said.side > 0 and not effect.negated and not said.on_danger
        is_asked = claim.kind == "good" or (claim.kind == "down" and said.on_outcome and said.change < 0)
        return (wins and is_asked) or None
    if claim.kind in ("bad", "up") and claim.outcome and CUES["judgement"].fullmatch(said.word):
        return None  # that it works says nothing of what it causes
    if claim.kind == "bad" and not said.on_outcome:
        return None if claim.outcome or (safe := _is_safe(said)) is None else not safe
    if claim.kind == "good":
        return _helps(claim, said)
    return _changes(claim, said)


def _helps(claim: Claim, said: StatedEffect) -> bool | None:
    effect = said.effect
    if said.on_danger and not said.on_outcome:
        return None
    is_aside = said.gain <= 0 or (effect.negated and bool(claim.outcome))
    if effect.kind in ("up", "down") and not said.on_outcome and is_aside:
        return None  # some side matter, such as cost or weight
    if effect.is_null:
        is_of_the_effect = effect.kind != "link" or said.on_outcome or said.against is Against.CONTROL
        is_of_the_effect = is_of_the_effect and (effect.kind != "same" or said.against is Against.CONTROL)
        return False if said.gain >= 0 and is_of_the_effect else None
    return None if effect.negated or not said.gain else said.gain > 0


def _changes(claim: Claim, said: StatedEffect) -> bool | None:
    effect = said.effect
    if not said.on_outcome:
        return False if effect.kind == "useless" and not effect.negated and claim.kind == "down" else None
    if claim.kind == "same":
        return effect.is_null if effect.is_null or said.change else None
    wanted = {"up": 1, "down": -1, "bad": -said.worth}.get(claim.kind, 0)
    if effect.is_null:
        # "It did not increase pain" leaves open whether it reduced it.
        return False if said.change * wanted >= 0 else None
    if effect.kind == "useless" or effect.negated:
        return None if effect.negated or claim.kind in ("up", "bad") else False
    if claim.kind == "down" and said.worth <= 0 and said.word.startswith(("effective", "efficac", "more effective")):
        return True
    if claim.kind == "link":
        return True if said.change or effect.kind == "link" else None
    if effect.kind == "link":
        return True if claim.kind == "up" and said.word.startswith(("associat", "link")) else None
    return said.change == wanted if said.change and wanted else None


def _is_safe(said: StatedEffect) -> bool | None:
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
        return True if said.change >= 0 and not said.is_head_to_head else None
    is_more = effect.kind == "up" or said.word.startswith("associat")
    return False if is_more and not effect.negated else None


def _beats_rival(claim: Claim, said: StatedEffect) -> bool | None:
    about_safety = said.effect.kind == "safe" or (said.on_danger and not said.on_outcome)
    if about_safety != (claim.kind == "safe") or (claim.kind in ("up", "down") and not said.on_outcome):
        return None
    if said.against is not Against.RIVAL or not said.side:
        return None
    if said.effect.is_null:
        if claim.kind == "same":
            return said.gain * said.side <= 0 or None
        # "No worse than" leaves open whether it is better.
        return False if said.gain * said.side >= 0 else None
    if said.effect.negated or (claim.kind == "good" and said.effect.kind in ("up", "down") and said.gain < 0):
        return None
    lead = (
        1 if said.word in ("safer", "better tolerated") else said.change if claim.kind in ("up", "down") else said.gain
    )
    wanted = -1 if claim.kind in ("down", "bad") else 1
    return lead * said.side == wanted if lead else None
