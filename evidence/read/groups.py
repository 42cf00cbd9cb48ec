"""Which special groups of patients a record is about. Naming or excluding one is not studying it."""

import re
from collections.abc import Sequence

from classifier.question import Group
from evidence.read.cues import Cues, plain
from evidence.read.lines import MAX_STATEMENT, Line
from evidence.reading import Role
from retrieval.citation import Heading

CUES = Cues("groups")
YOUNG = frozenset({Group.INFANT, Group.CHILD, Group.ADOLESCENT})
_LOOK_BACK = 60
_AGES = re.compile(
    r"\b(?:aged?|ages)(?: range)?[ ,:]{1,2}(?:between |from )?"
    r"(\d{1,2}) ?(months?|years?)? ?(?:-|to|and|through) ?(\d{1,3}) ?(months?|years?|yrs?|y)\b"
    r"|\b(\d{1,2}) ?(months?|years?)? ?(?:-|to|and) ?(\d{1,3})[ -](months?|years?)[ -](?:of age|old)"
)


def studied_groups(lines: Sequence[Line], headings: Sequence[Heading]) -> tuple[tuple[Group, ...], bool | None]:
    """The groups, and whether adults were studied."""
    scope = _who_lines(lines)
    named = {group for line in scope for group in Group if _names(line, group.value)}
    adults = any(_names(line, "adult") for line in scope)
    if ages := next(filter(None, map(_age_range, scope)), None):
        youngest, oldest = ages
        if youngest >= 18 and not any(line.role is Role.TITLE and CUES.has("child", line.plain) for line in scope):
            named -= {Group.CHILD, Group.ADOLESCENT}
        named |= _age_groups(youngest, oldest)
        adults = adults or oldest > 25

    names = [plain(heading.name) for heading in headings]
    central = [plain(heading.name) for heading in headings if heading.major]
    indexed = {g for g in Group if any(map(CUES[f"{g}_heading"].fullmatch, names if g in YOUNG else central))}
    indexed_adults = any(map(CUES["adult_heading"].fullmatch, names))
    # Indexers tag every age that any patient had, so an age counts only when the others are missing.
    groups = named | (indexed - YOUNG if indexed_adults else indexed)
    only_aged = "aged" in names and not {"adult", "middle aged"} & set(names) and not indexed & YOUNG
    if only_aged and any(CUES.has("older", line.plain) for line in lines):
        groups.add(Group.OLDER)
    if Group.PREGNANCY in groups:
        groups -= {Group.INFANT, Group.CHILD}  # they are the outcome, and took no treatment
    adults = adults or bool(groups & {Group.OLDER, Group.PREGNANCY}) or (indexed_adults and not named & YOUNG)
    return tuple(group for group in Group if group in groups), adults or (False if groups & YOUNG else None)


def _who_lines(lines: Sequence[Line]) -> list[Line]:
    """The title, aim and methods, and the first result, which often describes the patients."""
    scope = [line for line in lines if line.role in (Role.TITLE, Role.AIM, Role.METHODS)][:12]
    first = next((line for line in lines if line.role is Role.RESULTS), None)
    if first and any(word in ("enrolled", "randomized", "randomised", "included", "recruited") for word in first.words):
        scope.append(first)
    return [line for line in scope if len(line.text) <= MAX_STATEMENT]


def _names(line: Line, key: str) -> bool:
    for match in CUES[key].finditer(line.plain):
        before = line.plain[max(match.start() - _LOOK_BACK, 0) : match.start()]
        clause = line.plain[line.plain.rfind(";", 0, match.start()) + 1 :].partition(";")[0]
        exclusion = CUES["exclusion"].search(clause)
        if exclusion and not (exclusion[0] == "excluding" and match[0] in clause[: exclusion.start()]):
            continue
        is_outcome = CUES.has("outcome", before) or (
            len(before.split()) < 3 and CUES.exactly("caused").match(line.plain, match.end())
        )
        if CUES.has("absent", before) or (key in (Group.KIDNEY, Group.LIVER) and is_outcome):
            continue
        if line.role is Role.TITLE:
            return True
        if CUES.has("subject", before) and not CUES["incidental"].match(line.plain[match.end() :]):
            return True
    return False


def _age_range(line: Line) -> tuple[float, float] | None:
    match = _AGES.search(line.plain)
    if not match or CUES.has("exclusion", line.plain):
        return None
    low, low_unit, high, high_unit = match.groups()[:4] if match[1] else match.groups()[4:]
    return int(low) / (12 if (low_unit or high_unit)[0] == "m" else 1), int(high) / (12 if high_unit[0] == "m" else 1)


def _age_groups(youngest: float, oldest: float) -> set[Group]:
    spans = {
        Group.INFANT: youngest < 1 and oldest <= 21,
        Group.CHILD: youngest < 11 and 2 < oldest <= 21,
        Group.ADOLESCENT: youngest < 17 and 13 < oldest <= 25,
        Group.OLDER: youngest >= 60,
    }
    return {group for group, holds in spans.items() if holds}
