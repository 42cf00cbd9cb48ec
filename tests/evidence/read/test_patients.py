import pytest

from classifier.question import Group


def groups(read, title="Aspirin for pain.", methods="", **fields):
    return set(read(title, {"METHODS": methods} if methods else "", **fields)[1].groups)


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Amoxicillin for otitis media in children.", {Group.CHILD}),
        ("Sumatriptan in pregnancy and the risk of asthma in children.", {Group.PREGNANCY}),
        ("Warfarin in elderly patients on haemodialysis.", {Group.OLDER, Group.KIDNEY}),
        ("Aspirin in patients with cirrhosis.", {Group.LIVER}),
        ("Anemia in non-pregnant women.", set()),
        ("Metformin and pregnancy rates in infertility.", set()),
        ("Hypertension in adult survivors of childhood cancer.", set()),
        ("Ibuprofen and the risk of renal failure.", set()),
        ("Hepatic failure in a patient taking simvastatin.", set()),
        ("Aspirin in women of child-bearing age.", set()),
    ],
)
def test_a_title_names_who_was_studied(read, title, expected):
    assert groups(read, title) == expected


@pytest.mark.parametrize(
    ("methods", "expected"),
    [
        ("We enrolled 200 pregnant women.", {Group.PREGNANCY}),
        ("We enrolled 90 patients aged 6 to 12 years.", {Group.CHILD}),
        ("We enrolled 90 patients aged 65 years or older.", {Group.OLDER}),
        ("We enrolled 90 patients aged 18 to 65 years.", set()),
        ("We enrolled 200 adults. Pregnant women and children were excluded.", set()),
        ("We enrolled 200 adults without renal impairment.", set()),
        ("Exclusion criteria were pregnancy and cirrhosis.", set()),
    ],
)
def test_methods_name_who_was_studied_and_who_was_not(read, methods, expected):
    assert groups(read, methods=methods) == expected


def test_a_group_in_the_background_was_not_studied(read):
    _, reading = read(abstract={"BACKGROUND": "Asthma is common in children.", "METHODS": "We enrolled 90 adults."})
    assert (reading.groups, reading.adults) == ((), True)


def test_an_age_heading_counts_only_without_adults(read):
    assert groups(read, headings=[("", "Adolescent"), ("", "Adult"), ("", "Aged")]) == set()
    _, reading = read(headings=[("", "Child"), ("", "Humans")])
    assert (reading.groups, reading.adults) == ((Group.CHILD,), False)


@pytest.mark.parametrize(
    ("methods", "expected"),
    [
        ("Two hundred and forty-one patients were randomized to aspirin (n = 120) or placebo (n = 121).", 241),
        ("Between 1998 and 2001, 13 388 women at 40 centres were randomly assigned to 100 mg of aspirin.", 13388),
        ("We randomly assigned 714 patients to aspirin and 715 to placebo.", None),
        ("Of 900 patients screened, 351 were randomized.", 351),
        ("Patients took 300 mg of aspirin for 12 weeks.", None),
    ],
)
def test_the_sample_size_is_a_stated_total(read, methods, expected):
    assert read(abstract={"METHODS": methods})[1].sample_size == expected


@pytest.mark.parametrize(
    "results", ["We identified 240 studies, of which 12 met the criteria.", "Twelve of 86 studies met the criteria."]
)
def test_studies_that_were_only_screened_are_not_counted(read, results):
    abstract = {"RESULTS": results}
    assert read("Aspirin for pain: a systematic review.", abstract)[1].study_count in (None, 12)
