"""The ways in which clinicians' own wording hides what a question is about."""

import pytest


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("What causes elevated serum calcium?", "hypercalcemia"),
        ("Her calcium is still very low. Why?", "hypocalcemia"),
        ("Ca 12.4, what is the workup?", "hypercalcemia"),
        ("K 6.2, what to do?", "hyperkalemia"),
        ("What would cause a sodium of 124?", "hyponatremia"),
        ("BP 190/110, how should I treat?", "hypertension"),
        ("What follow-up does a small head circumference need?", "microcephaly"),
        ("K 5.9 and a flare of gout. What is the best treatment?", "gout flare"),
    ],
)
def test_an_abnormal_result_is_the_condition_that_it_defines(analyse, slots, text, problem):
    assert slots(analyse(text).questions[0])["problem"] == [problem]


@pytest.mark.parametrize(
    "text",
    [
        "Does a low sodium diet help gout?",
        "Calcium 12 mg daily for gout?",
        "Calcium 9.4, how do I treat gout?",
        "What causes high urine calcium?",
        "Is calcium, high dose, good for gout?",
    ],
)
def test_a_diet_a_dose_or_a_normal_value_is_no_finding(analyse, sendable, text):
    assert "emia" not in sendable(analyse(text))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Which test detects a tethered cord?", "tethered cord"),
        ("What causes jaw clicking?", "jaw clicking"),
        ("What would cause a jaw tremor?", "jaw tremor"),
        ("How do you treat plantar warts?", "plantar warts"),
        ("How do you treat loss of libido?", "loss of libido"),
        ("How do you treat anemia of chronic disease?", "anemia of chronic disease"),
        ("He has Sturge-Weber. What is the prognosis?", "sturge-weber"),
        ("What causes palpitations?", "palpitations"),
        ("She has chest pain. What could explain the pain?", "chest pain"),
        ("Could this patient with fever and a cough have pneumonia?", "pneumonia"),
        ("What causes longitudinal ridging of the hand?", "longitudinal ridging of the hand"),
        ("He has gout. What is the differential diagnosis of U waves?", "u waves"),
        ("He has an osteosarcoma. What is the prognosis of this cancer?", "osteosarcoma"),
        ("What causes palpitations (not chest pain or dyspnea)?", "palpitations"),
    ],
)
def test_a_complaint_keeps_the_words_that_make_it_one(analyse, slots, text, problem):
    assert slots(analyse(text).questions[0])["problem"] == [problem]


@pytest.mark.parametrize(
    ("text", "vaccine"),
    [
        ("After a lapse in her hepatitis B series, must she start over?", "Hepatitis B Vaccines"),
        ("Is varicella (chickenpox) vaccine safe?", "Chickenpox Vaccine"),
    ],
)
def test_a_vaccine_is_not_taken_for_its_disease(analyse, text, vaccine):
    frame = analyse(text).questions[0].pico
    assert ([term.name for term in frame.intervention], frame.problem) == ([vaccine], ())


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Does an aunt's breast cancer mean she needs mammograms?",
            {"problem": ["breast cancer"], "population": ["family history"], "intervention": ["mammograms"]},
        ),
        ("My mother's breast cancer: what is the treatment?", {"problem": ["breast cancer"]}),
        (
            "How long do you continue naproxen or colchicine for gout?",
            {"problem": ["gout"], "intervention": ["naproxen"], "comparison": ["colchicine"]},
        ),
        ("Croup. Is mist any good?", {"problem": ["croup"], "intervention": ["mist"]}),
        (
            "Does clonidine help nicotine withdrawal?",
            {"problem": ["nicotine withdrawal"], "intervention": ["clonidine"]},
        ),
        ("What germs can cause pneumonia?", {"problem": ["pneumonia"]}),
        (
            "What to do about dysuria with a negative urinalysis?",
            {"problem": ["dysuria"], "modifiers": ["negative", "urinalysis"]},
        ),
        (
            "She had a splenectomy. Should I give penicillin?",
            {"problem": ["splenectomy"], "intervention": ["penicillin"]},
        ),
        ("What does the American Academy of Pediatrics advise for croup?", {"problem": ["croup"]}),
    ],
)
def test_what_is_only_mentioned_is_told_from_what_is_asked(analyse, slots, text, wanted):
    assert slots(analyse(text).questions[0]) == wanted


def test_a_feared_diagnosis_does_not_displace_the_complaint(analyse, slots):
    text = "I wish I had a list of things that might cause shortness of breath. Concerned about pulmonary embolism."
    assert [slots(question)["problem"] for question in analyse(text).questions] == [["shortness of breath"]]


def test_a_choice_that_follows_a_question_is_part_of_it(analyse, slots):
    (question,) = analyse("Which test is best for appendicitis? MRI or ultrasound?").questions
    assert slots(question) == {"problem": ["appendicitis"], "intervention": ["mri"], "comparison": ["ultrasound"]}


def test_a_question_does_not_borrow_the_problem_of_a_later_one(analyse, slots):
    first = analyse("What are the indications for MRI? Is it of use in gout?").questions[0]
    assert slots(first) == {"intervention": ["mri"]}


def test_a_question_about_a_claim_keeps_the_claims_drug(analyse, slots):
    (question,) = analyse("A colleague gives prednisone for croup. Is there any evidence for that?").questions
    assert slots(question) == {"problem": ["croup"], "intervention": ["prednisone"]}


def test_doing_it_is_causing_the_earlier_complaint(analyse, slots):
    second = analyse("What would cause back pain? Would prostatitis do it?").questions[1]
    assert slots(second) == {"intervention": ["prostatitis"], "outcome": ["back pain"]}


@pytest.mark.parametrize(
    ("text", "needs_detail"),
    [
        ("Should we start this child on antibiotics?", True),
        ("Does she need an MRI?", True),
        ("How do I bill for a home visit?", False),
        ("Which antibiotic should I use?", True),
        ("Otitis media. Should we start this child on antibiotics?", False),
        ("Does this child need the hepatitis B vaccine?", False),
    ],
)
def test_whether_a_patient_needs_something_depends_on_what_is_wrong(analyse, text, needs_detail):
    assert analyse(text).questions[0].needs_detail is needs_detail


@pytest.mark.parametrize(
    ("text", "branch"),
    [
        ("What are the options for ruling out appendicitis?", "1.3."),
        ("Nicotine gum. What is the dose?", "2.1.1.2"),
        ("glipizide timing", "2.1.1.3"),
        ("What general information do I need to know about gout?", ("1.5.", "5.1.1.1")),
        ("Croup. Is mist any good?", ("2.1.2.", "2.2.1.")),
    ],
)
def test_a_type_that_the_wording_states_is_followed(analyse, text, branch):
    assert analyse(text).types[0].code.startswith(branch)


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("UTI, 32 wks, which antibiotic?", ["pregnancy"]),
        ("31 y/o, 24+3, with migraine. Sumatriptan?", ["pregnancy"]),
        ("EGA 18 weeks, has cellulitis. Doxycycline?", ["pregnancy"]),
        ("+UPT, on warfarin. What now?", ["pregnancy"]),
        ("Can lisinopril harm the fetus?", ["pregnancy"]),
        ("Pregnancy test negative. Doxycycline for cellulitis?", []),
        ("No chance of pregnancy. Warfarin for stroke?", []),
        ("45 yo G2P1 with menorrhagia. Naproxen?", []),
        ("55 yo man, back pain, 16 weeks, MRI?", []),
        ("Denies pregnancy or breastfeeding. Doxycycline for cellulitis?", []),
        ("She nurses her 3 month old. Sertraline for depression?", ["breastfeeding"]),
        ("A patient who is 4-months postpartum and breastfeeding. Sertraline?", ["breastfeeding"]),
        ("otitis media 18mo amoxicillin dose", ["child"]),
        ("Back pain for 18 mo, which dose of naproxen?", []),
        ("Three-and-a-half-week-old with fever. Workup?", ["infant"]),
        ("4 m.o. with eczema", ["infant"]),
        ("Woman of child-bearing age with migraine, which drug?", []),
        ("Mr Child has gout. Colchicine?", []),
        ("eGFR is down to 28. Continue metformin?", ["kidney"]),
        ("HD patient with cellulitis, cephalexin dose", ["kidney"]),
        ("No h/o kidney disease. Naproxen for gout?", []),
        ("Her father is on dialysis. She has gout. Naproxen?", []),
    ],
)
def test_a_risk_group_is_heard_and_its_denial_is_not(analyse, text, groups):
    assert [qualifier.group for qualifier in analyse(text).patient.qualifiers] == groups


@pytest.mark.parametrize(
    ("text", "excluded"),
    [
        ("Allergic to naproxen and to colchicine. What for gout?", ["naproxen", "colchicine"]),
        ("Can't do NSAIDs. What for gout?", ["nsaids"]),
        ("Refuses warfarin. What prevents stroke?", ["warfarin"]),
        ("Was on sertraline but it didn't help. What else for depression?", ["sertraline"]),
        ("Amoxicillin x10d, no better. What next for otitis media?", ["amoxicillin"]),
        ("Failed 2 SSRIs. What next for depression?", ["ssris"]),
        ("Penicillin allergy was ruled out. What for cellulitis?", []),
        ("Is it true that antibiotics don't help croup?", []),
        ("Is pneumonia ever resistant to penicillin?", []),
        ("History of warfarin-induced skin necrosis. What prevents stroke in atrial fibrillation?", ["warfarin"]),
        ("How is warfarin-induced skin necrosis treated?", []),
        ("Had a GI bleed on naproxen. What is the best drug for gout?", ["naproxen"]),
    ],
)
def test_a_drug_is_excluded_only_for_this_patient(analyse, text, excluded):
    assert [exclusion.term.text.lower() for exclusion in analyse(text).patient.exclusions] == excluded


@pytest.mark.parametrize("finding", ["sharp chest pain", "bright red bleeding"])
def test_an_adjective_that_is_also_a_surname_is_not_held_back(analyse, finding):
    assert analyse(f"What causes {finding}?").held_back == ()


@pytest.mark.parametrize(
    "text", ["Mr Sharp has gout. Best drug?", "Sharp has gout. Best drug?", "Mary Bright, gout. Best drug?"]
)
def test_the_same_word_used_as_a_name_stays_out_of_the_frame(analyse, text):
    frame = analyse(text).questions[0].pico
    assert [term.text for term in (*frame.problem, *frame.modifiers, *frame.population)] == ["gout"]


def test_a_remedy_named_for_its_condition_gives_both_terms(analyse):
    frame = analyse("Do warts plasters work?").questions[0].pico
    assert [term.text for term in (*frame.problem, *frame.intervention)] == ["warts", "plasters"]


def test_a_patient_called_by_their_role_is_no_name(analyse):
    assert analyse("A rash, although child says he was not bitten. What is the treatment?").held_back == ()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Is varicella (Jane Doe) vaccine safe?", "doe"),
        ("Saw Mary Sturge-Weber today for gout. Treatment?", "weber"),
        ("Tanner's gout score is high. Treatment?", "tanner"),
    ],
)
def test_completing_a_name_sends_nobodys(analyse, sendable, text, name):
    assert name not in sendable(analyse(text))


@pytest.mark.parametrize(
    ("text", "problem", "intervention"),
    [
        ("Can a hysterectomy patient have ibuprofen?", ["hysterectomy"], ["ibuprofen"]),
        ("Do ear drops help otitis media?", ["otitis media"], ["ear drops"]),
        ("What virus causes croup?", ["croup"], []),
        ("What would cause dyspnea when the chest x-ray looks fine?", ["dyspnea"], []),
        (
            "68F with hypertension, gout and asthma. Comes in with 3 days of cough. What is the best treatment?",
            ["cough"],
            [],
        ),
        (
            "Man with asthma and gout. A scan last week showed pneumonia. What follow-up does he need?",
            ["pneumonia"],
            [],
        ),
        ("Her husband has asthma. She has migraine. Does aspirin work?", ["migraine"], ["aspirin"]),
        ("70M with cirrhosis and pneumonia. Which antibiotic?", ["pneumonia"], ["antibiotic"]),
    ],
)
def test_what_is_asked_about_is_not_lost_among_the_circumstances(analyse, slots, text, problem, intervention):
    found = slots(analyse(text).questions[0])
    assert (found.get("problem", []), found.get("intervention", [])) == (problem, intervention)


def test_swallowed_tablets_are_a_poisoning_and_not_a_treatment(analyse, slots):
    question = analyse("2 year old swallowed 20 iron tablets an hour ago. What is the treatment?").questions[0]
    assert slots(question)["problem"] == ["poisoning", "overdose"]
    assert question.pico.either_problem
