"""Age, sex and ethnicity: as a chart states them, and as a description asks for them."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from classifier.demographics import OLDEST, patient_age, patient_sex
from evidence.cohort.lists import patterns
from evidence.cohort.sections import Section

OPENING = 1500  # characters; further on, an age or a pronoun is as likely to be someone else's
NOT_THE_OPENING = ("family", "demographics", "codes")
DECADE = re.compile(r"\*\*AGE\[(?:in )?(\d\d)(?:s|\+)\]")  # how de-identified reports write an age


class Person(NamedTuple):
    ages: tuple[int, int] | None = None  # youngest and oldest, in whole years
    sex: str | None = None
    ethnicities: frozenset[str] = frozenset()

    def fits(self, wanted: "Person") -> dict[str, bool | None]:
        """For each thing that is wanted: yes, no, or None where the chart does not settle it."""
        answers: dict[str, bool | None] = {}
        if wanted.ages:
            (low, high), (youngest, oldest) = wanted.ages, self.ages or (0, OLDEST)
            is_outside = oldest < low or youngest > high
            answers["age"] = False if is_outside else (low <= youngest and oldest <= high) or None
        if wanted.sex:
            answers["sex"] = self.sex == wanted.sex if self.sex else None
        if wanted.ethnicities:
            answers["ethnicity"] = bool(self.ethnicities & wanted.ethnicities) if self.ethnicities else None
        return answers


def stated_person(sections: Sequence[Section]) -> Person:
    fields = "\n".join(f"{one.title}: {one.text.strip()}" for one in sections if one.role == "demographics")
    opening = "\n".join(one.text for one in sections if one.role not in NOT_THE_OPENING)[:OPENING]
    clinical = "\n".join(one.text for one in sections if one.role not in (*NOT_THE_OPENING, "social"))[:OPENING]
    # A form may also put its fields side by side, or part them from their values by a tab or an equals sign.
    form, cues = f"{fields}\n{clinical}", patterns("cues.tsv")
    age, sex = cues["age_field"].search(form), cues["sex_field"].search(form)
    years = patient_age(f"aged {age[1]}") if age else None
    ethnicity = " ".join(f"{found[1]} race" for found in cues["race_field"].finditer(fields))
    return Person(
        _ages(patient_age(clinical) if years is None else years, opening),
        ("male" if sex[1] else "female") if sex else patient_sex(opening),
        frozenset(_ethnicities(ethnicity or opening).values()),
    )


def _ages(years: float | None, opening: str) -> tuple[int, int] | None:
    if decade := DECADE.search(opening):
        return int(decade[1]), int(decade[1]) + 9
    if years is not None:
        return int(years), int(years)
    if born := patterns("cues.tsv")["born"].search(opening):
        this_year, short = date.today().year, born["short"]
        if short and int(short) <= this_year % 100:  # a child, or a centenarian
            return None
        turning = this_year - (1900 + int(short) if short else int(born["year"]))
        return (max(0, turning - 1), turning) if turning >= 0 else None  # the order of day and month is never sure
    return None


def wanted_person(description: str) -> tuple[Person, set[int]]:
    """The people asked for, and the offsets of the characters that said so."""
    used: set[int] = set()
    inexact: set[int] = set()  # claimed, but not or not wholly applied
    low, high = 0, OLDEST
    for name, pattern in patterns("age_limits.tsv").items():
        for match in pattern.finditer(description):
            if match.end() - 1 not in used and match.start(match.lastindex or 0) not in used:
                youngest, oldest = _limits(name, [int(number) for number in match.groups() if number])
                low, high = max(low, youngest), min(high, oldest)
                used.update(range(*match.span()))
                inexact.update(range(*match.span()) if name in ("measure", "months") else ())
    used -= inexact
    groups = []
    grouped: set[int] = set()
    for limits, group in patterns("age_groups.tsv").items():
        for match in re.finditer(rf"\b(?:{group.pattern})\b(?![- ]onset)", description, re.IGNORECASE):
            if match.end() - 1 not in grouped:
                groups.append([int(limit) for limit in limits.split("-")])
                grouped.update(range(*match.span()))
    if groups:  # "children and adults" is everyone; "older adults over 55" means what it says
        low, high = low or min(one[0] for one in groups), min(high, max(one[1] for one in groups))
    cues = patterns("cues.tsv")
    sexes = {match.span(): sex for sex in ("female", "male") for match in cues[sex].finditer(description)}
    ethnicities = _ethnicities(description)
    used.update(grouped, *(range(*span) for span in (*sexes, *ethnicities)))
    sex = next(iter(sexes.values())) if len(set(sexes.values())) == 1 else None
    return Person(None if (low, high) == (0, OLDEST) else (low, high), sex, frozenset(ethnicities.values())), used


def _limits(name: str, numbers: list[int]) -> tuple[int, int]:
    if name == "measure":
        return 0, OLDEST
    age = numbers[0]
    return {
        "months": (0, max(0, age - 1) // 12),
        "range": (age, numbers[-1]),
        "decade": (age, age + 9),
        "from": (age, OLDEST),
        "up to": (0, age),
        "over": (age + 1, OLDEST),
        "under": (0, age - 1),
        "exactly": (age, age),
    }[name]


def _ethnicities(text: str) -> dict[tuple[int, int], str]:
    """A name counts only before a word for people, so that "white count" and "black stools" do not."""
    return {
        match.span(): name
        for name, pattern in patterns("ethnicities.tsv").items()
        for match in re.finditer(rf"(?<!non-)(?<!not )\b(?:{pattern.pattern})\b", text, re.IGNORECASE)
        if match[0].endswith("s") or patterns("cues.tsv")["person"].match(text[match.end() : match.end() + 50])
    }
