"""What a sentence gives as causes of a condition, or as risk factors for it."""

from collections.abc import Sequence

from evidence.read.cues import Cues, plain
from evidence.read.lines import MAX_STATEMENT
from evidence.read.lists import MARK, items_after, items_before, marked, masked
from evidence.read.places import Place

CUES = Cues("factors")
NEXT = 50  # characters after "is associated with", in which a consequence would be named


def stated_factors(sentence: str, effects: Sequence[Place], *, is_implied: bool, title: str = "") -> list[Place]:
    """`effects` are where it names the condition. With `is_implied`, "the commonest cause" is taken to be of that.

    What the condition "was associated with" may as well follow from it, unless the study's `title` looks for causes.
    """
    if len(sentence) > MAX_STATEMENT:
        return []
    text = masked(plain(sentence))
    signed = marked(text, effects)
    found = [match.span("factor") for match in CUES.exactly("induces").finditer(signed)]
    is_implied = is_implied and not CUES.has("of_something", text) and not CUES.has("of_the_heart", plain(title) + text)
    for wording in ("named", "implied") if is_implied else ("named",):
        for cue in CUES[f"{wording}_after"].finditer(signed):
            found += items_before(text, cue.start())
        for cue in CUES[f"{wording}_before"].finditer(signed):
            is_subject = MARK not in cue[0] or not CUES.has("governed", text[: cue.start()])
            may_follow = CUES.has("goes_with", cue[0]) and not (is_implied and CUES.has("seeks_causes", plain(title)))
            is_a_result = CUES.has("consequence", text[cue.end() :][:NEXT].partition(",")[0])
            if is_subject and not may_follow and not is_a_result:
                found += items_after(text, cue.end())
    denied = [range(*one.span()) for one in CUES.exactly("clause").finditer(text) if CUES.has("denied", one[0])]
    affirmed = (place for place in sorted(set(found)) if not any(place[0] in clause for clause in denied))
    return [(start, end) for start, end in affirmed if MARK not in signed[start:end]]
