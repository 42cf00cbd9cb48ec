import pytest


def figures(result, sentence):
    text, reading = result(sentence)
    return [(f.kind, f.value, f.low, f.high, f.subject and f.subject.of(text)) for f in reading.figures]


@pytest.mark.parametrize(
    "wording",
    [
        "RR 0.72, 95% CI 0.53 to 0.97",
        "RR 0.72, 95% CI 0.53, 0.97",
        "RR, 0.72; CI95, 0.53-0.97",
        "relative risk [RR], 0.72; 95% confidence interval [CI], 0.53-0.97; P = .03",
        "risk ratio 0·72 [95% CI 0·53–0·97]",
        "RR = .72; 95 percent confidence interval, .53 to .97",
        "3 trials, 400 women; RR 0.72 (0.53 to 0.97)",
    ],
)
def test_a_ratio_is_read_however_it_is_written(result, wording):
    assert figures(result, f"Aspirin reduced the risk of stroke ({wording}).") == [("RR", 0.72, 0.53, 0.97, "stroke")]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "Aspirin reduced the risk of stroke (OR 0.6, 95% CI 0.4-0.9) and death (OR 0.8, 95% CI 0.7-0.9).",
            [("OR", 0.6, 0.4, 0.9, "stroke"), ("OR", 0.8, 0.7, 0.9, "death")],
        ),
        ("The hazard ratio for death was 1.32 (95% CI 0.98 to 1.79).", [("HR", 1.32, 0.98, 1.79, "death")]),
        ("Aspirin reduced pain (MD −0.57, 95% CI −1.95 to −0.21).", [("difference", -0.57, -1.95, -0.21, "pain")]),
        ("Aspirin reduced pain (MD -0.57, 95% CI -1.95--0.21).", [("difference", -0.57, -1.95, -0.21, "pain")]),
        ("Aspirin helped (NNT 14, 95% CI 9 to 35).", [("NNT", 14, 9, 35, None)]),
        ("Aspirin reduced the risk of stroke (HR 0.8, 90% CI 0.7-0.9).", [("HR", 0.8, None, None, "stroke")]),
        ("The prevalence of anemia was 12.5%.", [("rate", 12.5, None, None, "anemia")]),
        (
            "The sensitivity and specificity of ultrasonography were 86% (95% CI 80-91%) and 81%, respectively.",
            [("sensitivity", 86, 80, 91, "ultrasonography"), ("specificity", 81, None, None, "ultrasonography")],
        ),
        (
            "Ultrasonography had a sensitivity of 0.86 and a specificity of 0.81.",
            [("sensitivity", 86, None, None, "Ultrasonography"), ("specificity", 81, None, None, "Ultrasonography")],
        ),
        (
            "Palpation had 87% sensitivity, while ultrasonography had 81% sensitivity and 99% specificity.",
            [
                ("sensitivity", 87, None, None, "Palpation"),
                ("sensitivity", 81, None, None, "ultrasonography"),
                ("specificity", 99, None, None, "ultrasonography"),
            ],
        ),
        (
            "For ultrasonography, sensitivity was 78% and specificity 93%.",
            [("sensitivity", 78, None, None, "ultrasonography"), ("specificity", 93, None, None, "ultrasonography")],
        ),
        ("The positive likelihood ratio of ultrasonography was 4.5.", [("LR+", 4.5, None, None, "ultrasonography")]),
    ],
)
def test_each_kind_of_figure_is_tied_to_its_subject(result, sentence, expected):
    assert figures(result, sentence) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "The risk of stroke and the risk of death fell (RR 0.5 and 0.7, respectively).",
        "Risk factors were smoking (OR 2.1, 95% CI 1.2-3.0) and hypertension (OR 1.5, 95% CI 1.1-2.0).",
        "Aspirin reduced pain (RR 1.5, 95% CI 1.2 to 1.9).",
        "The hazard ratio for aspirin was 0.8 (95% CI 0.7 to 0.9).",
    ],
)
def test_a_doubtful_subject_is_left_out(result, sentence):
    found = figures(result, sentence)
    assert found and [subject for *_, subject in found] == [None] * len(found)


@pytest.mark.parametrize(
    "sentence",
    [
        "Patients took 1.5 or 2.5 tablets.",
        "The mean HR was 72.5 beats per minute, and RR 18.2 +/- 2.",
        "The relative risk reduction was 30%.",
        "Odds ratios ranged from 1.2 to 3.4.",
        "Stroke fell (RR 0.97, 95% CI 1.34 to 1.61).",
        "Stroke fell (OR 1,5).",
        "Stroke rose (RR 1.67, 95% CI 1.29 to 2. 17).",
        "Sensitivity was 80% to 90% and specificity ranged from 60% to 70%.",
        "The sensitivity and specificity were 80%, 70% and 60%.",
        "Insulin sensitivity was 30% higher.",
        "Nausea occurred in 12% of the placebo group and 30% of the aspirin group.",
        "Warfarin 2 mg/L was the mean concentration.",
        "They took amoxicillin-clavulanic acid 875 mg.",
    ],
)
def test_what_only_looks_like_a_figure_is_not_one(result, sentence):
    assert [figure for figure in figures(result, sentence) if figure[4] != "amoxicillin-clavulanic acid"] == []


def test_a_planned_ratio_is_not_a_result(read):
    assert read(abstract={"METHODS": "We sought a hazard ratio of 0.75.", "RESULTS": "Few died."})[1].figures == ()


def test_each_dose_goes_with_its_drug_and_route(read):
    methods = "Children took oral amoxicillin (40 mg/kg/day), ibuprofen 200 or 400 mg twice daily, or 75 mg of aspirin."
    text, reading = read(abstract={"METHODS": methods})
    assert [(f.subject.of(text), f.of(text), f.route) for f in reading.figures] == [
        ("amoxicillin", "40 mg/kg/day", "oral"),
        ("ibuprofen", "200 or 400 mg twice daily", ""),
        ("aspirin", "75 mg", ""),
    ]
