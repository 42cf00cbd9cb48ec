from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medtext.toolkit import Toolkit
from tests.cpu_time import cpu_seconds


def names(toolkit, text, **options):
    return [mention.name for mention in toolkit.find_concepts(text, **options)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("ASTHMA", "Asthma"),
        ("asthmatic", "Asthma"),
        ("anaemia", "Anemia"),
        ("oesophageal tumours", "Esophageal Neoplasms"),
        ("Crohn’s disease", "Crohn Disease"),
        ("rheumatoid-arthritis", "Arthritis, Rheumatoid"),
        ("arthritis, rheumatoid", "Arthritis, Rheumatoid"),
        ("Eliquis", "apixaban"),
        ("heart attacks", "Myocardial Infarction"),
        ("UTIs", "Urinary Tract Infections"),
        ("uti", "Urinary Tract Infections"),
        ("AFib", "Atrial Fibrillation"),
        ("T2DM", "Diabetes Mellitus, Type 2"),
        ("abx", "Anti-Bacterial Agents"),
        ("anti-coagulants", "Anticoagulants"),
        ("tetracycline", "Tetracycline"),
        ("tetracyclines", "Tetracyclines"),
    ],
)
def test_finds_a_concept_however_it_is_written(toolkit, text, name):
    sentence = f"What about {text}?"
    [mention] = toolkit.find_concepts(sentence)
    assert (mention.name, mention.of(sentence)) == (name, text)


@pytest.mark.parametrize(
    "text",
    [
        "Can all of this lead to trouble for the patient over time?",
        "It leads nowhere, and aids in nothing.",
        "WHAT ARE ALL THE CAUSES",
        "hydroxazine or warfrin",
        "this OR that, 3/10 at 10",
        "Ms Jones waited 20 ms",
    ],
)
def test_finds_nothing_in_everyday_words_or_near_spellings(toolkit, text):
    assert names(toolkit, text) == []


def test_everyday_words_are_concepts_when_used_as_such(toolkit):
    assert "Lead" in names(toolkit, "Should I screen for lead?")
    assert names(toolkit, "a man with aids")[-1] == "Acquired Immunodeficiency Syndrome"
    assert names(toolkit, "hearing aids") == ["Hearing Aids"]
    assert names(toolkit, "remission in ALL") == ["Precursor Cell Lymphoblastic Leukemia-Lymphoma"]


def test_a_list_is_not_an_inverted_term(toolkit):
    assert names(toolkit, "hypertension, renal failure") == ["Hypertension", "Renal Insufficiency"]


def test_an_article_starts_no_name(toolkit):
    text = "on a loop diuretic for a fib"
    assert [one.of(text) for one in toolkit.find_concepts(text)] == ["loop diuretic", "a fib"]


def test_coordinated_names_share_their_words(toolkit):
    assert names(toolkit, "renal or hepatic failure") == ["Renal Insufficiency", "Liver Failure"]
    assert names(toolkit, "hepatitis B and C") == ["Hepatitis B", "Hepatitis C"]


def test_an_abbreviation_takes_the_sense_that_the_text_defines(toolkit):
    mentions = toolkit.find_concepts("In mitral stenosis (MS), does warfarin help? Her MS is severe.")
    assert [one.name for one in mentions if one.name != "Warfarin"] == ["Mitral Valve Stenosis"] * 3
    assert not mentions[-1].other_senses


def test_a_definition_may_follow_its_abbreviation(toolkit):
    assert names(toolkit, "BC (breast cancer) is common. BC recurs.") == ["Breast Neoplasms"] * 3


def test_an_abbreviation_defined_as_something_unknown_names_nothing(toolkit):
    assert names(toolkit, "We used a mean score (MS). MS rose.") == []


def test_an_ambiguous_abbreviation_shows_its_other_senses_and_can_be_changed(toolkit):
    stenosis = toolkit.vocabulary.lookup("mitral stenosis").id
    [usual] = toolkit.find_concepts("What helps MS?")
    assert (usual.name, usual.other_senses) == ("Multiple Sclerosis", (stenosis,))
    [chosen] = toolkit.find_concepts("What helps MS?", {"MS": stenosis})
    assert (chosen.id, chosen.other_senses) == (stenosis, (usual.id,))


def test_surroundings_choose_a_sense(toolkit):
    assert names(toolkit, "a rumble from MS, which valve?")[0] == "Mitral Valve Stenosis"


def test_a_sites_own_terms_win(toolkit):
    gout = toolkit.vocabulary.lookup("gout").id
    local = Toolkit(toolkit.folder, {"hot toe": gout, "MS": gout, "podag": gout})
    assert names(local, "Hot toes, podag and MS") == ["Gout"] * 3


def test_threads_agree(toolkit):
    texts = [f"Case {n}: mitral stenosis (MS) with no fever. MS again." for n in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(toolkit.find_concepts, texts)) == list(map(toolkit.find_concepts, texts))


PIECES = ["asthma", "MS", "(MS)", "mitral stenosis", "no", "and", "or", "renal", "hepatic failure", "hepatitis B", "C"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from([*PIECES, ",", ".", "\n", "İß", "her mother had"]) | st.text(max_size=4)).map(" ".join))
def test_mentions_are_ordered_spans_of_the_text(toolkit, text):
    mentions = toolkit.find_concepts(text)
    assert all(0 <= one.start < one.end <= len(text) and one.of(text) == one.of(text).strip() for one in mentions)
    assert all(first.end <= second.start for first, second in pairwise(mentions))


@pytest.mark.parametrize("unit", ["no ", "(", "a", "no fever, ", "\n ", "anti-", "MS "])
def test_repetitive_text_takes_no_longer_than_its_length(toolkit, unit):
    assert cpu_seconds(lambda: toolkit.find_concepts(unit * (20_000 // len(unit)))) < 3


@pytest.mark.parametrize("text", ["H(2)RAs healed fewer", "H2-RAs healed fewer", "GLP-1 RAs were given"])
def test_a_receptor_drugs_ending_is_no_arthritis(toolkit, text):
    assert "Arthritis, Rheumatoid" in names(toolkit, "RA was commoner")
    assert "Arthritis, Rheumatoid" not in names(toolkit, text)
