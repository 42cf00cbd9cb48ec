import pytest

from classifier.demographics import patient_age, patient_sex
from classifier.patient.emergencies import find_emergency
from classifier.patient.qualifiers import find_qualifiers


@pytest.mark.parametrize(
    ("text", "age", "sex"),
    [
        ("72 yo F w/ AFib", 72, "female"),
        ("55M with chest pain", 55, "male"),
        ("Thirty-five-year-old woman", 35, "female"),
        ("six-month-old boy", 0.5, "male"),
        ("18 mo girl", 1.5, "female"),
        ("24 y. o. with a cough", 24, None),
        ("a man in his 80s", 80, "male"),
        ("My daughter is 4.", 4, "female"),
        ("Her 80-year-old mother has dementia", None, "female"),
        ("had chickenpox at age 5", None, None),
        ("fever of 102 F for 3 days", None, None),
        ("she is 28 weeks", None, "female"),
    ],
)
def test_age_and_sex_are_the_patients_own(text, age, sex):
    assert (patient_age(text), patient_sex(text)) == (age, sex)


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("She is 28 weeks and has a migraine.", ["pregnancy"]),
        ("G2P1 with a UTI", ["pregnancy"]),
        ("Pregnant: is it safe for the baby?", ["pregnancy"]),
        ("She is breastfeeding her 2-month-old.", ["breastfeeding"]),
        ("My 2-year-old has chickenpox and I am pregnant.", ["pregnancy", "child"]),
        ("2-month-old, 34 weeks gestation", ["infant"]),
        ("3-week-old with a fever", ["infant"]),
        ("Is it safe in a 6 y/o?", ["child"]),
        ("15-year-old girl", ["adolescent"]),
        ("85-year-old on dialysis", ["older", "kidney"]),
        ("eGFR 25", ["kidney"]),
        ("He has cirrhosis.", ["liver"]),
        ("renal or hepatic impairment", ["kidney", "liver"]),
        ("eGFR 95", []),
        ("Diabetic nephropathy, gout flare. Is colchicine safe?", ["kidney"]),
        ("Creatinine 3.1. What dose of gabapentin?", ["kidney"]),
        ("Can I give contrast with an elevated creatinine?", ["kidney"]),
        ("Metformin with a creatinine of 1.6?", ["kidney"]),
        ("LFTs 5x normal. Can I start a statin?", ["liver"]),
        ("ALT 400, needs pain relief", ["liver"]),
        ("Her transaminases are three times the upper limit. Terbinafine?", ["liver"]),
        ("Creatinine 1.1, ALT 45, AST 2x normal. Can I start a statin?", []),
        ("He has no nephropathy. Does he need lisinopril?", []),
        ("What is the best treatment for diabetic nephropathy?", []),
        ("Do ACE inhibitors prevent diabetic nephropathy?", []),
        ("What causes elevated liver enzymes?", []),
        ("Statin with an elevated creatinine kinase?", []),
        ("She is not pregnant or breastfeeding.", []),
        ("Her pregnancy test is negative.", []),
        ("His wife is pregnant.", []),
        ("Her mother had kidney failure.", []),
        ("Can it cause liver failure?", []),
        ("He has had a cough for 3 weeks.", []),
        ("A 40-year-old who had asthma as a child", []),
    ],
)
def test_qualifiers_are_found_unless_denied_or_somebody_elses(text, groups):
    assert [qualifier.group for qualifier in find_qualifiers(text, patient_age(text))] == groups


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Allergic to penicillin. What is best for cellulitis?", {"penicillin": "allergy"}),
        ("What is best for cellulitis in a penicillin allergic adult?", {"penicillin": "allergy"}),
        ("PCN allergy, has cellulitis. What is best?", {"PCN": "allergy"}),
        ("Allergies: aspirin, naproxen. What helps gout?", {"aspirin": "allergy", "naproxen": "allergy"}),
        ("He can't tolerate colchicine. What helps gout?", {"colchicine": "contraindication"}),
        ("Naproxen is contraindicated. What helps gout?", {"Naproxen": "contraindication"}),
        ("Migraine, failed propranolol and ibuprofen. What next?", {"propranolol": "failed", "ibuprofen": "failed"}),
        ("Propranolol didn't work for her migraine. What next?", {"Propranolol": "failed"}),
        ("Besides colchicine, what helps gout?", {"colchicine": "unwanted"}),
        ("She is not allergic to penicillin. What is best for cellulitis?", {}),
        ("Is metformin contraindicated in asthma?", {}),
        ("How common is penicillin allergy?", {}),
    ],
)
def test_exclusions_are_never_search_terms(analyse, slots, text, wanted):
    question = analyse(text)
    assert {exclusion.term.text: exclusion.reason for exclusion in question.patient.exclusions} == wanted
    searched = [word for words in slots(question.questions[0]).values() for word in words]
    assert searched and not {drug.lower() for drug in wanted} & set(searched)


def test_an_allergy_is_the_problem_only_when_there_is_no_other(analyse, slots):
    alone = analyse("Can I give cephalexin to a patient allergic to penicillin?")
    assert slots(alone.questions[0]) == {"problem": ["allergy"], "intervention": ["cephalexin"]}
    assert slots(analyse("Cellulitis and a penicillin allergy. What next?").questions[0]) == {"problem": ["cellulitis"]}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("acetaminophen overdose treatment", "poisoning"),
        ("She took 30 tylenol an hour ago", "poisoning"),
        ("2 year old swallowed iron tablets", "poisoning"),
        ("My son drank some bleach", "poisoning"),
        ("He took too many of his pills", "poisoning"),
        ("He is having a stroke, what should I do?", "emergency"),
        ("The baby is not breathing", "emergency"),
        ("Patient with anaphylaxis, what dose of epinephrine?", "emergency"),
        ("How to prevent stroke?", None),
        ("How can I prevent opioid overdose?", None),
        ("Took an overdose two years ago", None),
        ("Depression unresponsive to sertraline", None),
        ("How do I treat poison ivy or food poisoning?", None),
        ("She took 20 mg of prednisone", None),
        ("What is in Midol?", None),
    ],
)
def test_poisonings_and_emergencies_are_told_from_general_questions(text, kind):
    assert find_emergency(text) == kind
