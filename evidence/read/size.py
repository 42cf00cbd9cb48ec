"""How many people were studied, how many studies a review holds, and for how long people were followed."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, islice

import numpy as np

from classifier.linear_head import softmax
from evidence.read.cues import Cues
from evidence.read.linear import LinearModel
from evidence.read.lines import MAX_STATEMENT, Line
from evidence.read.numbers import Count, counts
from evidence.reading import Role
from medtext.concept import Span

CUES = Cues("size")
SURE = 0.6
MAX_CANDIDATES = 40
_CLASSES = ("people", "allocation", "entry", "attrition", "events")
_OWN_WORK = (Role.TITLE, Role.AIM, Role.METHODS, Role.RESULTS)


def sample_size(lines: Sequence[Line], model: LinearModel) -> tuple[int | None, float]:
    """The likeliest stated total, with its probability. Arms are never added up."""
    candidates = size_candidates(lines)
    shares: dict[int | None, float] = {}
    scores = softmax(np.array([model.scores(features)[0] for _, features in candidates]))
    for (value, _), share in zip(candidates, scores.tolist(), strict=True):
        shares[value] = shares.get(value, 0) + share
    best = max((value for value in shares if value), key=shares.__getitem__, default=None)
    if best is None or shares[best] < shares[None] / 20:
        return None, 0.0
    return best, 0.0 if _is_part(lines, best) else shares[best]


def size_candidates(lines: Sequence[Line]) -> list[tuple[int | None, list[str]]]:
    """Each number that could be the total, and `None` for "not stated", with features."""
    every = ((line, count) for line in lines if line.role is not Role.OTHER for count in counts(line))
    found = list(islice(((line, count) for line, count in every if _may_count_people(line, count)), MAX_CANDIDATES))
    values = Counter(count.value for _, count in found)
    heads = [count.value for line, count in found if _noun(line, count) != "none"]
    sums: dict[int, set[int]] = {}
    for size in (2, 3, 4):
        for parts in combinations([count.value for _, count in found[:12] if count.value > 4], size):
            if max(parts) < 3 * min(parts) and (size == 2 or max(parts) < 1.3 * min(parts)):
                sums.setdefault(sum(parts), set()).update(parts)
    arms = {part for total in values for part in sums.get(total, ())}
    rows: list[tuple[int | None, list[str]]] = [(None, ["unstated", f"unstated heads={min(len(heads), 3)}"])]
    for line, count in found:
        noun = _noun(line, count)
        twin = any(at is line and other != count and 0.8 < other.value / count.value < 1.25 for at, other in found)
        standing = [
            f"first={heads[:1] == [count.value]}",
            f"rank={min(sum(value > count.value for value in set(heads)), 3)}",
            f"sum={count.value in sums}",
            f"arm={count.value in arms}",
            f"twin={twin}",
            f"twin={twin} sum={count.value in sums}",
            f"repeats={min(values[count.value], 3)}",
            f"role={line.role}",
        ]
        rows.append((count.value, [*standing, *(f"{noun} {fact}" for fact in standing), *_context(line, count)]))
    return rows


def review_size(lines: Sequence[Line]) -> tuple[int | None, int | None]:
    """The numbers of studies and of people in a review, from the first sentence that counts its studies."""
    for line in lines:
        if line.role not in _OWN_WORK or len(line.text) > MAX_STATEMENT:
            continue
        numbers = [count for count in counts(line) if count.after < len(line.words)]
        studies = [c for c in numbers if c.value < 1000 and CUES["studies"].match(line.plain, _offset(line, c.after))]
        studies = [
            c
            for c in studies
            if line.words[c.after] != "-" and line.words[c.first - 1] not in ("least", "phase", "type")
        ]
        if not studies:
            continue
        if len(studies) > 1 or CUES.has("sifted", line.plain) or not CUES.has("included", line.plain):
            return None, None
        if CUES.has("among", line.plain[: _offset(line, studies[0].first)][-40:]):
            return None, None
        people = [
            c.value for c in numbers if c != studies[0] and _may_count_people(line, c) and _noun(line, c) != "none"
        ]
        is_total = len(people) == 1 and not CUES.has("rough", line.plain) and people[0] > 5 * studies[0].value
        return studies[0].value, people[0] if is_total else None
    return None, None


def follow_up(lines: Sequence[Line]) -> Span | None:
    """The stated length of follow-up; none if several are stated and none is the average."""
    found = [
        (line.span(*match.span()), match[0])
        for line in lines
        if line.role in _OWN_WORK and "follow" in line.plain
        for match in CUES["follow_up"].finditer(line.plain)
    ]
    averages = [span for span, words in found if "mean" in words or "median" in words or "average" in words]
    periods = {period.rstrip("s").replace("-", " ") for _, words in found for period in CUES["period"].findall(words)}
    return averages[0] if averages else found[0][0] if len(periods) == 1 else None


def _is_part(lines: Sequence[Line], value: int) -> bool:
    """Whether the first use of the number is as one arm, or as the cases beside their controls."""
    line, count = next((line, count) for line in lines for count in counts(line) if count.value == value)
    return CUES.exactly("part").match(line.plain, line.spans[count.after - 1][1] - line.start) is not None


def _offset(line: Line, position: int) -> int:
    return line.spans[position][0] - line.start


def _may_count_people(line: Line, count: Count) -> bool:
    before, after = line.words[max(count.first - 1, 0) : count.first], line.words[count.after : count.after + 2]
    if count.value < 2 or before in (["-"], ["."], ["<"], [">"], ["±"], ["per"], ["$"], ["aged"]):
        return False
    if after[:1] == ["-"]:
        return len(after) == 2 and _word_class(after[1]) == "people"
    return not after or not CUES["measure"].match(" ".join(line.words[count.after : count.after + 4]))


@lru_cache(maxsize=20_000)
def _word_class(word: str) -> str:
    if word[0].isdigit():
        return "0"
    return next((name for name in _CLASSES if CUES[name].fullmatch(word)), word)


def _noun(line: Line, count: Count) -> str:
    if line.words[max(count.first - 2, 0) : count.first] == ["n", "="]:
        return "n="
    for word in line.words[count.after : count.after + 7]:
        if _word_class(word) == "people":
            return "people"
        if word in ("(", ")", "of", "in", "were", "to", "for", "with", ";") or word[0].isdigit():
            break
    return "none"


def _context(line: Line, count: Count) -> list[str]:
    before = [*"^^^", *map(_word_class, line.words[max(count.first - 12, 0) : count.first])]
    after = [*map(_word_class, line.words[count.after : count.after + 20]), *"$$$"]
    noun = after.index("people") if "people" in after[:7] else -1
    return [
        f"digits={len(str(count.value))}",
        f"small={count.value < 10}",
        f"year={1950 < count.value < 2035} {_noun(line, count)}",
        f"spelt={line.words[count.first].isalpha()} {before[-1] == '^'}",
        f"bracket={before.count('(') > before.count(')')}",
        f"around={before[-1]} {after[0]}",
        *(f"before={' '.join(before[-size:])}" for size in (1, 2, 3)),
        *(f"after={' '.join(after[:size])}" for size in (1, 2, 3)),
        *(f"then={' '.join(after[noun + 1 : noun + size])}" for size in (2, 3, 4) if noun >= 0),
        *(f"left={word}" for word in before[-6:]),
        *(f"right={word}" for word in after[:8]),
        *(f"earlier={name}" for name in _CLASSES if name in before),
        *(f"later={name}" for name in _CLASSES if name in after),
    ]
