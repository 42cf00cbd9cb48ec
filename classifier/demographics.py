"""A patient's age and sex, however they are written: "72 yo F", "six-month-old girl", "in her 80s"."""

import re
from collections.abc import Iterator

from msgspec import Struct

from classifier.patient.informants import is_asked_about, may_be_an_informant
from classifier.patient.others import is_anothers
from classifier.words import cue, cue_after, cue_before

ONES = (
    "one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: n for n, word in enumerate(ONES.split(), 1)} | {w: 10 * n for n, w in enumerate(TENS.split(), 2)}
NUMBER = (
    rf"(?P<number>\d{{1,3}}(?:\.\d)?|(?:{'|'.join(TENS.split())})(?:[ -](?:{'|'.join(ONES.split()[:9])}))?"
    rf"|{'|'.join(ONES.split())})(?:[ -](?:1/2|and[ -]a[ -]half)|½)?"
)
UNIT = r"(?P<unit>years?|yrs?|y|months?|mos?|mths?|m|weeks?|wks?|w|days?|d|hours?)"
PERSON = r"(?:man|woman|male|female|boy|girl|baby|infant|child|patient|pt|lady|gentleman|son|daughter|he|she)"
NOT_A_MEASURE = (
    r"(?![ -]?(?:%|/|\.\d|mg|kg|lb|pounds|kilo|cm|feet|ft|'|w(?:ee)?ks?|days|months|mos? preg|hours|years|times|deg))"
)
AGES = [
    re.compile(rf"(?<![\w./]){pattern}", re.IGNORECASE)
    for pattern in (
        rf"{NUMBER}[ -]{{0,2}}{UNIT}\.?[ -]{{0,2}}(?:olds?|of age)\b",
        rf"(?<!\d\d-){NUMBER}[ -]?(?P<unit>y|m(?=/|\.o)|mo(?= {PERSON}))"
        rf"(?:[/.]? ?o\.?|rs?|(?= ?(?:[mf]|with|{PERSON})\b))(?:[wb]?[mf])?\b",
        rf"{NUMBER}[ -]?{UNIT} {PERSON}\b",
        r"(?P<number>\d{1,2}) ?(?P<unit>[wd])(?:/o|o(?= (?:with|w/|[mf]\b))|(?<=\dw)o)\b",
        r"(?P<number>\d{1,2})(?P<unit>y) ?\d{1,2}mo?\b",
        r"(?P<number>\d{1,2})/(?P<unit>12|52)(?=[ -](?:old|baby|infant|boy|girl))",
        r"(?:^|(?<=my )|(?<=is ))(?:almost|nearly|just turned) (?P<number>\d{1,2})(?=[,.;]| and| with)",
        r"(?-i:[MF]), ?(?P<number>\d{1,2})(?=,)",
        rf"{PERSON} \((?P<number>\d{{1,2}})\)",
        r"(?P<unit>d)(?:ol|ay of life) ?#?(?P<number>\d{1,2})\b",
        rf"(?:^|(?<=[.,] )|(?<=my )|(?<=in a )|(?<=for a )|(?<= an )){NUMBER} ?(?P<unit>mo|wk(?= with))\b"
        r"(?! (?:of|h/o|hx|history|ago|post|s/p))",
        r"(?P<number>\d{1,2})[ -](?P<unit>y)ears?(?=,? (?:and )?\d{1,2}(?: 1/2)?[ -]months?[ -]old)",
        rf"(?:aged?|age of)[ :]{{1,2}}{NUMBER}(?: ?{UNIT})?\b",
        rf"(?:{PERSON}(?:'s| is|,| of)|(?:who|\w*(?:mother|father)|m[ou]m|dad|wife|husband) is|i am|i'm)"
        rf" (?:now |only )?{NUMBER}\b{NOT_A_MEASURE}",
        rf"(?:baby|infant|child|boy|girl|son|daughter)(?: is|,| of) {NUMBER} {UNIT}\b",
        r"(?<!of )(?<!temp )(?<!fever )(?P<number>\d{1,2}) ?(?-i:[MF])\b(?! ?(?:cath|foley|tube))",
        r"(?<![^.\n])(?P<number>\d{1,2}) ?[mf]\b",
        r"in (?:his|her|my|their) (?:early |mid-?|late )?(?P<number>[2-9]0)'?s\b",
        r"(?-i:[A-Z][a-z]{1,20})(?:, | \(| is )(?P<number>\d{1,2})(?=[,)]| and | with )",
    )
]
# "18mo" and "2y" may as well be how long something has lasted.
BARE_AGE = re.compile(rf"(?<![\w./-]){NUMBER} ?(?P<unit>mos?|mths?|y)\b", re.IGNORECASE)
YEARS_IN = {"y": 1.0, "m": 1 / 12, "w": 7 / 365, "d": 1 / 365, "h": 1 / 8760}
UNITS_AS_FRACTIONS = {"12": "m", "52": "w"}  # "6/52" is six weeks
OLDEST = 120
SHORT_SEX = r"(?<![\d.])(?<!of )\d{1,2} ?(?:y[/.]? ?o\.?|yrs?|y|-?year-old)? ?(?:[wb]\.? ?)?"
SEXES = {
    "female": re.compile(rf"\b(?:woman|female|girl|lady|mrs|pregnant)\b|{SHORT_SEX}f\b", re.IGNORECASE),
    "male": re.compile(rf"\b(?:man|male|boy|gentleman|guy|mr)\b|{SHORT_SEX}m\b(?!/)", re.IGNORECASE),
}
IMPLIED_SEXES = {
    "female": re.compile(r"\b(?:she|her|women|females|girls|my (?:daughter|wife|mother|sister))\b", re.IGNORECASE),
    "male": re.compile(r"\b(?:he|his|him|men|males|boys|my (?:son|husband|father|brother))\b", re.IGNORECASE),
}


class Age(Struct, frozen=True):
    start: int
    end: int
    years: float


def find_ages(text: str) -> list[Age]:
    """Every age that the text states, whoever it belongs to, in order."""
    ages: list[Age] = []
    for age in sorted(_ages(text, AGES), key=lambda age: (age.start, -age.end)):
        if age.years <= OLDEST and not (ages and age.start < ages[-1].end):
            ages.append(age)
    return ages


def patient_age(text: str) -> float | None:
    """The first age that is neither a relative's nor the age at which something happened."""
    ages = find_ages(text) or _ages(text, [BARE_AGE] if cue("about_a_child").search(text) else [])
    return next((age.years for age in ages if _is_the_patients(text, age)), None)


def patient_sex(text: str) -> str | None:
    """ "female" or "male": the first that is stated, or failing that the first that a pronoun implies."""
    for patterns in (SEXES, IMPLIED_SEXES):
        found = [
            (match.start(), sex)
            for sex, pattern in patterns.items()
            for match in pattern.finditer(text)
            if not (is_anothers(text, match.start()) or cue_after("not_a_persons_sex", text, match.end()))
            and not may_be_an_informant(text, match)
        ]
        if found:
            return min(found)[1]
    return None


def _ages(text: str, patterns: list[re.Pattern[str]]) -> Iterator[Age]:
    for pattern in patterns:
        for match in pattern.finditer(text):
            number = match["number"].lower()
            amount = float(number) if number[0].isdigit() else sum(NUMBERS.get(w, 0) for w in re.split("[ -]", number))
            written = match.groupdict().get("unit") or "y"
            unit = UNITS_AS_FRACTIONS.get(written, written[0].lower())
            yield Age(*match.span(), round(amount * YEARS_IN.get(unit, 1), 3))


def _is_the_patients(text: str, age: Age) -> bool:
    if is_anothers(text, age.start) or cue_before("age_back_then", text, age.start):
        return False
    if _is_a_duration(text, age) or _is_a_things(text, age):
        return False
    if is_asked_about(text, age.start):
        return True
    if cue("other_person").match(text, age.start) and cue_before("anothers_age", text, age.start):
        return False
    return not cue_before("anothers_age", text, age.start) or bool(cue_after("patient_noun", text, age.end))


def _is_a_things(text: str, age: Age) -> bool:
    """ "A 10 year old scar", "her stent is 6 months old"."""
    return bool(cue_after("aged_thing", text, age.end) or cue_before("thing_that_ages", text, age.start))


def _is_a_duration(text: str, age: Age) -> bool:
    """ "Back pain x 2 yrs" and "quit 5 yrs ago" make nobody a child."""
    if not cue("bare_years").fullmatch(text, age.start, age.end):
        return False
    if cue_before("dose_for", text, age.start) or cue_before("childs_illness_in", text, age.start):
        return False
    return bool(cue_before("lasting", text, age.start) or cue_after("lasted", text, age.end))
