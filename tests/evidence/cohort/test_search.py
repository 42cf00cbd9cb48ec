import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from evidence.cohort.description import parse_description
from evidence.cohort.notes import read_charts
from evidence.cohort.profile import read_profile
from evidence.cohort.search import CohortSearch, Switches
from evidence.cohort.wording import understood_as
from medtext.errors import CurbsideError


@pytest.fixture
def search(toolkit, tmp_path):
    def run(text, notes, **switches):
        for name, content in notes.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        profiles = [read_profile(chart, toolkit) for chart in read_charts(tmp_path, run.warnings.append)]
        return CohortSearch(parse_description(text, toolkit), toolkit.vocabulary, Switches(**switches)).rank(profiles)

    run.warnings = []
    return run


def ids(patients):
    return [patient.id for patient in patients]


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        ("women over 60 with CHF", ["female", "age 61 or more", "Heart Failure"]),
        ("Black men aged 40-65 with gout", ["male", "black", "age 40 to 65", "Gout"]),
        ("men and women 65 or older", ["age 65 or more"]),
        ("children under 5 with asthma", ["age 0 to 4", "Asthma"]),
        ("gout in people older than 50 and younger than 70", ["age 51 to 69", "Gout"]),
        ("patients in their 70s with cough for over 3 weeks", ["age 70 to 79", "Cough", "not checked: over 3 weeks"]),
        ("asthma, gout or stroke, on warfarin", ["Asthma or Gout or Stroke", "Warfarin"]),
        ("AFib but not on warfarin", ["Atrial Fibrillation", "not Warfarin"]),
        ("a family history of breast cancer", ["family history of Breast Neoplasms"]),
        ("pneumonia and allergic to penicillin", ["Pneumonia", "allergy to Penicillins"]),
        ("gout and a BMI over 40", ["Gout", '"BMI"', "not checked: over 40"]),
        ("children under 18 months with asthma", ["age 0 to 1", "Asthma", "not checked: under 18 months"]),
        ("asthma stage 3 or 4", ["Asthma (stage 3)"]),
        ("AFib, off warfarin", ["Atrial Fibrillation", "not Warfarin"]),
        ("not on warfarin, but allergic to penicillin", ["not Warfarin", "allergy to Penicillins"]),
        ("gout and no known allergy to penicillin", ["Gout", "no allergy to Penicillins"]),
        ("pts w/ gout w/o asthma", ["Gout", "not Asthma"]),
        ("WOMEN OVER SIXTY-FIVE", ["female", "age 66 or more"]),
        ("non-diabetic over-65s with gout", ["age 66 or more", "not Diabetes Mellitus", "Gout"]),
        ("right knee pain", ["Knee + Pain (right)"]),
    ],
)
def test_understands_a_description(toolkit, text, understood):
    assert understood_as(parse_description(text, toolkit)) == understood


@pytest.mark.parametrize("text", ["", "all the patients", "x" * 1001, "children over 40"])
def test_refuses_a_description_that_selects_nothing(toolkit, text):
    with pytest.raises(CurbsideError):
        parse_description(text, toolkit)


def test_ranks_by_distinct_criteria_and_shows_each_sentence(search):
    patients = search(
        "women over 60 with heart failure on a loop diuretic",
        {
            "both.txt": "72 yo F with CHF.\n\nMEDICATIONS\nLasix 40 mg\n",
            "one.txt": "An 80-year-old woman. Heart failure. Heart failure is worse. CHF again.",
            "ageless.txt": "She has heart failure and takes bumetanide.",
            "young.txt": "A 45-year-old woman with heart failure, on furosemide.",
            "man.txt": "A 70-year-old man with heart failure, on furosemide.",
            "well.txt": "A 70-year-old woman with a cough.",
        },
    )
    assert ids(patients) == ["both", "ageless", "one"]
    assert [(one.name, one.sentence, one.section) for one in patients[0].matches] == [
        ("Heart Failure", "72 yo F with CHF.", "other"),
        ("Furosemide", "Lasix 40 mg", "medications"),
    ]
    assert [patient.missing for patient in patients] == [(), ("age",), ("loop diuretic",)]


def test_sum_scoring_counts_every_match(search):
    notes = {"both.txt": "Gout and asthma.", "often.txt": "Gout. Gout again. More gout."}
    assert ids(search("gout and asthma", notes)) == ["both", "often"]
    assert ids(search("gout and asthma", notes, sum_scoring=True)) == ["often", "both"]


def test_denied_possible_and_family_mentions_do_not_count(search):
    notes = {
        "has.txt": "Family history: gout.\n\nHe had a stroke.",
        "denies.txt": "No history of stroke.",
        "risk.txt": "We discussed the risk of stroke.",
        "father.txt": "Her father had a stroke.",
        "section.txt": "FAMILY HISTORY\n\nFather: stroke\n\nPLAN\n\nRest.",
    }
    assert ids(search("stroke", notes)) == ["has"]
    assert sorted(ids(search("stroke", notes, negation=False))) == ["denies", "has", "risk"]
    assert sorted(ids(search("family history of stroke", notes))) == ["father", "section"]


def test_an_allergy_or_a_stopped_drug_is_not_a_medication(search):
    notes = {
        "takes.txt": "Allergies: none\nMedications: amoxicillin",
        "listed.txt": "ALLERGIES: amoxicillin\nPLAN: rest",
        "prose.txt": "She is allergic to amoxicillin.",
        "stopped.txt": "We stopped amoxicillin.",
    }
    assert ids(search("on penicillins", notes)) == ["takes"]
    assert ids(search("allergic to penicillin", notes)) == ["listed", "prose"]


def test_without_excludes(search):
    notes = {"a.txt": "AFib, on warfarin.", "b.txt": "AFib. Not taking warfarin."}
    assert ids(search("atrial fibrillation not on anticoagulants", notes)) == ["b"]


@pytest.mark.parametrize(
    ("text", "kept", "dropped"),
    [
        ("gout, not allergic to penicillin", "Gout. On amoxicillin.", "Gout. Allergic to amoxicillin."),
        ("gout without penicillin allergy", "Gout. On amoxicillin.", "Gout. Allergies: amoxicillin"),
        ("gout with no family history of stroke", "Gout. He had a stroke.", "Gout. His father had a stroke."),
        ("patients who stopped warfarin", "Warfarin was held.", "Continue warfarin."),
        ("on warfarin", "Switched to warfarin.", "Switched from warfarin to aspirin."),
        ("on warfarin", "She takes warfarin.", "Her husband takes warfarin. We will consider warfarin."),
        ("stroke", "Stroke is likely.", "Stroke is unlikely."),
        ("stroke", "Stroke, on aspirin.", "Stroke prevention with aspirin. Concern for possible stroke."),
        ("stroke", "Brings her sister with her. Had a stroke.", "Sister with stroke. Her son had stroke."),
        ("on warfarin", "Stop aspirin and start warfarin.", "Stop aspirin and warfarin."),
        ("smokers", "He smokes daily.", "Never smoker. Smoking status: never."),
        ("gout", "Asthma: no\nGout: yes\n", "Gout: no\nAsthma: yes\n"),
        ("gout in people under 60", "Gout.", "DOB: 03/04/1940\nGout."),
        ("hypertension", "Gestational hypertension.", "Pulmonary hypertension."),
        ("had a colonoscopy", "Colonoscopy was normal.", "She declined colonoscopy. Colonoscopy is recommended."),
    ],
)
def test_tells_near_wordings_apart(search, text, kept, dropped):
    assert ids(search(text, {"kept.txt": kept, "dropped.txt": dropped})) == ["kept"]


def test_a_site_and_its_complaint_must_share_a_sentence(search):
    assert ids(search("knee pain", {"a.txt": "Pain in the left knee.", "b.txt": "Chest pain. Knee normal."})) == ["a"]


def test_ethnicity_is_read_only_of_people(search):
    notes = {"a.txt": "A Caucasian man with gout.", "b.txt": "Gout. White count 9.", "c.txt": "Race: Black\nGout."}
    assert [(one.id, one.missing) for one in search("white patients with gout", notes)] == [
        ("a", ()),
        ("b", ("ethnicity",)),
    ]


def test_icd_codes_count_in_a_header_only(search):
    notes = {
        "nine/r1.xml": "<report><discharge_diagnosis>428.0,401.9</discharge_diagnosis>"
        "<report_text>A **AGE[in 70s]-year-old woman, BP < 140, A&O.</report_text></report>",
        "ten.txt": "ICD-10: I50.22\nAge: 66\nSex: F\nDoing well.",
        "number.txt": "A 70-year-old woman. Platelets 428.0 today.",
    }
    patients = search("women over 60 with heart failure", notes)
    assert [(one.id, one.matches[0].text, one.missing) for one in patients] == [
        ("nine", "428.0", ()),
        ("ten", "I50.22", ()),
    ]
    assert search("heart failure", notes, icd=False) == []


def test_a_subfolder_is_one_patient_and_tags_name_sections(search):
    notes = {
        "p.1/a.txt": "Gout.",
        "p.1/b.xml": '<note sex="M"><familyHistory><item>Stroke</item></familyHistory>'
        "<med>No <b>aspirin</b></med></note>",
    }
    [patient] = search("men with gout, stroke and aspirin", notes)
    assert (patient.id, patient.missing) == ("p.1", ("stroke", "aspirin"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_reads_notes_as_editors_save_them(search, encoding):
    [patient] = search("Crohn disease", {"a.TXT": "PROBLEMS\r\nNo gout\r\nCrohn’s disease\r\n".encode(encoding)})
    assert patient.matches[0].sentence == "Crohn’s disease"


def test_names_the_files_it_leaves_out(search):
    notes = {"a.txt": "Gout.", "b.pdf": b"%PDF gout", "c.xml": "<r>gout", ".DS_Store": b"\0"}
    assert ids(search("gout", notes)) == ["a"]
    assert [warning.split(":")[0] for warning in search.warnings] == ["Left out b.pdf", "Left out c.xml"]


def test_xml_cannot_pull_in_another_file(search, tmp_path_factory):
    other = tmp_path_factory.mktemp("other") / "other.txt"
    other.write_text("gout")
    note = f'<!DOCTYPE r [<!ENTITY x SYSTEM "{other.as_uri()}">]><r>Asthma. &x;</r>'
    assert search("asthma and gout", {"a.xml": note})[0].missing == ("gout",)


def test_a_folder_that_only_wraps_the_notes_is_pointed_out(search):
    assert ids(search("gout", {"notes/a.txt": "Gout.", "notes/b.txt": "Asthma."})) == ["notes"]
    assert "give that folder instead" in search.warnings[0]


def test_an_empty_folder_is_an_error(search):
    with pytest.raises(CurbsideError, match="no notes"):
        search("gout", {})


@pytest.mark.parametrize(
    ("note", "sentence"),
    [
        ("<r><![CDATA[A&P for heart failure, BP < 140.]]></r>", "A&P for heart failure, BP < 140."),
        ("<r>Has heart&nbsp;failure &amp; BP < 140&#12;</r>", "Has heart failure & BP < 140"),
        ("<r>Problems:<list><item>No gout</item><item>heart failure</item></list></r>", "heart failure"),
        ("<r>Known<br/>heart failure</r>", "Known heart failure"),
        ("Ménière’s and heart failure.\n\nCaf".encode() + b"\xc3", "Ménière’s and heart failure."),
    ],
)
def test_a_note_s_words_are_found_and_quoted_as_written(search, note, sentence):
    [patient] = search("heart failure", {"a.xml" if isinstance(note, str) else "a.txt": note})
    assert patient.matches[0].sentence == sentence


def test_a_linked_folder_is_read_once_and_a_table_is_not_one_patient(search, tmp_path, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    (elsewhere / "a.txt").write_text("Gout.")
    (tmp_path / "linked").symlink_to(elsewhere)
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "lost.txt").symlink_to(tmp_path / "nowhere")
    assert ids(search("gout", {"all.csv": "id,note\n1,gout\n2,asthma"})) == ["linked"]
    assert [warning.split(":")[0][9:] for warning in search.warnings] == ["loop", "all.csv", "lost.txt"]


PIECES = ["<r>", "</r>", "<age>", "</age>", '<x sex="">', "<x:y/>", "<![CDATA[", "]]>", "&", "&#0;", "\n", "\r", ":"]
PIECES += ["Age", "Sex", "ICD codes", "Problems", "FAMILY HISTORY", "no ", "gout", "274.9", "72 yo F", "9" * 400]
PIECES += ["İ", ".", " "]


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.binary(max_size=2))
def test_any_note_is_read_or_named_and_never_costs_another_patient(search, note, stray):
    search.warnings.clear()
    notes = {"a.txt": note.encode() + stray, "b.xml": f"<r>{note}</r>", "sound.txt": "Gout."}
    patients = search("women over 60 with gout", notes)
    assert "sound" in ids(patients) and not any("sound" in warning for warning in search.warnings)
    assert all(match.text in match.sentence for patient in patients for match in patient.matches)


def test_a_sentence_that_is_copied_forward_is_shown_once(search):
    [patient] = search("gout", {"a.txt": "She has gout.\n\nShe has gout.\n\nGout flared in May."})
    assert [match.sentence for match in patient.matches] == ["She has gout.", "Gout flared in May."]


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("a.txt", "72F\nAllergies: penicillin\nShe takes warfarin daily. No asthma."),
        ("a.txt", "72F. Allergies: penicillin. Currently on warfarin."),
        ("a.txt", "72F\nAllergies: penicillin\n\nFamily history:\nasthma\n\nThe patient takes warfarin."),
        ("a.txt", "Age;72\nSex;F\nAllergies;penicillin\nMedications;warfarin\n\n[ ] Asthma"),
        ("a.txt", "Age\t72\nSex\tF\nAllergy status\tpenicillin\nDrug history\twarfarin\n\nAsthma (-)"),
        ("a.txt", "72F\n- Allergies: penicillin\n- Medications: warfarin\n\n(-) asthma"),
        ("a.md", "**Age:** 72\n**Sex:** F\n\n## Allergies\n- Penicillin\n\n## Medications\n- Warfarin"),
        ("a.HTML", "<style>asthma {}</style>72F, no&nbsp;asthma<h2>Allergies</h2>Penicillin<h2>Meds</h2>Warfarin"),
    ],
)
def test_a_note_means_the_same_however_it_is_laid_out(search, name, note):
    [patient] = search("women over 70 on warfarin, allergic to penicillin, without asthma", {name: note})
    assert patient.missing == ()


def test_what_a_patient_reacts_to_stays_an_allergy(search):
    assert search("on warfarin", {"a.txt": "Allergies: penicillin. She takes warfarin and gets a rash."}) == []


def test_json_is_left_out_with_a_warning_and_not_read_as_prose(search):
    assert ids(search("gout", {"a.json": '{"family_history": "gout"}', "b.txt": "Gout."})) == ["b"]
    assert search.warnings == ["Left out a.json: it is not plain text, HTML or XML."]
