"""Whether an outcome rose, fell or did not differ significantly with an intervention."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from classifier.linear_head import softmax
from evidence.read.effects import CUES, SIZED, Effect, effects, p_values, places
from evidence.read.finding import content_stems
from evidence.read.linear import LinearModel
from evidence.read.lines import MAX_STATEMENT, Line, line_of
from evidence.reading import Direction, Role
from medtext.words import stem

SURE = 0.85
_SHARPNESS = 6
_AFTER_THAN = 60  # characters
_ABBREVIATION = re.compile(r"[(\[](?:[Gg]roup )?([A-Z][\w-]{0,7})(?: group)?[)\],;]")
_LITERAL = {"up": Direction.INCREASED, "down": Direction.DECREASED}
_PAIR = re.compile(
    r"(?<![\w.])(-?\d+(?:\.\d+)?) ?%?(?: ?(?:±|\+/-) ?[\d.]+)?(?: ?[(\[][^()\[\]]{1,30}[)\]])?[^\d();]{0,45}?"
    r"\b(?:vs\.?|versus|v\.?|and|compared (?:with|to)|than) [^\d();]{0,25}?(?<![\w.])(-?\d+(?:\.\d+)?)"
)
_RATIO = re.compile(r"\b(?:or|rr|hr|ratio|relative risk)\b[\])\s,:=]{1,4}(\d+\.\d+)")
_INTERVAL = re.compile(r"\b(?:ci|interval)\b[\])\s,:=(\[]{1,4}(-?\d*\.?\d+) ?%? ?(?:to|-|,|;) ?(-?\d*\.?\d+)")


class Comparison(NamedTuple):
    """Plain words for the two arms and for what was measured."""

    intervention: str
    comparator: str
    outcome: str


def sentence_direction(line: Line, comparison: Comparison, model: LinearModel) -> Direction | None:
    """Only for a sentence that says one thing in so many words, and then only if the model is sure of the same."""
    text = line.plain
    found = [effect for effect in effects(text) if effect.kind != "safe" and (effect.kind != "link" or effect.negated)]
    said = {Direction.NO_DIFFERENCE if effect.is_null else _LITERAL.get(effect.kind) for effect in found}
    if len(said) != 1 or any(effect.in_doubt for effect in found) or not (direction := said.pop()):
        return None
    if CUES.has("at_outset", text):
        return None
    if direction is Direction.NO_DIFFERENCE:
        is_mixed = CUES.has("not_null", text) or any(below for _, below in p_values(text))
        # A denied harm is not a failed treatment.
        if is_mixed or any(effect.kind == "bad" for effect in found):
            return None
    elif any(CUES.has(key, text) for key in ("retraction", "negator", "every_arm")) or _may_be_of_either_arm(text):
        return None
    return direction if model.probabilities(direction_features(line, comparison))[direction] >= SURE else None


def _may_be_of_either_arm(text: str) -> bool:
    """Higher with A than with B is a rise or a fall, as one takes A or B for the treatment, unless B is a placebo."""
    if not (than := CUES["than"].search(text)):
        return CUES.has("control", text) or CUES.has("turns", text)
    return not CUES.has("control", text[than.end() :][:_AFTER_THAN].partition(",")[0])


def reported_direction(lines: Sequence[Line], comparison: Comparison, model: LinearModel) -> Direction:
    """The best guess for one outcome of a whole abstract: each sentence counts by how well it fits."""
    comparison = Comparison(*(_with_abbreviations(words, lines) for words in comparison))
    fits = np.array(evidence_scores(lines, comparison), dtype=np.float32)
    shares = softmax(np.array([model.scores(direction_features(line, comparison)) for line in lines]))
    return Direction(model.labels[int((softmax(_SHARPNESS * fits) @ shares).argmax())])


def _with_abbreviations(words: str, lines: Sequence[Line]) -> str:
    """The words, and the short forms that the abstract defines for them."""
    wanted, short = _stems(words), []
    for line in lines:
        for found in _ABBREVIATION.finditer(line.text):
            length = max(sum(map(str.isupper, found[1])), 1)
            long = _stems(" ".join(line.plain[: found.start()].replace("-", " ").split()[-length:]))
            if len(long & wanted) > len(long) / 2:
                short.append(found[1].lower())
    return " ".join([words, *short])


def evidence_scores(lines: Sequence[Line], comparison: Comparison) -> list[float]:
    """Highest for the result that names the outcome best; rarer words count for more."""
    outcome = _stems(comparison.outcome)
    arms = _stems(f"{comparison.intervention} {comparison.comparator}")
    held = [{stem(word) for word in line.words} for line in lines]
    worth = {word: 1 / (1 + sum(word in words for words in held)) ** 0.5 for word in outcome}
    total = sum(worth[word] for word in sorted(outcome) if any(word in words for words in held)) or 1

    def score(at: int) -> float:
        line = lines[at]
        named = sum(worth[word] for word in sorted(outcome & held[at])) / total
        states = bool(p_values(line.plain)) or any(
            e.kind != "link" or e.negated for e in effects(line.plain[:MAX_STATEMENT])
        )
        place = {Role.RESULTS: 0.7, Role.CONCLUSION: 0.6}.get(line.role, 0)
        compares = CUES.has("than", line.plain) or "groups" in line.words
        return named + place + 0.2 * states + 0.1 * compares + 0.1 * len(arms & held[at]) / max(len(arms), 1)

    return [score(at) for at in range(len(lines))]


def direction_features(line: Line, comparison: Comparison) -> list[str]:
    text = line.plain[:MAX_STATEMENT]
    focus = _focus(line, comparison.outcome)
    found = effects(text)
    sign = _orientation(line, comparison)
    is_burden = CUES.has("burden", comparison.outcome) and not CUES.has("boon", comparison.outcome)
    clause = max((effect.clause for effect in found if effect.clause <= focus), default=0)
    telling = [effect for effect in found if effect.kind in (*SIZED, "same") or effect.is_null]
    telling.sort(key=lambda effect: abs(effect.start - focus) + 80 * (effect.clause != clause))
    votes = [_vote(effect, sign, is_burden) for effect in telling]
    tests = p_values(text)
    test = next((below for at, below in tests if at > focus), tests[-1][1] if tests else None)
    nearest = votes[0] if votes else "none"
    numbers = _numbers_vote(text, focus, sign)
    features = [
        f"nearest={nearest}",
        f"nearest={nearest} {telling[0].kind if telling else ''} {abs(sign)}",
        f"sized={next((vote for vote in votes if vote != 'null'), 'none')}",
        f"all={sorted(set(votes))}",
        f"p={test}",
        f"p={test} null={nearest == 'null'}",
        f"numbers={numbers}",
        f"numbers={numbers} worded={nearest in ('rise', 'fall')}",
        f"interval={_interval_vote(text, focus)}",
        f"retracted={CUES['retraction'].search(text, clause) is not None}",
        f"significant={'significant' in text and 'null' not in votes}",
        f"burden={is_burden} {sign > 0} worded={nearest in ('rise', 'fall')}",
    ]
    # "Lower" means a rise when it is said of the comparator, so such words count only through the votes.
    sized = {text[effect.start : effect.end] for effect in found if effect.kind in SIZED}
    words = [word for word in line.shapes[:80] if word not in sized]
    # Repeated, so that the penalty on their weights is lighter than on a word's.
    return [*(f"{feature} {copy}" for feature in features for copy in range(4)), *words]


def _stems(words: str) -> set[str]:
    return content_stems(line_of(words).words)


def _focus(line: Line, outcome: str) -> int:
    """The place where most of the outcome's words stand together."""
    found = places(line, _stems(outcome))
    return max(found, key=lambda at: sum(0 <= other - at < 40 for other in found), default=0)


def _orientation(line: Line, comparison: Comparison) -> int:
    """Positive if the sentence speaks of the intervention, negative if of the comparator; 2 when "than" shows it."""
    ours, theirs = (
        {stem(word) for word in line_of(arm).words if word[0].isdigit()} | _stems(arm) for arm in comparison[:2]
    )
    shared = (ours & theirs) | _stems(comparison.outcome) | {"group", "patient"}
    first, second = places(line, ours - shared), places(line, theirs - shared)
    controls = [word.start() for word in CUES["control"].finditer(line.plain)]
    (
        first
        if CUES.has("control", comparison.intervention) and not CUES.has("control", comparison.comparator)
        else second
    ).extend(controls)
    first += [word.start() for word in CUES["treated"].finditer(line.plain)]
    for than in CUES["than"].finditer(line.plain):
        after = [
            min((at for at in arm if 0 <= at - than.end() < 45), default=len(line.plain)) for arm in (first, second)
        ]
        if after[0] != after[1]:
            return 2 if after[1] < after[0] else -2
    return -1 if second and min(second) < min(first, default=len(line.plain)) else 1


def _vote(effect: Effect, sign: int, is_burden: bool) -> str:
    if effect.is_null or effect.kind == "same":
        return "null"
    rises = effect.kind == "up" or (effect.kind == "good" and not is_burden) or (effect.kind == "bad" and is_burden)
    return "rise" if rises == (sign > 0) else "fall"


def _numbers_vote(text: str, focus: int, sign: int) -> str:
    if ratio := _RATIO.search(text, focus):
        return "rise" if (float(ratio[1]) > 1) == (sign > 0) else "fall"
    if (pair := _PAIR.search(text, focus) or _PAIR.search(text)) and float(pair[1]) != float(pair[2]):
        return "rise" if (float(pair[1]) > float(pair[2])) == (sign > 0) else "fall"
    return "none"


def _interval_vote(text: str, focus: int) -> str:
    if not (interval := _INTERVAL.search(text, focus)):
        return "none"
    neutral = 1 if _RATIO.search(text) else 0
    return "spans" if float(interval[1]) <= neutral <= float(interval[2]) else "clear"
