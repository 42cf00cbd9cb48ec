"""An answer holds the sort of thing that its question asks for."""

from evidence.compose.selection import IS_NEAREST, Selection
from tests.evidence.compose.studies import quoted, study, trial

DRUG_OF_CHOICE, SIDE_EFFECTS, INTERACTION = "2.1.2.1", "2.1.3.1", "2.1.4.1"
SAFETY = "The safety of metformin in adults."


def test_bare_reassurance_is_no_answer_to_which_side_effects_but_is_one_to_whether_it_is_safe(
    answer, every_sentence_passes
):
    record = study(SAFETY, "All completed the study.", "Metformin was safe and well tolerated.")
    assert quoted(answer("What are the side effects of metformin?", record, code=SIDE_EFFECTS)) == []
    assert quoted(answer("Is metformin safe?", record, code=SIDE_EFFECTS)) == ["1"]


def test_reassurance_that_names_the_side_effects_is_an_answer(answer, every_sentence_passes):
    conclusion = "Metformin was well tolerated, and its side effects were diarrhea and nausea."
    record = study(SAFETY, "All completed the study.", conclusion)
    assert quoted(answer("What are the side effects of metformin?", record, code=SIDE_EFFECTS)) == ["1"]


def test_which_of_a_class_is_answered_by_a_member_and_not_by_the_class(answer, every_sentence_passes):
    whole, member = trial(1, "beta blockers", "migraine"), trial(2, "propranolol", "migraine")
    assert quoted(answer("Which beta blocker is best for migraine?", whole, member, code=DRUG_OF_CHOICE)) == ["2"]
    assert "1" in quoted(answer("Do beta blockers help migraine?", whole, member, code=DRUG_OF_CHOICE))


def test_a_drug_for_when_all_else_has_failed_does_not_follow_the_first_choice(answer, every_sentence_passes):
    later = trial(2, "naproxen", "migraine", "Naproxen is effective as a second-line drug for migraine.")
    first = trial(1, "sumatriptan", "migraine")
    found = answer("What is the best drug for migraine?", later, first, code=DRUG_OF_CHOICE)
    assert quoted(found)[0] == "1"
    assert not any("second-line" in quote.text for quote in found.parts[0].bottom_line)


def test_an_interaction_with_a_third_drug_does_not_answer_for_the_pair(answer, every_sentence_passes):
    title = "Drug interactions of warfarin."
    third = study(title, "All completed the study.", "Naproxen interacts with warfarin and increases bleeding.")
    pair = study(title, "All completed the study.", "Aspirin interacts with warfarin and increases bleeding.", pmid=2)
    assert quoted(answer("Does aspirin interact with warfarin?", third, pair, code=INTERACTION)) == ["2"]


def test_a_hope_is_not_even_the_nearest_finding(answer, monkeypatch):
    monkeypatch.setattr(Selection, "passes", lambda _, __, *bars: bars == IS_NEAREST)
    results = "All completed the study."
    hope, finding = "Naproxen may prove effective for migraine.", "Naproxen is effective for migraine."
    for conclusion, pmids in ((hope, []), (finding, ["1"])):
        record = trial(1, "naproxen", "migraine", conclusion, results=results)
        assert quoted(answer("Does naproxen help migraine?", record, code=DRUG_OF_CHOICE)) == pmids
