"""Neighbouring tokens that the tagger puts in one slot, and so name one thing."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from classifier.frame.phrases import is_long_standing
from classifier.frame.tagger import Tag, Tagging
from classifier.frame.terms import Named, gives_its_kind, is_a_drug, name_of, opens_with_its_use, starts_another
from classifier.frame.tokens import Place, Token
from classifier.linear_head import Floats
from classifier.passage import Role
from classifier.privacy.lexicon import is_listed_name
from classifier.privacy.names import may_be_somebody
from classifier.question import Term
from classifier.words import cue, cue_before
from medtext.concept import Span
from medtext.words import is_everyday_word

Flags = NDArray[np.bool_]
SLOT_TAGS = {
    "problem": [Tag.PROBLEM, Tag.EITHER_PROBLEM],
    "intervention": [Tag.INTERVENTION, Tag.TOGETHER],
    "comparison": [Tag.COMPARISON],
    "outcome": [Tag.OUTCOME],
    "population": [Tag.POPULATION],
}
# Chances that a token is in any slot: what is enough, what will do for want of better, and what counts at all.
ENOUGH, LEAST, SUSPECTED = 0.35, 0.15, 0.05
PLAINLY = 0.6  # and what words need that are filler elsewhere
EVEN = JOINED = 0.5
APART = 0.6
PROBLEMS, AGENTS = range(2)  # places in `SLOT_TAGS`


class Stretch(Span, frozen=True):
    slot: str
    role: Role | None  # of its last word
    named: Named
    chance: float
    is_joint: bool  # an alternative problem, or an intervention that is given with another
    is_own: bool
    cause: Span | None = None  # the drug that an earlier question blamed for it


def find_stretches(text: str, tokens: Sequence[Token], tagging: Tagging) -> list[Stretch]:
    by_slot = np.column_stack([tagging.chances[:, tags].sum(axis=1) for tags in SLOT_TAGS.values()])
    chances = by_slot.sum(axis=1) * [_may_fill_a_slot(text, token) for token in tokens]
    chances[(chances < EVEN) & np.array(_seldom_meant(tokens), bool)] = 0
    is_in = _taken(text, tokens, chances)
    # The tagger may be sure that there is a problem, and unsure which. Then each of them will do.
    suspects = _with_role(tokens, Role.CONDITION) & (by_slot[:, PROBLEMS] >= SUSPECTED) & (chances > 0)
    is_referred_to = any(tokens[at].is_own and tokens[at].place is not Place.WITHIN for at in np.flatnonzero(suspects))
    is_likely = is_referred_to or bool(by_slot[suspects, PROBLEMS].sum() >= ENOUGH)
    is_unsure = is_likely and PROBLEMS not in by_slot[is_in].argmax(axis=1)
    is_in |= suspects & is_unsure
    stretches = []
    for run in _runs(tokens, np.flatnonzero(is_in).tolist(), tagging.joins, by_slot):
        slot, tags = list(SLOT_TAGS.items())[by_slot[run].sum(axis=0).argmax()]
        words, chance = [tokens[at] for at in run], float(chances[run].max())
        if chance < PLAINLY and not any(word.unit for word in words):
            continue
        is_joint = bool(tagging.chances[run, tags[-1]].sum() > tagging.chances[run, tags[0]].sum())
        is_joint |= is_unsure and slot == "problem"
        is_two = slot == "intervention" and PROBLEMS not in by_slot[is_in].argmax(axis=1) and opens_with_its_use(words)
        for own_slot, own in (("problem", words[:1]), (slot, words[1:])) if is_two else ((slot, words),):
            role, named = own[-1].unit.role if own[-1].unit else None, name_of(own, own_slot)
            stretches.append(Stretch(own[0].start, own[-1].end, own_slot, role, named, chance, is_joint, own[0].is_own))
    return stretches


def narrowed(stretch: Stretch, detail: Term, text: str) -> Stretch:
    """With one more detail in its term, which is then worded as `text`."""
    term = stretch.named.term
    term = term and replace(term, text=text, narrowed_by=(detail, *term.narrowed_by))
    return replace(stretch, named=replace(stretch.named, term=term))


def _seldom_meant(tokens: Sequence[Token]) -> list[bool]:
    """The name in "for Priya", an old condition of the case, and a plain word after a concept: "stones pass"."""

    def is_one(before: Token | None, token: Token) -> bool:
        if token.unit is None or token.unit.role is Role.UNKNOWN:
            return token.unit is not None and token.text.istitle() and before is not None and before.text == "for"
        if token.unit.term.concept_id:
            return not token.is_own and is_long_standing(token.unit)
        return bool(before and before.unit and before.unit.term.concept_id) and is_everyday_word(token.text)

    return [is_one(tokens[at - 1] if at else None, token) for at, token in enumerate(tokens)]


def _taken(text: str, tokens: Sequence[Token], chances: Floats) -> Flags:
    """Less will do for a word whose loss would change the question: an unknown one, "mortality", "bullous"."""
    is_in: Flags = chances >= np.clip(chances.max(initial=0), LEAST, ENOUGH)
    if not is_in.any():
        is_in = (_with_role(tokens, Role.CONDITION) | _with_role(tokens, Role.AGENT)) & (chances >= SUSPECTED)
    are_names = np.array([token.text.istitle() or is_listed_name(token.text) for token in tokens], bool)
    is_in |= _with_role(tokens, Role.UNKNOWN) & ~are_names & (chances >= LEAST)
    are_measures = [token.is_own and is_a_measure(text, token) for token in tokens]
    is_in |= np.array(are_measures, bool) & (chances > 0)
    is_in[1:] |= is_in[:-1] & np.array(list(map(_turns_it_round, tokens[1:])), bool)
    for at in range(len(tokens) - 1, 0, -1):
        is_likely = chances[at - 1] > (0 if tokens[at - 1].has_hyphen else LEAST)
        is_in[at - 1] |= is_in[at] and is_likely and _leads_into(tokens[at - 1], tokens[at])
    return is_in


def is_a_measure(text: str, words: Span) -> bool:
    """ "Mortality", or the "retear" of "retear rate"."""
    return bool(cue("measured_outcome").fullmatch(words.of(text)) or cue("counted_event").match(text, words.start))


def _with_role(tokens: Sequence[Token], role: Role) -> Flags:
    return np.array([bool(token.unit and token.unit.role is role) for token in tokens], bool)


def _runs(tokens: Sequence[Token], places: list[int], joins: Floats, by_slot: Floats) -> list[list[int]]:
    runs: list[list[int]] = []
    for at in places:
        pair = slice(at - 1, at + 1)
        follows = runs and runs[-1][-1] == at - 1 and _are_one_thing(tokens[pair], by_slot[pair], joins[at] >= JOINED)
        if follows and not starts_another(tokens[runs[-1][0] : at], tokens[at]):
            runs[-1].append(at)
        else:
            runs.append([at])
    return runs


def _are_one_thing(pair: Sequence[Token], by_slot: Floats, are_joined: bool) -> bool:
    """Not two words that are each sure of another slot: "whiplash collar"."""
    if _turns_it_round(pair[1]) or (cue("induced").fullmatch(pair[0].text) and by_slot[1].argmax() == PROBLEMS):
        return True
    slots = set(by_slot.argmax(axis=1))
    if len(slots) > 1 and by_slot.max(axis=1).min() >= APART:
        return False
    is_one_agent = slots == {AGENTS} and not all(map(is_a_drug, pair))  # "Acular eye drops"
    return are_joined or is_one_agent or (slots == {PROBLEMS} and gives_its_kind(*pair)) or _leads_into(*pair)


def _turns_it_round(word: Token) -> bool:
    """Steroids are not what is given in "steroid sparing agents" or "steroid induced acne"."""
    return bool(cue("turns_it_round").fullmatch(word.text))


def _leads_into(word: Token, following: Token) -> bool:
    """As in "bullous myringitis" and "port-site metastases"."""
    is_technical = word.unit and word.unit.role is Role.TOPIC and not word.unit.term.concept_id
    describes = word.has_hyphen or cue("describing").fullmatch(word.text)
    return bool(is_technical and describes and word.end + 1 == following.start)


def _may_fill_a_slot(text: str, token: Token) -> bool:
    """Whatever its tags, nothing does that is private, denied or excluded, nor a stray word that may be a name."""
    phrase = token.phrase
    if token.is_private or phrase is None:
        return not token.is_private
    # The drug that a patient "is not taking" as prescribed is denied, yet asked about. So is that of "why not use".
    is_neglected = phrase.negated and not phrase.excluded and cue_before("neglected_before", text, phrase.start)
    may_be_a_name = not token.is_own and phrase.role is Role.TOPIC and may_be_somebody(text, phrase)
    return (phrase.is_usable or bool(is_neglected)) and not may_be_a_name
