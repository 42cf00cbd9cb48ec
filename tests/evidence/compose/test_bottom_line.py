from hypothesis import given, settings
from hypothesis import strategies as st

from evidence.answer import Status
from evidence.compose.whole import quotes
from retrieval.publication_types import PREPRINT, RANDOMIZED_TRIAL
from tests.evidence.compose.studies import kinds, quoted, review, trial
from tests.records import citation

ZINC = "Does zinc help the common cold?"
HELPS = "Zinc reduces the duration of symptoms of the common cold."
FAILS = "Zinc did not reduce the symptoms of the common cold."


def grade(answer, *studies):
    found = answer(ZINC, *studies, code="2.1.2.1").parts[0].bottom_line[0].grade
    return found.letter, ", ".join(map(str, found.reason))


def test_the_conclusion_is_quoted_and_never_the_aim_or_the_background(answer):
    part = answer(ZINC, trial(1, "zinc", "the common cold", HELPS)).parts[0]
    assert part.bottom_line[0].text == HELPS
    assert not any("believed" in quote.text or "To learn" in quote.text for quote in quotes(part))


def test_the_same_sentence_is_not_quoted_twice(answer):
    studies = (review(pmid, "zinc", "the common cold", HELPS) for pmid in (1, 2))
    assert [quote.text for quote in answer(ZINC, *studies).parts[0].bottom_line].count(HELPS) == 1


def test_a_sentence_about_another_drug_does_not_answer(answer):
    study = review(1, "zinc and acetaminophen", "the common cold", "Acetaminophen reduces symptoms.")
    assert quoted(answer(ZINC, study)) == []


def test_the_bottom_line_comes_with_its_studys_title(answer):
    assert answer(ZINC, review(1, "zinc", "the common cold", HELPS)).parts[0].bottom_line[0].needs_title


def test_a_benefit_comes_with_the_harm_stated_next_to_it(answer):
    harm = "Adverse effects such as nausea were more frequent than with placebo."
    study = review(1, "zinc", "the common cold", f"{HELPS} {harm}")
    assert answer(ZINC, study, code="2.1.2.1").parts[0].bottom_line[0].harm == harm


def test_when_good_studies_disagree_both_are_quoted_and_it_is_said(answer):
    studies = review(1, "zinc", "the common cold", HELPS), review(2, "zinc", "the common cold", FAILS)
    part = answer(ZINC, *studies, code="2.1.2.1").parts[0]
    assert {quote.text for quote in part.bottom_line} == {HELPS, FAILS}
    assert "disagreement" in kinds(part.notices)
    assert ([q.pmid for q in part.stances.supporting], [q.pmid for q in part.stances.no_difference]) == (["1"], ["2"])
    assert {quote.grade.letter for quote in part.bottom_line} == {"B"}


def test_a_meta_analysis_and_a_trial_that_agree_make_an_a(answer):
    studies = review(1, "zinc", "the common cold", HELPS), trial(2, "zinc", "the common cold")
    assert grade(answer, *studies) == ("A", "1 meta-analysis, 1 randomized trial, consistent")


def test_one_small_trial_makes_a_b(answer):
    assert grade(answer, trial(1, "zinc", "the common cold", size=30)) == ("B", "1 randomized trial")


def test_two_placebo_controlled_trials_or_a_very_large_one_make_an_a(answer):
    first = trial(1, "zinc", "the common cold", HELPS)
    assert grade(answer, first)[0] == "B"
    assert grade(answer, first, trial(2, "zinc", "the common cold", size=250))[0] == "A"
    assert grade(answer, trial(1, "zinc", "the common cold", size=5000))[0] == "A"


def test_a_review_that_doubts_its_trials_makes_a_b(answer):
    study = review(1, "zinc", "the common cold", f"{HELPS} The trials were of poor quality.")
    assert grade(answer, study) == ("B", "1 meta-analysis, the reviewers call the evidence limited")


def test_a_preprint_is_labelled_and_does_not_lead(answer):
    preprint = trial(1, "zinc", "the common cold", HELPS, types=[RANDOMIZED_TRIAL, PREPRINT])
    result = answer(ZINC, preprint, trial(2, "zinc", "the common cold"))
    assert quoted(result)[0] == "2"
    assert result.cards["1"].preprint


def test_oxford_levels_depend_on_the_question(answer):
    study = trial(1, "zinc", "the common cold")
    assert answer(ZINC, study, code="2.1.2.1").cards["1"].level == 2
    assert answer("What is the prognosis of the common cold?", study, code="4.3.1.1").cards["1"].level == 3


def test_old_evidence_is_called_old(answer):
    part = answer(ZINC, trial(1, "zinc", "the common cold", year=1999)).parts[0]
    assert (part.newest_year, kinds(part.notices)) == (1999, ["old_evidence"])


PHRASES = [
    HELPS,
    FAILS,
    "Nausea occurred in 12% (RR 1.5, 95% CI 1.1 to 2.0).",
    "Zinc 75 mg daily was given vs. placebo, e.g. as lozenges.",
    "Sensitivity was 90% and specificity was 80%.",
    "<b>β₂</b> & “quotes” 𝛼\u00a0",
    "CONCLUSIONS:",
    "(P < .05)",
]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(st.lists(st.sampled_from(PHRASES) | st.text(max_size=20), max_size=8).map(" ".join), max_size=3),
    st.sampled_from(["2.1.2.1", "2.1.3.1", "2.1.1.2", "1.3.2.1", "4.2.1.1", "4.3.1.1", "1.2.1.1"]),
)
def test_every_quotation_is_a_span_of_its_record(answer, abstracts, code):
    records = {
        str(pmid): citation(pmid, "Zinc for the common cold.", {"RESULTS": text, "CONCLUSIONS": f"{text} {HELPS}"})
        for pmid, text in enumerate(abstracts, 1)
    }
    result = answer(ZINC, *records.values(), code=code)
    part = result.parts[0]
    shown = [(quote.pmid, text) for quote in quotes(part) for text in (quote.text, quote.harm)]
    shown += [(row.quote.pmid, value.text) for row in part.rows for value in row.values]
    shown += [(effect.pmid, text) for effect in part.effects for text in (effect.text, effect.outcome)]
    shown += [(card.pmid, text) for card in result.cards.values() for text in (*card.finding, card.population)]
    assert bool(shown) == bool(records)
    assert all(text in records[pmid].text for pmid, text in shown)


def test_praise_does_not_stand_alone_while_a_large_trial_found_no_benefit(answer):
    praise = [
        trial(1, "zinc", "the common cold", HELPS, size=40),
        trial(2, "zinc", "the common cold", "Zinc is effective for the common cold.", size=40),
        trial(3, "zinc", "the common cold", "Zinc lozenges shortened the common cold by two days.", size=40),
    ]
    large = trial(4, "zinc", "the common cold", "This regimen did not produce any significant reduction.", size=9000)
    assert "4" in quoted(answer(ZINC, *praise, large, code="2.1.2.1"))


def test_a_sentence_that_only_talks_about_research_is_not_quoted(answer):
    study = review(1, "zinc", "the common cold", "Future research agendas should give high priority to zinc.")
    assert quoted(answer(ZINC, study)) == []


def test_being_no_better_than_another_treatment_is_not_a_no(answer):
    rival = "Zinc was not more effective than honey for the common cold."
    studies = review(1, "zinc", "the common cold", HELPS), review(2, "zinc", "the common cold", rival)
    part = answer(ZINC, *studies, code="2.1.2.1").parts[0]
    assert part.stances.against == ()
    assert "disagreement" not in kinds(part.notices)


def test_a_question_of_time_is_only_answered_by_a_time(answer):
    def part(conclusion):
        study = trial(1, "zinc", "the common cold", conclusion)
        return answer("How long should zinc be given for the common cold?", study, code="2.1.1.3").parts[0]

    assert part("Zinc is effective for the common cold and reduces symptoms.").bottom_line == ()
    assert part("A five-day course of zinc was as effective as a ten-day course for the common cold.").bottom_line


def test_a_study_that_shares_the_words_but_not_the_point_is_listed_and_not_quoted(answer):
    conclusion = "Vena cava filters reduced the risk of pulmonary embolism but had no effect on survival."
    study = trial(1, "vena cava filters", "pulmonary embolism", conclusion)
    part = answer("How is pulmonary embolism diagnosed?", study).parts[0]
    assert (part.status, part.bottom_line, part.rows, part.studies) == (Status.NO_EVIDENCE, (), (), ("1",))
