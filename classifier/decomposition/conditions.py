"""The condition that a question refers to, among all that its text names."""

from collections.abc import Sequence
from itertools import dropwhile

from classifier.frame.phrases import is_broad, is_long_standing
from classifier.passage import Phrase
from classifier.patient.others import is_anothers
from classifier.words import cue, cue_after, cue_before
from medtext.concept import DISORDERS, Kind


def main_condition(text: str, conditions: Sequence[Phrase]) -> Phrase:
    asking = cue("asking").search(text)
    # "Pain" adds nothing to "low back pain".
    longer = {last.lower() for phrase in conditions for last in phrase.term.text.split()[1:][-1:]}
    specific = [phrase for phrase in conditions if phrase.term.text.lower() not in longer]
    main = max(specific, key=lambda phrase: _prominence(text, phrase, asking.start() if asking else 0))
    while cue("adjective").fullmatch(main.term.text) and (noun := _next_to(main, conditions)):
        main = noun  # "hemolytic streptococcal sore throat"
    return main


def current_conditions(text: str, conditions: Sequence[Phrase], until: int) -> list[Phrase]:
    """What a note is about, if it names other conditions too: the patient's past ones, or somebody else's."""
    own = [phrase for phrase in conditions if not is_anothers(text, phrase.start)] or list(conditions)
    own = [phrase for phrase in own if not _is_organ_failure(phrase)] or own
    told = [phrase for phrase in own if phrase.end <= until and not phrase.background]
    later = list(dropwhile(lambda phrase: is_long_standing(phrase) and not _is_presented(text, phrase), told))
    listed = told[: len(told) - len(later)]
    # A symptom that the note does not present as new may belong to the conditions before it.
    is_listed = len(listed) > 1 and cue_before("has_it", text, listed[0].start)
    if listed and any(_is_presented(text, one) or (is_listed and one.term.kind is Kind.DISEASE) for one in later):
        return later
    return own if len(own) < len(conditions) else []


def _is_presented(text: str, phrase: Phrase) -> bool:
    return bool(cue_before("presenting_before", text, phrase.start)) and not cue_before("got_worse", text, phrase.start)


def _is_organ_failure(phrase: Phrase) -> bool:
    return any(cue(name).search(phrase.term.text) for name in ("kidney", "liver", "hints_at_kidney"))


def _next_to(phrase: Phrase, conditions: Sequence[Phrase]) -> Phrase | None:
    return next((other for other in conditions if other.start == phrase.end + 1 and not is_broad(other)), None)


def _prominence(text: str, phrase: Phrase, asking: int) -> int:
    return (
        2 * (phrase.start >= asking)
        + 2 * bool(cue_before("object_before", text, phrase.start))
        + 4 * bool(cue_before("presenting_before", text, phrase.start, 120))
        - bool(cue_before("context_before", text, phrase.start))
        - 2 * _is_organ_failure(phrase)
        - 4 * bool(cue("adjective").fullmatch(phrase.term.text) and cue_after("describes_a_person", text, phrase.end))
        - 3 * phrase.background
        - 3 * bool(cue_before("feared_before", text, phrase.start) and cue("asks_for_causes").search(text))
        - (phrase.term.kind not in DISORDERS)
        - 3 * (is_broad(phrase) and phrase.term.concept_id is None)
    )
