"""A second opinion on what a sentence says of a treatment, by a linear model.

It is right too seldom to give a tag of its own, so it only drops a row, or confirms the rules' tag.
Treatments and conditions are blanked, so that it cannot learn which drugs work.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from classifier.question import Term
from evidence.compose.cues import umbrellas
from evidence.compose.naming import places_of
from evidence.compose.sources import CONDITIONS, TREATMENTS, Statement
from evidence.compose.wording import is_untested, wording
from evidence.read.linear import LinearModel, shipped, with_pairs
from evidence.read.lines import MAX_STATEMENT, line_of
from evidence.read.lists import masked
from evidence.read.places import Place
from evidence.read.worth import Worth, stated_worth, statements_of_effect
from evidence.reading import Role
from medtext.concept import Mention
from medtext.words import stem

OURS, OTHER, AIM, AILMENT = "<ours>", "<other>", "<aim>", "<ailment>"
NEAR = 6  # words
SAID = ("benefit", "no_benefit", "uncertain", "denied", "mixed", "advises", "praises", "treats", "tests", "subgroup")
COPIES = 3  # of a summary feature, so that the penalty on its weight is lighter than on a word's
BESIDE = "beside"  # the label of a sentence that says nothing of the treatment's worth for this condition
MOST_BESIDE = 0.25
SURE_IF_PLAIN, SURE = 0.6, 0.9  # the least chance of a tag


class Appraisal(NamedTuple):
    chances: dict[str, float]
    is_plain: bool  # a conclusion that names the condition, with no "but"

    @property
    def is_beside(self) -> bool:
        return self.chances[BESIDE] >= MOST_BESIDE

    def confirms(self, worth: Worth | None) -> bool:
        """Outside a plain conclusion, a null result is too often of some side matter."""
        if worth is None or (worth is Worth.NO_BENEFIT and not self.is_plain):
            return False
        return self.chances.get(worth, 0) >= (SURE_IF_PLAIN if self.is_plain else SURE)


def appraise(
    statement: Statement, ours: Sequence[Mention], aims: Sequence[Term], model: LinearModel | None = None
) -> Appraisal:
    chances = (model or shipped("appraisal")).probabilities(features(statement, ours, aims))
    is_plain = statement.sentence.role is Role.CONCLUSION and places_of(aims, statement) and not statement.says("mixed")
    return Appraisal(chances, bool(is_plain))


def features(statement: Statement, ours: Sequence[Mention], aims: Sequence[Term]) -> list[str]:
    words = _blanked(statement, ours, aims)
    at = words.index(OURS) if OURS in words else 0
    before, after = words[:at], words[at + 1 :]
    return [
        *(f"{feature} {copy}" for feature in _summary(statement, ours, aims, at) for copy in range(COPIES)),
        *with_pairs(["^", *words]),
        *with_pairs(before[-NEAR:], "before "),
        *with_pairs(after[:NEAR], "after "),
        *(f"just before {' '.join(before[-count:])}" for count in (1, 2)),
        *(f"just after {' '.join(after[:count])}" for count in (1, 2)),
    ]


def _summary(statement: Statement, ours: Sequence[Mention], aims: Sequence[Term], at: int) -> Iterator[str]:
    source, sentence, first = statement.source, statement.sentence, ours[0]
    words = wording(statement, [one.of(source.text) for one in ours], (), aims)
    yield from ("always", f"rules={stated_worth(statement.text, words)}", f"verdict={statement.verdict}")
    yield from (f"role={sentence.role}", f"direction={sentence.direction}", f"harm={sentence.states_harm}")
    yield from (f"weight={round(4 * sentence.weight)}", f"untested={is_untested(statement)}", f"at={min(at // 3, 5)}")
    yield from (f"design={source.reading.likely_design}", f"kind={first.kind}", f"broad={first.name in umbrellas()}")
    yield f"titled={any(one.id == first.id for one in source.title.treatments)}"
    yield f"first={[one.id for one in statement.treatments[:1]] == [first.id]}"
    yield f"aim={bool(places_of(aims, statement))} {any(map(source.title.names, aims))}"
    yield from (f"says {cue}" for cue in (*SAID, "calls_for_research", "causes") if statement.says(cue))
    for said in statements_of_effect(statement.text, words):
        yield f"effect={said.effect.kind} {said.effect.negated} {said.side} {said.is_asserted}"
        yield f"gain={said.gain} {said.effect.negated} {said.side} {said.is_head_to_head} {said.on_danger}"


def _blanked(statement: Statement, ours: Sequence[Mention], aims: Sequence[Term]) -> list[str]:
    blanks: list[tuple[Place, str]] = [(statement.place(one), OURS) for one in ours]
    blanks += [(place, AIM) for place in places_of(aims, statement)]
    for kinds, blank in ((TREATMENTS, OTHER), (CONDITIONS, AILMENT)):
        ids = {one.id for one in statement.named(kinds)}
        blanks += [(statement.place(one), blank) for one in statement.mentions if one.id in ids]
    line = line_of(masked(statement.text[:MAX_STATEMENT], " "))
    words: list[str] = []
    for shape, (start, _) in zip(line.shapes, line.spans, strict=True):
        word = next((blank for (first, last), blank in blanks if first <= start < last), stem(shape))
        if words[-1:] != [word]:
            words.append(word)
    return words
