"""Drugs that are told of beside an open question: "Sumatriptan and she don't get along. What treats migraine?".

No list of phrases holds every way to say that a drug did harm or no good, so a model judges what the phrases left.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from classifier.frame.lists import identity, in_lists
from classifier.passage import Phrase, Role
from classifier.patient.history import are_taken
from classifier.patient.others import is_anothers
from classifier.patient.remarks import speaks_against
from classifier.question import ExclusionReason
from classifier.words import cue, cue_after, cue_before
from medtext.concept import Kind, Span
from medtext.encoder import Encoder

REACH = 70  # characters on each side of the drugs
MOST_REMARKS = 12  # each one runs the encoder


def find_mentions(
    text: str, phrases: Sequence[Phrase], excluded: Mapping[Phrase, ExclusionReason], encoder: Encoder
) -> dict[Phrase, ExclusionReason]:
    """Besides those `excluded` already."""
    drugs = [one for one in phrases if one.term.kind is Kind.DRUG and one.is_usable and one not in excluded]
    asked = _open_question(text) if drugs else None
    if asked is None:
        return {}
    asked_about = {identity(one.term) for one in drugs if asked.overlaps(one)}
    told = [one for one in drugs if identity(one.term) not in asked_about and not is_anothers(text, one.start)]
    lists, conditions = in_lists(text, told), [one for one in phrases if one.role is Role.CONDITION and one.is_usable]
    unclear = [listed for listed in lists if not (_is_explained(text, listed[0], excluded) or _is_fine(text, listed))]
    found = dict.fromkeys(_spoken_against(text, asked, unclear, conditions, encoder), ExclusionReason.MENTIONED)
    if cue("wants_more").search(asked.of(text)) and ExclusionReason.FAILED not in excluded.values():
        found |= dict.fromkeys(_not_enough(text, asked, lists, conditions), ExclusionReason.FAILED)
    return found


def _open_question(text: str) -> Span | None:
    """The clause that asks what to give, if it is the only question and is not about a drug that is told of."""
    found = cue("open_question").search(text)
    if not found or len(re.findall(r"\?+", text)) > 1 or "?" in text[: found.start()]:
        return None
    is_of_the_drug = cue("of_the_drug_told").search(found[0]) or cue("drug_is_the_case").search(text)
    return None if is_of_the_drug else Span(*found.span())


def _is_explained(text: str, drug: Phrase, excluded: Collection[Phrase]) -> bool:
    """Its clause is understood: "needed adrenaline after penicillin"."""
    gaps = (text[min(drug.end, one.end) : max(drug.start, one.start)] for one in excluded)
    return any(cue("rest_of_clause").fullmatch(gap) for gap in gaps)


def _is_fine(text: str, listed: list[Phrase]) -> bool:
    """Said in so many words. The model is deaf to a denial: "not allergic to A"."""
    start, end = listed[0].start, listed[-1].end
    if cue_after("has_besides", text, end) and are_taken(text, listed):
        return True
    is_said_before = any(cue_before(name, text, start) for name in ("fine_before", "to_be_stopped"))
    return is_said_before or any(cue_after(name, text, end) for name in ("fine_after", "worked_after"))


def _spoken_against(
    text: str, asked: Span, lists: Sequence[list[Phrase]], conditions: Sequence[Phrase], encoder: Encoder
) -> Iterator[Phrase]:
    wants_another = cue("wants_another").search(asked.of(text))
    for listed in lists[:MOST_REMARKS]:
        remark = _remark(text, listed, asked)
        harms = {identity(one.term) for one in conditions if remark.overlaps(one)}
        is_its_harm_asked_of = harms and not wants_another and all(identity(one.term) in harms for one in conditions)
        if is_its_harm_asked_of or cue("asks_yes_or_no").match(remark.of(text)):
            continue
        if speaks_against(text[remark.start : listed[0].start].lstrip(), text[listed[-1].end : remark.end], encoder):
            yield from listed


def _remark(text: str, listed: list[Phrase], asked: Span) -> Span:
    before = cue_before("start_of_remark", text, listed[0].start, REACH)
    after = cue_after("rest_of_remark", text, listed[-1].end, REACH)
    start, end = before.start() if before else listed[0].start, after.end() if after else listed[-1].end
    return Span(start, min(end, asked.start)) if listed[0].start < asked.start else Span(max(start, asked.end), end)


def _not_enough(text: str, asked: Span, lists: Sequence[list[Phrase]], conditions: Sequence[Phrase]) -> list[Phrase]:
    """What is taken for the condition that was told of last: "Diabetes on metformin. What should I add?"."""
    taken = [listed for listed in lists if listed[-1].end <= asked.start and are_taken(text, listed)]
    if not conditions:
        return taken[-1] if taken else []
    told = next(one for one in conditions if identity(one.term) == identity(conditions[-1].term))
    for listed in taken:
        if told.end <= listed[0].start or cue("taken_for").fullmatch(text, listed[-1].end, told.start):
            return listed
    return []
