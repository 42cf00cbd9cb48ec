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


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("34F EGA 22w cellulitis", ["pregnancy"]),
        ("38+2, itching", ["pregnancy"]),
        ("she's due in 3 weeks and has hemorrhoids", ["pregnancy"]),
        ("She's 8 mos pregnant", ["pregnancy"]),
        ("wants to start a family, on valproate", ["pregnancy"]),
        ("postpartum and nursing, hypertension", ["breastfeeding"]),
        ("eczema in an 18 mo", ["child"]),
        ("6/52 baby with reflux", ["infant"]),
        ("teenage girl with anemia", ["adolescent"]),
        ("HD MWF, gabapentin dose", ["kidney"]),
        ("CTP class C, insomnia", ["liver"]),
        ("gestational diabetes 10 years ago, now prediabetes", []),
        ("History of ectopic pregnancy", []),
        ("Miscarriage in first trimester", []),
        ("wife is expecting, can he take finasteride", []),
        ("doesn't breastfeed, hypertension", []),
        ("Should I treat a symptomatic patient when his child has strep?", []),
        ("3 day old wound, can I suture it", []),
        ("AKI resolved, restart lisinopril?", []),
        ("father died of cirrhosis, patient has gout", []),
    ],
)
def test_qualifiers_are_read_in_ward_words(text, groups):
    assert [qualifier.group for qualifier in find_qualifiers(text, patient_age(text))] == groups


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("used colchicine for 2 weeks with no change, gout", {"colchicine": "failed"}),
        ("gave amoxicillin, symptoms persist, otitis media", {"amoxicillin": "failed"}),
        ("neither ibuprofen nor naproxen helps, migraine", {"ibuprofen": "failed", "naproxen": "failed"}),
        ("cannot prescribe naproxen, gout", {"naproxen": "contraindication"}),
        ("lisinopril caused a cough so we stopped it, hypertension", {"lisinopril": "contraindication"}),
        ("not keen on propranolol, migraine", {"propranolol": "unwanted"}),
        ("reacts to aspirin, migraine", {"aspirin": "allergy"}),
        ("angioedema on lisinopril, BP treatment", {"lisinopril": "allergy"}),
        ("isn't allergic to aspirin, migraine", {}),
        ("outgrew her penicillin allergy, cellulitis", {}),
        ("tried propranolol and it helps, what dose for migraine", {}),
        ("has not yet tried propranolol, migraine", {}),
        ("Does colchicine not work for gout?", {}),
    ],
)
def test_a_verdict_on_a_drug_needs_no_set_phrase(analyse, text, wanted):
    assert {one.term.text: one.reason for one in analyse(text).patient.exclusions} == wanted


@pytest.mark.parametrize(
    "text",
    [
        "4 yr old wets the bed every nite, tried cutting fluids",
        "my toddler ate a crayon",
        "she takes 10 different pills a day, how to deprescribe",
        "swallowed a cherry pit",
        "PPI or swallowed steroid first for EoE?",
    ],
)
def test_an_everyday_complaint_raises_no_alarm(analyse, text):
    assert analyse(text).emergency is None


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("55 yo man, brother on dialysis. What helps gout?", []),
        ("My brother is on dialysis. Can I take ibuprofen?", []),
        ("My mother is on dialysis, what can she take?", ["kidney"]),
        ("Wife reports he has cirrhosis. What is safe?", ["liver"]),
        ("Her son has cirrhosis. What can I give him?", ["liver"]),
        ("Young mother on dialysis with cystitis", ["kidney"]),
        ("Mom is breastfeeding and has mastitis", ["breastfeeding"]),
        ("2 week old, mom is breastfeeding", ["breastfeeding", "infant"]),
        ("5 yo with fever, mom is pregnant", ["child"]),
        ("FH: father cirrhosis, mother CKD. What helps gout?", []),
        ("She is afraid of ending up on dialysis", []),
        ("If he ever needs dialysis we will refer. What helps gout?", []),
        ("If she gets pregnant, is lamotrigine safe?", ["pregnancy"]),
        ("Not sure if she is pregnant. Can she take doxycycline?", ["pregnancy"]),
        ("Had AKI last year, fully recovered", []),
        ("Cirrhosis, encephalopathy resolved", ["liver"]),
    ],
)
def test_a_state_counts_only_if_it_is_the_patients_and_real(text, groups):
    assert [qualifier.group for qualifier in find_qualifiers(text, patient_age(text))] == groups


@pytest.mark.parametrize(
    ("story", "drugs"),
    [
        ("Takes lisinopril and aspirin.", ["lisinopril", "aspirin"]),
        ("Meds: metformin, warfarin.", ["metformin", "warfarin"]),
        ("Wants to stop omeprazole.", ["omeprazole"]),
        ("Mom wants amoxicillin.", []),
        ("Thinking about starting metformin.", []),
        ("Was on warfarin until last spring.", []),
        ("Her husband takes warfarin.", []),
        ("Denies taking ibuprofen.", []),
    ],
)
def test_a_drug_is_taken_only_if_the_text_says_so(analyse, story, drugs):
    assert [term.text for term in analyse(f"{story} What is the best treatment for gout?").patient.drugs] == drugs


@pytest.mark.parametrize(
    ("text", "excluded"),
    [
        ("Father had anaphylaxis to penicillin. 8 yo with cellulitis, what is best?", []),
        ("Mom says he is allergic to penicillin. 8 yo with cellulitis, what is best?", ["penicillin"]),
        ("Mom tried ibuprofen with no relief. 8 yo with migraine, what next?", ["ibuprofen"]),
        ("Who shouldn't take sumatriptan?", []),
    ],
)
def test_only_the_patients_own_allergy_or_failure_excludes(analyse, text, excluded):
    assert [one.term.text for one in analyse(text).patient.exclusions] == excluded


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("She is six months gone.", ["pregnancy"]),
        ("Third baby on the way.", ["pregnancy"]),
        ("She is in her 7th month.", ["pregnancy"]),
        ("She is in her 7th month of chemotherapy.", []),
        ("She feeds at the breast.", ["breastfeeding"]),
        ("Could my children inherit this?", []),
        ("My kids keep bringing home colds.", []),
        ("My children have worms.", ["child"]),
        ("Can raised LFTs be due to celiac disease?", []),
        ("Mildly raised ALT. What next?", []),
        ("What is the survival after renal transplant?", []),
        ("Can a kidney transplant patient have ibuprofen?", ["kidney"]),
        ("Is ibuprofen safe with tacrolimus after a kidney transplant?", ["kidney"]),
        ("She works in a dialysis center.", []),
        ("Can lithium result in renal impairment?", []),
    ],
)
def test_a_group_is_told_from_a_topic_an_heir_and_a_workplace(text, groups):
    assert [qualifier.group for qualifier in find_qualifiers(text, None)] == groups


def test_the_name_of_a_condition_gives_no_sex():
    assert patient_sex("What treats male pattern hair loss?") is None
    assert patient_sex("Does she have male-pattern baldness?") == "female"


@pytest.mark.parametrize(
    ("story", "excluded"),
    [
        ("She came out in welts on ibuprofen.", True),
        ("Ibuprofen brings him out in a rash.", True),
        ("Ibuprofen sets off his asthma.", True),
        ("He had an anaphylactic episode following ibuprofen.", True),
        ("Adverse reaction to ibuprofen in the past.", True),
        ("She went into anaphylactic shock when given ibuprofen.", True),
        ("Her brother came out in welts on ibuprofen, but she is well.", False),
        ("Her hives settled with cetirizine.", False),
    ],
)
def test_a_reaction_in_lay_words_excludes_its_drug(analyse, story, excluded):
    assert bool(analyse(f"{story} What treats gout?").patient.exclusions) is excluded


def test_a_swallowed_object_raises_the_notice_but_is_searched_as_a_foreign_body(analyse):
    question = analyse("My toddler swallowed a coin. Does he need endoscopy?")
    (problem,) = question.questions[0].pico.problem
    assert (question.emergency, problem.name, problem.sent) == ("poisoning", "Foreign Bodies", None)
    assert [detail.text for detail in problem.narrowed_by] == ["coin"]


@pytest.mark.parametrize(
    ("story", "group"),
    [
        ("Her midwife sent her in.", "pregnancy"),
        ("Fundal height 30 cm.", "pregnancy"),
        ("Booked for a caesarean in May.", "pregnancy"),
        ("Baby is latching well.", "breastfeeding"),
    ],
)
def test_maternity_care_tells_of_a_pregnancy_or_breastfeeding(analyse, story, group):
    assert group in [one.group.value for one in analyse(f"{story} What treats migraine?").patient.qualifiers]


@pytest.mark.parametrize(
    "text",
    [
        "migraine sumatriptan failed naproxen",
        "migraine on naproxen failed sumatriptan",
        "migraine on sumatriptan switch",
        "migraine sumatriptan refractory naproxen",
    ],
)
def test_in_keywords_one_failure_rules_out_one_drug(analyse, text):
    assert [one.term.text for one in analyse(text).patient.exclusions] == ["sumatriptan"]
