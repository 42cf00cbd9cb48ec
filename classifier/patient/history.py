"""The conditions that the patient has and the drugs that the patient takes: not those feared, wished for or stopped."""

from collections.abc import Iterator

from classifier.frame.lists import in_lists
from classifier.passage import Passage, Phrase, Role
from classifier.patient.others import is_anothers
from classifier.question import Term
from classifier.words import cue, cue_after, cue_before
from medtext.concept import Kind, Span


def is_so(text: str, said: Span) -> bool:
    """Whether a state is the patient's, and real. One that the question itself supposes is as good as real."""
    is_supposed = cue_before("supposing", text, said.start) and not cue_after("rest_of_a_question", text, said.end, 200)
    is_unreal = is_supposed or cue_before("feared", text, said.start) or cue_after("got_over", text, said.end)
    return not (is_unreal or is_anothers(text, said.start))


def conditions_had(passage: Passage) -> Iterator[Term]:
    text = passage.text
    for listed in in_lists(text, passage.usable(Role.CONDITION)):
        if not cue_before("feared", text, listed[0].start) and not cue_before("wondered", text, listed[0].start):
            yield from (one.term for one in listed if is_so(text, one) and not cue_after("is_over", text, one.end))


def drugs_taken(passage: Passage) -> Iterator[Term]:
    """A drug is named for many reasons, so it is taken only if the text says so."""
    drugs = [phrase for phrase in passage.phrases if phrase.term.kind is Kind.DRUG]
    for listed in in_lists(passage.text, drugs):
        if are_taken(passage.text, listed):
            yield from (one.term for one in listed if one.is_usable and not one.background)


def are_taken(text: str, listed: list[Phrase]) -> bool:
    start, end = listed[0].start, listed[-1].end
    if is_anothers(text, start) or cue_after("no_longer", text, end):
        return False
    if cue_before("to_be_stopped", text, start):
        return True
    taking = cue_before("takes_it", text, start)
    clause = cue_before("rest_of_clause", text, taking.start() if taking else start)
    if clause and cue("not_yet_or_not_now").search(clause[0]):
        return False
    is_asked = cue_after("rest_of_a_question", text, end, 200) and clause and cue("asking").search(clause[0])
    if is_asked:  # "Should she take aspirin?", but "Is it safe in a man on warfarin?"
        return bool(cue_before("somebody_on", text, start))
    return bool(taking or cue_after("as_prescribed", text, listed[0].end))
