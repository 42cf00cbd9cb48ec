import re

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from evidence.read.factors import stated_factors


def factors(sentence, is_implied=False):
    effects = [match.span() for match in re.finditer("cough", sentence.lower())]
    return [sentence[start:end] for start, end in stated_factors(sentence, effects, is_implied=is_implied)]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("In adults, asthma, reflux, and nasal drip are common causes of cough.", ["asthma", "reflux", "nasal drip"]),
        ("Overall, smoking increased the risk of cough.", ["smoking"]),
        ("Cough was due to asthma in 25%, reflux in 20% and other causes in 5%.", ["asthma", "reflux"]),
        ("Cough may be caused by viral or bacterial infections.", ["viral or bacterial infections"]),
        ("Risk factors for cough were dust and damp, while exercise reduced it.", ["dust", "damp"]),
        ("Cough is a common cause of rib fracture.", []),
        ("Cough was associated with an increased risk of hernia and syncope.", []),
        ("No evidence was found that drugs, such as diuretics or statins, are associated with cough.", []),
        ("After adjustment for age, smoking, and sex, dust was associated with cough.", ["dust"]),
        ("Having a mother with cough was associated with obesity.", []),
        ("Exercise was associated with less cough.", []),
    ],
)
def test_only_what_stands_in_the_place_of_a_cause_is_one(sentence, expected):
    assert factors(sentence) == expected


def test_a_bare_cause_is_one_of_the_condition_only_in_a_study_of_it():
    assert factors("The commonest cause was asthma.") == []
    assert factors("The commonest cause was asthma.", is_implied=True) == ["asthma"]
    assert factors("The cause of death was coma.", is_implied=True) == []


@seed(1)
@given(
    st.lists(st.sampled_from(["cough", "was due to", "causes", "and", ",", "(", ")", "dust", "İ", "5%", "were", ":"]))
)
def test_a_factor_is_never_empty(words):
    assert all(factor.strip() for factor in factors(" ".join(words), is_implied=True))
