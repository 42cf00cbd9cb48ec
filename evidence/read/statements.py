"""What each statement of effect in a conclusion is about, in a claim's terms."""

from collections.abc import Sequence
from typing import NamedTuple

from evidence.read import effects
from evidence.read.claim import CUES, Claim, Name
from evidence.read.effects import SIZED, Effect, places
from evidence.read.lines import Line

_NEARBY, _AFTER_THAN, _LEAD_IN = 80, 45, 32


class Statement(NamedTuple):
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
        return {"up": 1, "down": -1, "good": self.worth, "bad": -self.worth}.get(self.effect.kind, 0)

    @property
    def gain(self) -> int:
        """1 if patients were better off, -1 if worse."""
        return {"good": 1, "bad": -1, "useless": -1}.get(self.effect.kind, self.change * self.worth)


def statements(claim: Claim, line: Line) -> list[Statement]:
    text, found, made = line.plain, effects.effects(line.plain), []
    ours, theirs, outcomes = (_named_at(line, names) for names in (claim.subject, claim.rival, claim.outcome))
    for at, effect in enumerate(found):
        following = [other for other in found[at + 1 : at + 2] if other.kind in SIZED]
        if effect.kind == "link" and following and following[0].start - effect.end < _LEAD_IN:
            continue  # "associated with a reduction" is a reduction
        boundary = effects.CUES["boundary"].search(text, effect.end)
        end = boundary.start() if boundary else len(text)
        left, right = _object(text, found, at, end)
        about = text[left:right]
        on_outcome = any(left <= place < right for place in outcomes)
        # "Survival in patients with pain" is about survival.
        setting = CUES["setting"].search(about, len(" with ")) if left == effect.end else None
        head = about[: setting.start()] if setting else about
        is_boon, is_burden = (
            effects.CUES.has("boon", head),
            effects.CUES.has("burden", head) or CUES.has("danger", head),
        )
        on_danger = CUES.has("danger", head) or (
            claim.kind in ("safe", "bad") and left == effect.end and CUES.has("serious", head)
        )
        worth = is_boon - is_burden
        if not (is_boon or is_burden) and any(left <= place < left + len(head) for place in outcomes):
            worth = claim.worth
        side, against_rival = _side(claim, text, effect, end, ours, theirs)
        made.append(
            Statement(effect, text[effect.start : effect.end], on_outcome, on_danger, worth, side, against_rival)
        )
    return made


def _named_at(line: Line, names: Sequence[Name]) -> list[int]:
    """Where the sentence names a thing: by all the words of a short name, or most of a long one."""
    found = []
    for name in names:
        held = [at for word in sorted(name) if (at := places(line, {word}))]
        if len(held) > len(name) / 2:
            found += [place for at in held for place in at]
    return sorted(set(found))


def _object(text: str, found: Sequence[Effect], at: int, end: int) -> tuple[int, int]:
    """What an effect is on runs to the next word of change; in "pain was lower", it comes before."""
    effect = found[at]
    later = [other.start for other in found[at + 1 :] if other.kind in SIZED and other.start < end]
    right = min([end, effect.end + _NEARBY, *(later if effect.kind in (*SIZED, "link") else ())])
    if effect.kind == "link":
        return effect.end if later else effect.clause, right
    if effect.kind == "same" or CUES.exactly("no_object").match(text, effect.end):
        return max([effect.clause, *(other.end for other in found[:at] if other.kind in SIZED)]), right
    return effect.end, right


def _side(claim: Claim, text: str, effect: Effect, end: int, ours: list[int], theirs: list[int]) -> tuple[int, bool]:
    than = next((word for word in effects.CUES["than"].finditer(text, effect.clause, end) if word[0] != "over"), None)
    if than:
        rest = text[than.end() : min(end, than.end() + _AFTER_THAN)].partition(",")[0]
        after = range(than.end(), than.end() + len(rest))
        is_active = not effects.CUES.has("control", rest) and not CUES.exactly("untreated").match(rest)
        if claim.rival:
            is_active = bool(theirs) and any(place in after for place in (*ours, *theirs))
        if ours and all(place in after for place in ours):
            return -1, is_active
        ours = [place for place in ours if place not in after and not effect.start < than.start() < place]
    else:
        is_active = (
            not claim.rival and CUES.has("versus", text[effect.clause : end]) and not effects.CUES.has("control", text)
        )
    if (
        not claim.rival
        and not than
        and CUES.has("comparative", text[effect.start : effect.end])
        and (effect.negated or effect.kind == "same")
    ):
        # "No better" and "similar" tell against a treatment only beside a placebo.
        is_active = is_active or (claim.kind == "good" and not effects.CUES.has("control", text))
    leads = any(effect.clause <= place < effect.start for place in ours)
    follows = any(
        place < end and CUES.exactly("agent").fullmatch(text, effect.end, place) for place in ours if place > effect.end
    )
    # "A relieved pain but did not shorten illness": the second clause has no subject of its own.
    goes_on = any(place < effect.clause for place in ours) and CUES.exactly("goes_on").fullmatch(
        text, effect.clause, effect.start
    )
    return int(bool(leads or follows or goes_on)), is_active
