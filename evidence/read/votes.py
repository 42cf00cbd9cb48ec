"""What each statement of a conclusion says to a claim: yes, no, maybe, or nothing."""

from collections.abc import Iterator
from typing import NamedTuple

from evidence.read import effects
from evidence.read.claim import CUES, Claim
from evidence.read.effects import Effect, places
from evidence.read.lines import Line

YES, NO, MAYBE = "yes", "no", "maybe"
_NEARBY = 70


class Vote(NamedTuple):
    label: str
    is_direct: bool  # its clause is about the claim's subject


class Statement(NamedTuple):
    """An effect, with what the words around it are about."""

    effect: Effect
    word: str
    on_outcome: bool
    on_danger: bool
    worth: int  # of what rose or fell: 1 for a boon, -1 for a burden, 0 if unknown
    side: int  # 1 if said of the subject, -1 if of what it is compared with, 0 if unknown
    against_rival: bool  # compares the subject with another treatment

    @property
    def change(self) -> int:
        """1 if what is measured rose, -1 if it fell."""
        kind = self.effect.kind
        return {"up": 1, "down": -1, "good": self.worth, "bad": -self.worth}.get(kind, 0)

    @property
    def gain(self) -> int:
        """1 if patients were better off, -1 if worse."""
        return {"good": 1, "bad": -1, "useless": -1}.get(self.effect.kind, self.change * self.worth)


def votes(claim: Claim, line: Line) -> Iterator[Vote]:
    found = effects.effects(line.plain)
    doubted = {effect.clause for effect in found if effect.kind == "unsure"}
    for at, effect in enumerate(found):
        said = _statement(claim, line, found, at)
        if effect.kind == "unsure":
            yield Vote(MAYBE, said.side > 0)
        elif effect.clause not in doubted and (agrees := _agrees(claim, said)) is not None:
            yield Vote(YES if agrees else NO, said.side > 0 or (said.side < 0 and bool(claim.rival)))
    if claim.kind == "safe" and CUES.has("avoid", line.plain):
        yield Vote(NO, False)


def _agrees(claim: Claim, said: Statement) -> bool | None:
    effect = said.effect
    if claim.kind == "safe" and not claim.rival:
        return _is_safe(said)
    if claim.rival:
        return _beats_rival(claim, said)
    if said.side < 0 or said.against_rival:
        return None
    if claim.kind == "bad" and not said.on_outcome:
        return None if claim.outcome or (safe := _is_safe(said)) is None else not safe
    if claim.kind == "good":
        if said.on_danger and not said.on_outcome:
            return None
        if effect.is_null:
            return False if said.gain >= 0 else None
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


def _statement(claim: Claim, line: Line, found: list[Effect], at: int) -> Statement:
    text, effect = line.plain, found[at]
    boundary = effects.CUES["boundary"].search(text, effect.end)
    end = boundary.start() if boundary else len(text)
    # Its object runs to the next verb of change; in "pain was lower", it comes before.
    later = [other.start for other in found[at + 1 :] if other.kind in effects.SIZED and other.start < end]
    stop = min([end, *later[:1]]) if effect.kind in (*effects.SIZED, "link") else end
    left, right = effect.end, min(stop, effect.end + _NEARBY)
    if effect.kind == "same" or (effect.kind != "link" and CUES.exactly("no_object").match(text, effect.end)):
        left = max([effect.clause, *(other.end for other in found[:at] if other.kind in effects.SIZED)])
    elif effect.kind == "link" and not later:
        left = effect.clause
    about = text[left:right]
    on_outcome = any(left <= place < right for place in places(line, claim.outcome))
    on_danger = CUES.has("danger", about) or (claim.kind in ("safe", "bad") and CUES.has("serious", about))
    head = CUES["setting"].split(about[3:], maxsplit=1)[0] if left == effect.end else about
    is_boon, is_burden = (effects.CUES.has(key, about[: len(head) + 3]) for key in ("boon", "burden"))
    worth = 1 if is_boon and not is_burden else -1 if (is_burden or on_danger) and not is_boon else 0
    if not (is_boon or is_burden) and on_outcome:
        worth = 1 if claim.outcome_is_boon else -1
    side, against_rival = _side(claim, line, effect, end)
    return Statement(effect, text[effect.start : effect.end], on_outcome, on_danger, worth, side, against_rival)


def _side(claim: Claim, line: Line, effect: Effect, end: int) -> tuple[int, bool]:
    text = line.plain
    ours, theirs = places(line, claim.subject), places(line, claim.rival)
    than = next((word for word in effects.CUES["than"].finditer(text, effect.clause, end) if word[0] != "over"), None)
    if than:
        rest = text[than.end() : min(end, than.end() + 45)].partition(",")[0]
        after = range(than.end(), than.end() + len(rest))
        is_active = not effects.CUES.has("control", rest) and not rest.strip().startswith(
            ("no ", "non", "those", "baseline")
        )
        if claim.rival:
            is_active = any(place in after for place in theirs) or (
                bool(theirs) and any(place in after for place in ours)
            )
        if ours and all(place in after for place in ours):
            return -1, is_active
        ours = [place for place in ours if place not in after]
    else:
        is_active = (
            claim.kind == "good"
            and CUES.has("versus", text[effect.clause : end])
            and not effects.CUES.has("control", text)
        )
    in_clause = any(effect.clause <= place < end for place in ours)
    # "A relieved pain but did not shorten illness": the second clause has no subject of its own.
    goes_on = any(place < effect.clause for place in ours) and bool(
        CUES.exactly("goes_on").fullmatch(text, effect.clause, effect.start)
    )
    return int(in_clause or goes_on), is_active
