"""What sentences surely say to a claim, by rules alone. Any doubt leaves it unsaid."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from evidence.read import effects, finding
from evidence.read.arms import Against
from evidence.read.claim import CUES, Claim
from evidence.read.cues import plain
from evidence.read.lines import MAX_STATEMENT, Line, line_of
from evidence.read.stated_effects import StatedEffect, Wording, stated_effects
from evidence.read.votes import MAYBE, NO, YES, finds_no_difference, vote

MAX_SENTENCES = 6
_BRACKETS = re.compile(r" ?[(\[][^()\[\]]*[)\]]")
_DENIED = 50  # characters after a denial

Vote = tuple[StatedEffect, str | None]


class Stance(NamedTuple):
    label: str  # yes, no or maybe
    sure: bool  # if not, a page says "unclear"
    is_null: bool = False  # it rests on finding no difference, which does not show that there is none


def bare_lines(sentences: Sequence[str]) -> list[Line]:
    """Without what stands in brackets, which parts a verb from its subject and its object."""
    bare = (_BRACKETS.sub("", _BRACKETS.sub("", sentence[:MAX_STATEMENT])) for sentence in sentences[:MAX_SENTENCES])
    return [line_of(CUES["small_but"].sub("", sentence)) for sentence in bare if sentence.strip()]


def votes(claim: Claim, lines: Sequence[Line], wording: Wording) -> list[Vote]:
    """A call for more research says nothing either way, and nor does what follows "it is unclear whether"."""
    cast = []
    for line in lines:
        if not finding.CUES.has("future", line.plain):
            made = stated_effects(claim, line, wording)
            doubted = {said.effect.clause for said in made if said.effect.kind == "unsure"}
            cast += [(s, vote(claim, s)) for s in made if s.effect.kind == "unsure" or s.effect.clause not in doubted]
    return cast


def verdict(claim: Claim, sentences: Sequence[str], cast: Sequence[Vote]) -> Stance | None:
    """Every statement that bears on the claim must agree, and one must be plainly made of its subject."""
    cast = [(said, label) for said, label in cast if said.is_asserted or _dampens(said)]
    labels = {label for _, label in cast if label}
    if labels == {MAYBE}:
        return Stance(MAYBE, True)
    voting, silent = [said for said, label in cast if label], [said for said, label in cast if not label]
    direct = _direct(claim, voting)
    if not claim.is_plain or len(labels) != 1 or not direct or any(said.effect.in_doubt for said in voting):
        return None
    found = Stance(labels.pop(), True, claim.kind != "same" and all(map(finds_no_difference, direct)))
    text = plain(" ".join(sentence[:MAX_STATEMENT] for sentence in sentences[:MAX_SENTENCES]))
    is_in_doubt = (
        _is_contradicted(claim, found, text, silent)
        or _is_taken_back(text, direct)
        or _is_only_conceded(text, direct)
        or _is_of_another_comparison(claim, text, direct, silent)
        or (found.label == NO and not found.is_null and _is_only_less_harm(claim, text, direct, silent))
    )
    return None if is_in_doubt else found


def _dampens(said: StatedEffect) -> bool:
    """Even in passing. "Without affecting sleep" does not."""
    return said.effect.kind in ("same", "unsure") or (said.effect.negated and not said.word.endswith("ing"))


def _direct(claim: Claim, voting: Sequence[StatedEffect]) -> list[StatedEffect]:
    direct = [said for said in voting if said.is_asserted and (said.side > 0 or (said.side and claim.rival))]
    if claim.kind != "good" or not claim.outcome:
        return direct
    # "Does it help asthma?" is answered by "it is effective", but "does it improve sleep?" only by sleep.
    is_implied = bool(claim.rival) or (claim.worth < 0 and not any(map(_is_beside_it, voting)))
    return [said for said in direct if said.on_outcome or is_implied]


def _is_beside_it(said: StatedEffect) -> bool:
    """Of another ailment. To beat placebo on headache is to help migraine, though."""
    return said.on_another and said.against is not Against.CONTROL


def _is_contradicted(claim: Claim, found: Stance, text: str, silent: Sequence[StatedEffect]) -> bool:
    """By what does not answer the question itself, but shows that the answer is not so simple."""
    if CUES.has("divided", text) and (found.label == YES or "should not" not in text):
        return True
    if claim.kind in ("safe", "bad"):
        return (found.label == YES) == (claim.kind == "safe") and CUES.has("avoid", text)
    # "Did not reduce mortality, but reduced admissions" answers a question on mortality, though not one on helping.
    is_specific = found.is_null and claim.kind in ("up", "down")
    others = [s for s in silent if s.side >= 0 and not s.on_danger and (s.on_outcome or not is_specific)]
    if found.label == YES:
        return any(said.gain >= 0 if said.effect.negated else said.gain < 0 for said in others)
    is_hopeful = any(not s.effect.negated and (s.gain > 0 or (s.effect.kind == "down" and s.side)) for s in others)
    return is_hopeful and (claim.kind != "up" or claim.worth >= 0)


def _is_taken_back(text: str, direct: Sequence[StatedEffect]) -> bool:
    """A P value of 0.05 or more, or a denial that is not one of harm, may undo what the sentence seemed to claim."""
    if any(said.effect.negated or said.effect.is_null for said in direct):
        return False
    denied = (text[denial.start() : denial.end() + _DENIED] for denial in _denials(text))
    is_denied = any(not words.startswith("without") and not CUES.has("danger", words) for words in denied)
    return is_denied or any(not below for _, below in effects.p_values(text))


def _is_only_conceded(text: str, direct: Sequence[StatedEffect]) -> bool:
    """In "although it helped a little, patients preferred the other", what is conceded is not what was found."""
    conceded = CUES.exactly("conceded").match(_BRACKETS.sub("", text))
    return conceded is not None and all(said.effect.start < conceded.end() for said in direct)


def _denials(text: str) -> list[re.Match[str]]:
    """But those that only say who the patients were: "people who do not have diabetes"."""
    return [
        one for one in effects.CUES["negator"].finditer(text) if not CUES.exactly("lacked").match(text, one.start())
    ]


def _is_of_another_comparison(
    claim: Claim, text: str, direct: Sequence[StatedEffect], silent: Sequence[StatedEffect]
) -> bool:
    """With no "than", a change in each group is one from baseline, and "slightly better" only qualifies a tie."""
    ties = [said for said in silent if said.effect.is_null and said.is_head_to_head and not said.on_danger]
    if claim.rival and claim.kind not in ("safe", "same") and any(tie.against is Against.RIVAL for tie in ties):
        return True
    if any(said.against is not Against.NOTHING for said in direct):
        return False
    return CUES.has("each_group", text) or (bool(ties) and all(CUES.has("comparative", s.word) for s in direct))


def _is_only_less_harm(claim: Claim, text: str, direct: Sequence[StatedEffect], silent: Sequence[StatedEffect]) -> bool:
    """Less dry mouth with the patch is most likely less than with the tablet, not less than without."""
    unanchored = [said for said in direct if said.against is Against.NOTHING and said.effect.kind != "safe"]
    if claim.kind not in ("up", "bad") or claim.rival or not unanchored:
        return False
    is_relative = any(CUES.has("comparative", said.word) for said in unanchored) and "associated with" not in text
    is_relative = is_relative or any(said.is_head_to_head for said in silent)
    return is_relative or not CUES.has("chance", text)
