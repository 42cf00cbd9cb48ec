"""A verdict on a drug in words that no set phrase foresees: "used clotrimazole for 2 weeks with no change".

The words of a verdict may stand anywhere in the clause, so only a short statement about one list of drugs counts.
"""

from collections.abc import Sequence

from classifier.frame.lists import in_lists
from classifier.passage import Phrase, Role
from classifier.question import ExclusionReason
from classifier.words import cue, cue_after, cue_before
from medtext.concept import Kind

REACH = 70  # characters on each side of the drugs
STATED = tuple(reason for reason in ExclusionReason if reason is not ExclusionReason.MENTIONED)


def find_verdicts(text: str, phrases: Sequence[Phrase]) -> dict[Phrase, ExclusionReason]:
    """Only where the text has something else to ask about."""
    drugs = [phrase for phrase in phrases if phrase.term.kind is Kind.DRUG]
    found: dict[Phrase, ExclusionReason] = {}
    if not any(phrase.role is Role.CONDITION for phrase in phrases) and not cue("wants_another").search(text):
        return found
    lists = in_lists(text, drugs)
    for at, listed in enumerate(lists):
        named_at = term_start(text, listed[0])
        before = cue_before("rest_of_clause", text, named_at, REACH)
        after = cue_after("clause_and_sequel", text, listed[-1].end, REACH)
        start, end = before.start() if before else named_at, after.end() if after else listed[-1].end
        neighbours = [*lists[max(at - 1, 0) : at], *lists[at + 1 : at + 2]]
        if after and not any(start <= drug.start < end for other in neighbours for drug in other):
            clause = f"{text[start:named_at]}MEDICINE{after[0]}"
            if reason := _verdict(clause):
                found |= dict.fromkeys(listed, reason)
    return found


def term_start(text: str, phrase: Phrase) -> int:
    """A phrase may open with a word of the verdict: "exhausted triptans"."""
    return max(phrase.start, text.find(phrase.term.text, phrase.start, phrase.end))


def _verdict(clause: str) -> ExclusionReason | None:
    if cue("no_verdict").search(clause):
        return None
    return next((reason for reason in STATED if cue(f"{reason}_verdict").search(clause)), None)
