import pytest

from classifier.demographics import patient_age, patient_sex


@pytest.mark.parametrize(
    ("text", "age"),
    [
        ("Mom wants to know if her 7 yo can have aspirin for fever", 7),
        ("Mom is worried about her 4 year old with constipation.", 4),
        ("Dad asks about his 6 yo son with bedwetting.", 6),
        ("Parents brought in their 18 month old with otitis media.", 1.5),
        ("Mother of a 3 year old with eczema asks about bleach baths.", 3),
        ("Her 4 year old has constipation. Is Miralax safe?", 4),
        ("Mom gave her 3 year old aspirin for chickenpox.", 3),
        ("grandma asks if her 5 yo grandson can take codeine", 5),
        ("Daughter asks if her 88 year old mother can take zolpidem", 88),
    ],
)
def test_the_person_asked_about_is_the_patient(text, age):
    assert (patient_age(text), patient_sex(text)) == (age, None)


@pytest.mark.parametrize(
    "text",
    [
        "Mom says her 4 yo has fifth disease. She is 12 weeks pregnant. Should she be tested?",
        "Mom says her 4 year old had strep last week and now she has a sore throat.",
        "Mom is worried about her 2 month old catching her shingles.",
        "Mother of a 3 month old with mastitis asks which antibiotic is safe.",
        "28 weeks gestation, hurt her back giving her 2 year old a bath. Is naproxen safe?",
        "Woman with back pain since giving her 2 year old a piggyback.",
        "She has insomnia. Should her 2 year old sleep elsewhere? Is zolpidem effective?",
        "Mom asks if her 3 year old can have MMR. She is at 20 weeks gestation. Can she take ibuprofen?",
        "Her 4 year old has pertussis. Should she take azithromycin?",
    ],
)
def test_a_parent_who_needs_the_care_does_not_get_the_childs_age(text):
    assert patient_age(text) is None


@pytest.mark.parametrize(
    ("text", "sex"),
    [
        ("Mom of a 3 yo with glue ear. She is worried about speech.", None),
        ("Dad brought in a 2 year old with croup. He asks whether steroids help.", None),
        ("A toddler with a mole. Mom asked if she needs a biopsy. I rang a surgeon. He said no.", None),
        ("Patient's daughter is worried. She says he is more confused.", "male"),
        ("5 yo with eczema. Mother says she scratches all night.", "female"),
        ("80 yo with dementia, her daughter asks about donepezil.", "female"),
        ("Mom called because her 9 month old has croup. He is drinking well.", "male"),
    ],
)
def test_the_sex_of_a_relative_who_speaks_is_not_the_patients(text, sex):
    assert patient_sex(text) == sex


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("Husband asks if his pregnant wife can take ibuprofen for back pain", ["pregnancy"]),
        ("He asks if his wife, who is 20 weeks pregnant, can take isotretinoin", ["pregnancy"]),
        ("He has herpes. Could he give his pregnant wife the infection? Should he take valacyclovir?", []),
    ],
)
def test_a_wifes_pregnancy_counts_when_the_drug_is_for_her(analyse, text, groups):
    assert [qualifier.group for qualifier in analyse(text).patient.qualifiers] == groups
