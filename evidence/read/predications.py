"""Claims such as "A TREATS B", from the words between two concepts."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from evidence.read import effects
from evidence.read.cues import Cues
from evidence.read.lines import MAX_STATEMENT, Line
from evidence.reading import Predication, Role
from medtext.concept import Kind, Mention

CUES = Cues("predications")
AILMENTS = frozenset({Kind.DISEASE, Kind.SYMPTOM})
CHEMICALS = frozenset({Kind.DRUG, Kind.SUBSTANCE})
_REMEDIES = CHEMICALS | {Kind.PROCEDURE, Kind.DEVICE, Kind.FOOD, Kind.BEHAVIOUR}
_AGENTS = _REMEDIES | AILMENTS | {Kind.ORGANISM}
# The kinds that each predicate joins, in the order in which predicates are tried.
ARGUMENTS = {
    "PREVENTS": (_REMEDIES, AILMENTS),
    "TREATS": (_REMEDIES, AILMENTS),
    "PREDISPOSES": (_AGENTS, AILMENTS),
    "CAUSES": (_AGENTS, AILMENTS),
    "DIAGNOSES": (frozenset({Kind.TEST, Kind.PROCEDURE}), AILMENTS),
    "INTERACTS_WITH": (CHEMICALS | {Kind.FOOD}, CHEMICALS),
    "ASSOCIATED_WITH": (_AGENTS, AILMENTS),
}
_RELEVANT = _AGENTS | {Kind.TEST}
_ASSERTING = (Role.TITLE, Role.BACKGROUND, Role.RESULTS, Role.CONCLUSION)
_LONGEST_LINK, _LOOK_BACK, _REACH = 110, 60, 3

Series = list[Mention]


def stated_predications(lines: Sequence[Line]) -> list[Predication]:
    """Aims and methods claim nothing, and nor do questions and doubts."""
    found: dict[Predication, None] = {}
    for place, line in enumerate(lines):
        if line.role not in _ASSERTING or len(line.text) > MAX_STATEMENT:
            continue
        claims = list(_claims(line, place))
        if claims and (line.role is Role.TITLE or not effects.CUES.has("unsure", line.plain)):
            found |= dict.fromkeys(claims)
    return list(found)


def _claims(line: Line, place: int) -> Iterator[Predication]:
    series = _series(line)
    for at, first in enumerate(series):
        start = first[0].start - line.start
        before = line.plain[max(start - _LOOK_BACK, 0) : start]
        if len(first) == 2 and "interact" in before and CUES.has("interaction", before):
            yield from _joined(first[:1], "INTERACTS_WITH", first[1:], place, CUES.has("denied", before))
        for second in series[at + 1 : at + 1 + _REACH]:
            between = CUES.exactly("aside").sub(
                "", line.plain[first[-1].end - line.start : second[0].start - line.start]
            )
            if len(between) > _LONGEST_LINK or not (link := _link(line, before, between, first, second)):
                continue
            predicate, subjects, objects = link
            negated = CUES.has("denied", between) or CUES.has("denied_before", before)
            sure = _is_asserted(line, predicate, line.plain[:start], between, negated)
            yield from (replace(claim, sure=sure) for claim in _joined(subjects, predicate, objects, place, negated))


def _is_asserted(line: Line, predicate: str, before: str, between: str, negated: bool) -> bool:
    """ "A for B" names a topic, and in "we cannot recommend A for B" the denial is too far off to be sure of."""
    if "?" in line.plain or (not negated and effects.CUES.has("negator", before)):
        return False
    return predicate not in ("TREATS", "PREVENTS", "DIAGNOSES") or not CUES.exactly("topic").match(between)


def _link(line: Line, before: str, between: str, first: Series, second: Series) -> tuple[str, Series, Series] | None:
    for predicate, (subject_kinds, object_kinds) in ARGUMENTS.items():
        if first[-1].kind in subject_kinds and second[0].kind in object_kinds:
            in_title = line.role is Role.TITLE and _fits(f"{predicate}_title", between)
            if _fits(predicate, between) or in_title:
                if re.match(r"[\s-]+(?:induced|associated|related)\b(?! with| to)", between):
                    return predicate, first[-1:], second
                if not CUES.has("not_subject", before):
                    return predicate, first, second
        if second[0].kind in subject_kinds and first[-1].kind in object_kinds:
            is_list = (
                f"{predicate}_list" in CUES.sources
                and _fits("includes", between)
                and CUES.has(f"{predicate}_list", before)
            )
            if is_list or _fits(f"{predicate}_back", between):
                return predicate, second, first
    return None


def _fits(key: str, between: str) -> bool:
    return key in CUES.sources and CUES.exactly(key).fullmatch(between) is not None


def _joined(subjects: Series, predicate: str, objects: Series, place: int, negated: bool) -> Iterator[Predication]:
    subject_kinds, object_kinds = ARGUMENTS[predicate]
    for subject in subjects:
        for target in objects:
            if subject.kind in subject_kinds and target.kind in object_kinds and subject.id != target.id:
                yield Predication(subject.id, predicate, target.id, place, negated)


def _series(line: Line) -> list[Series]:
    """Concepts of one sort that are listed together share their verb."""
    series: list[Series] = []
    for mention in line.mentions:
        if mention.kind in _RELEVANT:
            if series and _continues(line, series[-1], mention):
                series[-1].append(mention)
            else:
                series.append([mention])
    return series


def _continues(line: Line, series: Series, mention: Mention) -> bool:
    between = line.plain[series[-1].end - line.start : mention.start - line.start]
    if between == ", " and line.plain.endswith(
        ("compared with ", "compared to ", "unlike "), 0, series[0].start - line.start
    ):
        return False  # "compared with A, B reduced…" is no list
    is_like = (series[-1].kind in AILMENTS) == (mention.kind in AILMENTS)
    return is_like and "not" not in between and _fits("coordinates", between)
