"""Questions as they are typed on a ward or at a kitchen table."""

import pytest


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("my 2 yo ate some warfarin", "poisoning"),
        ("i took my metformin twice by mistake", "poisoning"),
        ("took 20 mg of warfarin instead of 2 mg", "poisoning"),
        ("overdoze of aspirin", "poisoning"),
        ("looked sick so I got a digoxin level and it was 3.0", "poisoning"),
        ("is a digoxin level of 1.1 fine", None),
        ("he isnt breathing", "emergency"),
        ("cant speak and right arm is weak", "emergency"),
        ("bp 70/40 what now", "emergency"),
        ("i dont want to live anymore", "emergency"),
        ("can't breathe through my nose at night, what helps", None),
        ("had amoxicillin for 7 days instead of 10 days, is that enough", None),
        ("is ingested iron harmful to teeth", None),
        ("how do I treat gout?", None),
    ],
)
def test_emergencies_are_heard_in_hurried_words(analyse, text, kind):
    assert analyse(text).emergency == kind


@pytest.mark.parametrize(
    "text", ["my uncle is grey, clammy and clutching his chest", "hit by a truck, pale and confused"]
)
def test_an_emergency_needs_no_set_phrase(analyse, text):
    assert analyse(text).emergency == "emergency"


@pytest.mark.parametrize(
    ("text", "drug", "reason", "problem"),
    [
        ("hives with amoxicillin, what else for otitis media", "amoxicillin", "allergy", "otitis media"),
        ("alergic to amoxicillin, otitis media", "amoxicillin", "allergy", "otitis media"),
        ("amoxicilin allergy, otitis media", "amoxicillin", "allergy", "otitis media"),
        ("All: aspirin. gout tx?", "aspirin", "allergy", "gout"),
        ("gout (allergy aspirin)", "aspirin", "allergy", "gout"),
        ("cough from lisinopril, alternative for hypertension?", "lisinopril", "contraindication", "hypertension"),
        ("colchicine gave her diarrhea, what next for gout", "colchicine", "contraindication", "gout"),
        ("gout, no naproxen due to asthma", "naproxen", "contraindication", "gout"),
        ("propranolol doesnt work for my migraine", "propranolol", "failed", "migraine"),
        ("migraine, tried propranolol, next step", "propranolol", "failed", "migraine"),
    ],
)
def test_a_drug_that_harmed_or_failed_is_ruled_out(analyse, slots, text, drug, reason, problem):
    question = analyse(text)
    assert [(one.term.text, one.reason) for one in question.patient.exclusions] == [(drug, reason)]
    assert slots(question.questions[0])["problem"] == [problem]
    assert "intervention" not in slots(question.questions[0])


@pytest.mark.parametrize(
    "text",
    [
        "how to treat cough from lisinopril",
        "Gout, still in pain on naproxen. What is the maximum dose?",
        "on warfarin, what else can i take for gout",
        "rash on amoxicillin in otitis media, how common",
        "seasonal allergies: aspirin or naproxen?",
    ],
)
def test_a_drug_that_is_asked_about_or_merely_taken_is_not_ruled_out(analyse, text):
    assert analyse(text).patient.exclusions == ()


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("migraine 28 wks preg", ["pregnancy"]),
        ("pregnent with migraine", ["pregnancy"]),
        ("24w3d with migraine", ["pregnancy"]),
        ("femme à 28 SA avec migraine, quel traitement ?", ["pregnancy"]),
        ("bf mom with migraine", ["breastfeeding"]),
        ("4mo with cough", ["infant"]),
        ("ibuprofen dose 14 kg", ["child"]),
        ("gout on HD", ["kidney"]),
        ("cr 3.4, colchicine dose", ["kidney"]),
        ("MELD 24, naproxen ok?", ["liver"]),
        ("child c, naproxen ok?", ["liver"]),
        ("G3P2 58 yo with gout", []),
        ("vision 20/40, migraine", []),
        ("gout x 2 yrs", []),
        ("lost 10 kg, cough", []),
        ("no ckd or liver disease, gout", []),
        ("stopped breastfeeding, migraine", []),
    ],
)
def test_qualifiers_are_read_from_shorthand(analyse, text, groups):
    assert [qualifier.group for qualifier in analyse(text).patient.qualifiers] == groups


def test_spelt_out_shorthand_keeps_the_offsets_of_what_was_typed(analyse):
    text = "pt w/ pe, isnt on warfarin"
    assert [(found.of(text), found.name) for found in analyse(text).concepts] == [
        ("pe", "Pulmonary Embolism"),
        ("warfarin", "Warfarin"),
    ]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("what should i give silver for gout", "silver"),
        ("SILVER, MARY 54 gout", "silver"),
        ("spoke with silver about his gout", "silver"),
        ("pt name silver, gout", "silver"),
        ("gout in hand", "hand"),
        ("cashier at Target with gout", "target"),
        ("pt from buffalo with gout", "buffalo"),
    ],
)
def test_a_clinical_word_in_a_persons_or_employers_place_is_not_sent(analyse, sendable, text, word):
    sent = sendable(analyse(text))
    assert "gout" in sent and word not in sent


def test_a_bare_eponym_is_asked_about_and_not_dropped(analyse, sendable):
    question = analyse("propranolol for graves")
    assert [word.text for word in question.held_back] == ["graves"] and "graves" not in sendable(question)
    assert "graves" in sendable(analyse("propranolol for graves", confirmed=("graves",)))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Still's disease treatment", {"problem": ["adult-onset still's disease", "juvenile arthritis"]}),
        ("Are diet pills safe?", {"intervention": ["diet pills"]}),
        ("Does screening for asthma help?", {"problem": ["asthma"], "modifiers": ["screening"]}),
        ("How long to leave a patient on warfarin and heparin?", {"intervention": ["warfarin", "heparin"]}),
        ("Helicobacter pylori on biopsy. How to treat this?", {"problem": ["helicobacter pylori"]}),
    ],
)
def test_the_whole_subject_is_kept(analyse, slots, text, wanted):
    assert slots(analyse(text).questions[0]) == wanted


def test_two_bare_conditions_are_asked_about_together(analyse):
    assert not analyse("migraine and asthma").questions[0].pico.either_problem
    assert analyse("treatment of migraine and asthma").questions[0].pico.either_problem


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("When is metformin used? Which patients?", ["When is metformin used? Which patients?"]),
        ("What drugs and what dose for gout?", ["What drugs for gout?", "what dose for gout?"]),
        ("What helps gout? Colchicine? Naproxen?", ["What helps gout?", "Colchicine or Naproxen (gout)?"]),
        (
            "Is metformin safe? How often to check liver function tests?",
            ["Is metformin safe?", "How often to check liver function tests on metformin?"],
        ),
    ],
)
def test_fragments_and_follow_ups_lean_on_their_neighbours(analyse, text, wanted):
    assert [question.text for question in analyse(text).questions] == wanted


def test_a_picture_that_is_not_described_needs_detail(analyse):
    assert analyse("what does this ecg show").questions[0].needs_detail


def test_keywords_that_state_their_type_are_believed(analyse):
    assert analyse("differential diagnosis of cough while on lisinopril").types[0].code.startswith("1.1.")
    assert not analyse("review article on gout").types[0].code.startswith("1.1.")


def test_the_encoder_is_told_what_an_abbreviation_stands_for(analyse):
    assert "Pulmonary Embolism" in analyse("How is PE treated?").questions[0].english
