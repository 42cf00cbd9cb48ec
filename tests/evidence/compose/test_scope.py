"""What may not stand below the bottom line, though its study is relevant."""

import pytest

from tests.evidence.compose.studies import review, study, trial
from tests.records import citation

pytestmark = pytest.mark.usefixtures("every_sentence_passes")

OPTIONS, SIDE_EFFECTS = "2.1.2.1", "2.1.3.1"
ZINC = "Is zinc effective for the common cold?"
BENEFIT = "Reported a benefit"


def tags(result):
    return {row.name: str(row.direction or "") for row in result.parts[0].rows}


@pytest.fixture
def options(answer):
    return lambda condition, *studies: tags(answer(f"What treats {condition}?", *studies, code=OPTIONS))


def test_a_remedy_for_another_illness_of_the_same_patients_is_no_option(options):
    neighbour = trial(2, "atenolol", "hypertension in type 2 diabetes")
    assert list(options("type 2 diabetes", trial(1, "metformin", "type 2 diabetes"), neighbour)) == ["Metformin"]


def test_what_wards_a_condition_off_does_not_treat_it(options):
    record = trial(1, "ibuprofen", "dementia", "Ibuprofen reduces the risk of dementia.", results="Most stayed well.")
    assert list(options("dementia", record, trial(2, "donepezil", "dementia"))) == ["Donepezil"]


@pytest.mark.parametrize(
    "conclusion",
    [
        "Tacrolimus is effective for eczema and reduces the dose of hydrocortisone.",
        "In heart and lung transplant recipients with eczema, tacrolimus is effective.",
        "Tacrolimus is effective for eczema, as it should be, by calcium entry blockade.",
    ],
)
def test_a_spared_drug_or_half_of_a_name_heads_no_row(options, conclusion):
    assert list(options("eczema", trial(1, "tacrolimus", "eczema", conclusion))) == ["Tacrolimus"]


def test_a_hope_is_no_benefit(options):
    hope = trial(2, "naproxen", "migraine", "Preliminary data suggest that naproxen is effective for migraine.")
    assert options("migraine", trial(1, "aspirin", "migraine"), hope) == {"Aspirin": BENEFIT, "Naproxen": ""}


def test_advice_against_a_drug_in_some_patients_is_not_advice_against_it(options):
    advice = "we recommend against aspirin for stroke."
    plain, confined = (f"{start}, {advice}" for start in ("Overall", "For patients with large infarcts"))
    assert options("stroke", trial(1, "aspirin", "stroke", plain)) == {"Aspirin": "Advised against"}
    assert options("stroke", trial(1, "aspirin", "stroke", confined)).get("Aspirin") != "Advised against"
    barred = trial(1, "aspirin", "stroke", "Aspirin should not be used during pregnancy.")
    assert options("stroke", barred).get("Aspirin") != "Advised against"


def test_a_trial_that_missed_its_primary_outcome_is_neither_for_nor_praised(answer):
    null = "The primary outcome did not differ between the groups."
    missed = trial(2, "zinc", "the common cold", results=null)
    part = answer(ZINC, trial(1, "zinc", "the common cold"), missed, code=OPTIONS).parts[0]
    assert [quote.pmid for quote in part.stances.supporting] == ["1"]
    assert tags(answer(ZINC, missed, code=OPTIONS)) == {"Zinc": ""}


def test_a_tag_does_not_contradict_the_bottom_line(answer, monkeypatch):
    monkeypatch.setattr("evidence.compose.part.choose", lambda inquiry, _: (inquiry.sources[0].findings, False))
    null = "Zinc did not reduce the duration of the common cold."
    result = answer(ZINC, trial(1, "zinc", "the common cold", results=null), code=OPTIONS)
    assert null in [quote.text for quote in result.parts[0].bottom_line]
    assert tags(result) == {"Zinc": ""}


def test_one_side_is_not_shown_alone_under_a_quotation_that_disagrees(answer):
    null = review(2, "zinc", "the common cold", "Neither lozenge of zinc should be given for the common cold.")
    part = answer(ZINC, trial(1, "zinc", "the common cold"), null, code=OPTIONS).parts[0]
    assert "2" in [quote.pmid for quote in part.bottom_line]
    assert part.stances is None


def test_the_commonest_side_effects_come_first_even_from_an_introduction(answer):
    serious = study("Metformin in diabetes.", "Serious adverse events were anemia, hepatitis, fever and rash.")
    known = "The most common side effects of metformin are gastrointestinal (nausea, diarrhea) and metallic taste."
    sections = {"BACKGROUND": known, "METHODS": "We followed 90 adults.", "RESULTS": "Most kept taking it."}
    usual = citation(2, "Adherence to metformin.", sections)
    rows = answer("What are the side effects of metformin?", serious, usual, code=SIDE_EFFECTS).parts[0].rows
    assert [row.name for row in rows[:4]] == ["Nausea", "Diarrhea", "Metallic taste", "Anemia"]
    assert rows[0].quote.background


@pytest.mark.parametrize(
    ("results", "is_shown"),
    [
        ("Adverse events were more common with zinc than with placebo.", True),
        ("Adverse events were assessed in all patients by their own doctors.", False),
    ],
)
def test_only_a_report_of_harms_stands_beside_a_benefit(answer, results, is_shown):
    result = answer(ZINC, trial(1, "zinc", "the common cold", results=results), code=OPTIONS)
    assert result.parts[0].rows[0].quote.harm == (results if is_shown else "")
