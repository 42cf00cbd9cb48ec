from datetime import date

import pytest

from evidence.cohort.people import stated_person
from evidence.cohort.sections import split_sections


def person(header):
    return stated_person(list(split_sections(f"{header}\n\nHas gout.")))


@pytest.mark.parametrize(
    "header",
    ["AGE: 72 YEARS\nSEX: F", "Age: 72y Sex: F", "Age/Sex: 72/F", "Age\t72\nGender\tFemale", "age = 72, sex = female"],
)
def test_age_and_sex_are_read_however_a_form_lays_them_out(header):
    assert person(header)[:2] == ((72, 72), "female")


@pytest.mark.parametrize("day", ["14/03/1950", "March 14, 1950", "1950-03-14", "19500314", "03-14-50", "14-Mar-50"])
def test_a_date_of_birth_gives_the_age_however_it_is_spelt(day):
    turning = date.today().year - 1950
    assert person(f"DOB: {day}  Seen: 02/01/2024").ages == (turning - 1, turning)


@pytest.mark.parametrize("header", ["DOB: 14/03/20", "DOB: 50-03-14", "Sex: Mujer\nAge: N/A", "Sex: missing"])
def test_what_is_doubtful_is_left_open(header):
    assert person(header)[:2] == (None, None)
