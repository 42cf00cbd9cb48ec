"""What each statement of effect in a conclusion is about, in a claim's terms."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from evidence.read import effects
from evidence.read.arms import Against, Arms, is_occasion, is_the_only_treatment, sides
from evidence.read.claim import CUES, Claim, Name
from evidence.read.cues import plain
from evidence.read.effects import SIZED, Effect
from evidence.read.lines import Line
from evidence.read.places import Place, any_begins_in
from medtext.words import stem

_NEARBY, _LEAD_IN, _PREDICATE = 110, 32, 70


class Wording(NamedTuple):
    """A study's own words for what was asked ("atorvastatin" for statins), and for other things that it names."""

    subject: tuple[str, ...] = ()
    rival: tuple[str, ...] = ()
    outcome: tuple[str, ...] = ()
    treatments: tuple[str, ...] = ()
    ailments: tuple[str, ...] = ()
    is_tested: bool = False  # the study is of the subject


class StatedEffect(NamedTuple):
    effect: Effect
    word: str
    on_outcome: bool
    on_danger: bool
    on_another: bool  # on an ailment that was not asked about
    worth: int  # of what rose or fell: 1 for a boon, -1 for a burden, 0 if unknown
    side: int  # 1 if said of the subject, -1 if of what it is compared with, 0 if unknown
    against: Against
    is_asserted: bool  # not merely named or supposed

    @property
    def change(self) -> int:
        """1 if what is measured rose, -1 if it fell."""
        return {"up": 1, "down": -1, "good": self.worth, "bad": -self.worth}.get(self.effect.kind, 0)

    @property
    def gain(self) -> int:
        """1 if patients were better off, -1 if worse."""
        return {"good": 1, "bad": -1, "useless": -1}.get(self.effect.kind, self.change * self.worth)

    @property
    def is_head_to_head(self) -> bool:
        return self.against not in (Against.NOTHING, Against.CONTROL)


class _Places(NamedTuple):
    arms: Arms
    outcomes: Sequence[Place]
    ailments: Sequence[Place]


def stated_effects(claim: Claim, line: Line, wording: Wording) -> list[StatedEffect]:
    text, places = line.plain, _places(claim, line, wording)
    found = [effect for effect in effects.effects(text) if not _is_no_effect(text, effect)]
    made: list[StatedEffect] = []
    is_alone = wording.is_tested and is_the_only_treatment(text, places.arms)
    for at, effect in enumerate(found):
        following = [other for other in found[at + 1 : at + 2] if other.kind in SIZED]
        word = text[effect.start : effect.end]
        if (
            effect.kind == "link"
            and not word.startswith("differ")
            and following
            and following[0].start - effect.end < _LEAD_IN
        ):
            continue  # "associated with a reduction" is a reduction
        if made and made[-1].word.startswith("differ") and effect.start - made[-1].effect.end < _LEAD_IN:
            continue  # and "a difference in pain relief" is a difference
        end = _clause_end(text, effect)
        measured = _measured(claim, text, effect, _object(text, found, at, end), places)
        is_asserted = _is_asserted(text, effect, [said for said in made if said.effect.clause == effect.clause])
        side, against = sides(text, effect, end, places.arms)
        said = StatedEffect(effect, word, *measured, side, against, is_asserted)
        made.append(said._replace(side=1) if is_alone and _is_the_subjects(said, text, places) else said)
    return made


def _clause_end(text: str, effect: Effect) -> int:
    return min((start for start in effects.clause_starts(text) if start >= effect.end), default=len(text))


def _is_no_effect(text: str, effect: Effect) -> bool:
    """As in "death from cardiac causes" and "lifestyle changes"."""
    return CUES.exactly("no_effect").match(text, effect.start) is not None


def _is_the_subjects(said: StatedEffect, text: str, places: _Places) -> bool:
    """It is on the outcome, and is not credited to a trait of the patients or to a way of giving the treatment."""
    if said.side or said.is_head_to_head or CUES.has("other_agent", text[: said.effect.start]):
        return False
    if said.effect.kind == "link" or CUES.has("advice", said.word):  # "biopsy is recommended during therapy"
        return False
    if said.against is Against.CONTROL:
        return bool(places.arms.ours) or said.on_outcome
    return said.on_outcome and (bool(places.arms.ours) or (said.effect.kind in SIZED and not said.effect.negated))


def _places(claim: Claim, line: Line, wording: Wording) -> _Places:
    text = line.plain
    ours = _worded_at(text, wording.subject) or _named_at(line, claim.subject)
    theirs = _worded_at(text, wording.rival) or _named_at(line, claim.rival)
    outcomes = [*_worded_at(text, wording.outcome), *_named_at(line, claim.outcome)]
    if any(CUES["same_outcome"].fullmatch(word) for name in claim.outcome if len(name) == 1 for word in name):
        outcomes += [word.span() for word in CUES["same_outcome"].finditer(text)]
    asked = [*ours, *theirs, *outcomes]
    others = [at for at in _worded_at(text, wording.treatments) if not any(a < at[1] and at[0] < b for a, b in asked)]
    return _Places(Arms(ours, theirs, others), outcomes, _worded_at(text, wording.ailments))


def _measured(claim: Claim, text: str, effect: Effect, about: Place, places: _Places) -> tuple[bool, bool, bool, int]:
    """Whether the effect is on the outcome, on a harm, and on some other ailment; and the worth of what it is on."""
    left, right = about
    # "Survival in patients with pain" is about survival, but "effective in patients with pain" is about pain.
    setting = CUES["patients"].search(text, effect.end + len(" with "), right)
    head = text[left : setting.start() if setting else right]
    is_judged = effect.kind == "useless" or bool(CUES["judgement"].fullmatch(text, effect.start, effect.end))

    def held(named: Sequence[Place]) -> list[str]:
        inside = (at for at in named if left <= at[0] < (right if is_judged else left + len(head)))
        return [text[at[0] : at[1]] for at in inside if at[0] > effect.start or not is_occasion(text, at)]

    on_outcome, ailments = bool(held(places.outcomes)), held(places.ailments)
    on_another = not on_outcome and not all(map(CUES["any_complaint"].fullmatch, ailments))
    if is_judged:
        on_outcome = on_outcome or any_begins_in(places.outcomes, (effect.end, _clause_end(text, effect)))
        on_another = on_another and not on_outcome
        return on_outcome, False, on_another, -1 if ailments else claim.worth
    if effect.kind == "link" and not effect.negated and CUES.has("slight", head):
        return False, False, False, 0
    near = text[max(effect.start - 28, effect.clause) : effect.start]
    dangers = [word.span() for word in CUES["danger"].finditer(text)]
    on_danger = bool(held(dangers)) or (effect.kind != "link" and CUES.has("danger", near))
    is_loose = claim.kind != "up" and CUES["loose"].fullmatch(text, effect.start, effect.end)
    if claim.kind in ("safe", "bad") and (left == effect.end or text.startswith(" with", effect.end)):
        is_brought_on = any(at[0] > effect.end for at in places.ailments) and on_another and not is_loose
        on_danger = on_danger or CUES.has("serious", head) or (is_brought_on and not effects.CUES.has("boon", head))
    if on_outcome and claim.kind == "good" and text.startswith("enhanc", effect.start) and claim.worth >= 0:
        return True, on_danger, False, 1
    if is_loose and not on_danger:
        return on_outcome, False, on_another, max(_worth(head, False), 0)
    return on_outcome, on_danger, on_another, _worth(head, bool(ailments)) or (claim.worth if on_outcome else 0)


def _worth(measured: str, is_ailment: bool) -> int:
    """Of the first thing named: "quality of life and pain" could be either, but "pain relief" is a boon."""
    is_boon, is_burden = effects.CUES.has("boon", measured), effects.CUES.has("burden", measured)
    if is_boon:
        return int(not (is_burden or is_ailment) or CUES.has("eased", measured))
    return -int(is_burden or is_ailment or CUES.has("danger", measured))


def _is_asserted(text: str, effect: Effect, earlier: Sequence[StatedEffect]) -> bool:
    """`earlier` are the statements before it in its clause."""
    before = text[effect.clause : effect.start]
    is_supposed = CUES.has("supposes", before) and not (effect.negated and CUES.has("refuted", before))
    if is_supposed or any(said.effect.kind == "same" and said.is_asserted for said in earlier[-1:]):
        return False
    is_participle = CUES.has("article", before[-24:]) or CUES.exactly("by_another").match(text, effect.end)
    if CUES["verb"].fullmatch(text, effect.start, effect.end) and not is_participle:
        return True
    if text.startswith("associated", effect.start):
        return effects.CUES.has("copula", before[-_PREDICATE:])
    if CUES.has("predicates", before[-_PREDICATE:]) or CUES.exactly("seen").match(text, effect.end):
        return True
    ends = (said.effect.end for said in earlier if said.is_asserted)
    link = CUES.exactly("leads_on" if CUES["doing"].match(text, effect.start) else "goes_with")
    return any(link.fullmatch(text, end, effect.start) for end in ends)


def _worded_at(text: str, words: Sequence[str]) -> list[Place]:
    return sorted({at.span() for one in words for at in re.finditer(rf"(?<!\w){re.escape(plain(one))}(?!\w)", text)})


def _named_at(line: Line, names: Sequence[Name]) -> list[Place]:
    """Where the sentence names a thing: by all the words of a short name, or most of a long one."""
    stems = [stem(word) for word in line.words]
    held = {word for name in names if len(name.intersection(stems)) > len(name) / 2 for word in name}
    return [span for word, span in zip(stems, line.spans, strict=True) if word in held]


def _object(text: str, found: Sequence[Effect], at: int, end: int) -> tuple[int, int]:
    """What an effect is on runs to the next word of change; in "pain was lower", it comes before."""
    effect = found[at]
    later = [other.start for other in found[at + 1 :] if other.kind in SIZED and other.start < end]
    aside = CUES["aside"].search(text, effect.end, end)
    right = min(
        [aside.start() if aside else end, effect.end + _NEARBY, *(later if effect.kind in (*SIZED, "link") else ())]
    )
    if effect.kind == "link":
        is_transitive = CUES.exactly("takes_object").match(text, effect.start)
        return effect.end if later or is_transitive else effect.clause, right
    if effect.kind == "same" or CUES.exactly("no_object").match(text, effect.end):
        return max([effect.clause, *(other.end for other in found[:at] if other.kind in SIZED)]), right
    return effect.end, right
