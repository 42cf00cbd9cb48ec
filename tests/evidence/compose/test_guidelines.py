import pytest

from retrieval.publication_types import CONSENSUS, PRACTICE_GUIDELINE
from tests.records import citation


def guideline(title, year=2020, issuer="An Academy", kind=PRACTICE_GUIDELINE):
    return citation(year, title, year=year, types=[kind], group_authors=(issuer,), journal=f"Journal of {issuer}")


def test_guidelines_are_listed_newest_first_with_their_issuer_even_with_no_abstract(answer):
    older, newer = guideline("Otitis media.", 2004, "A College"), guideline("Otitis media.", 2013)
    result = answer("What is the best drug for otitis media?", older, newer)
    assert result.parts[0].guidelines == ("2013", "2004")
    assert result.cards["2013"].byline == "An Academy"


def test_only_the_latest_edition_is_listed(answer):
    editions = [guideline(f"Standards of care in asthma: {year} update.", year) for year in (2004, 2013)]
    assert answer("How is asthma treated?", *editions).parts[0].guidelines == ("2013",)


@pytest.mark.parametrize(
    ("question", "title", "is_listed"),
    [
        ("How is osteoporosis treated?", "Guideline for the treatment of osteoporosis.", True),
        ("How is osteoporosis treated?", "Guideline for the treatment of steroid-induced osteoporosis.", False),
        ("How are common warts treated?", "Guideline for the management of anogenital warts.", False),
        ("What is the best test for strep throat?", "Prevention of group B streptococcal infections.", False),
        ("How is depression treated?", "Consensus statement on asthma from the Depression Group.", False),
        ("How is constipation treated in the elderly?", "Guideline for pediatric constipation.", False),
        ("How is constipation treated in children?", "Guideline for pediatric constipation.", True),
        ("How is constipation treated in children?", "Guideline for constipation in adults.", False),
        ("How can I prevent atrial fibrillation?", "Management of newly detected atrial fibrillation.", False),
        ("Does aspirin help migraine?", "Guideline on warfarin in migraine.", False),
        ("What is the best drug for migraine?", "Guideline on aspirin in migraine.", True),
        ("How is migraine treated in pregnancy?", "Guideline for the treatment of migraine.", False),
        ("How do I treat a man with cystitis?", "Guideline for the treatment of cystitis in women.", False),
        ("What is the best drug for type 2 diabetes?", "Screening for type 2 diabetes.", False),
    ],
)
def test_a_guideline_must_be_on_the_condition_the_patients_and_the_task(answer, question, title, is_listed):
    assert bool(answer(question, guideline(title)).parts[0].guidelines) is is_listed


def test_a_paper_read_at_a_consensus_conference_is_no_guideline(answer):
    paper = guideline("Determinants of hypertension.", kind=CONSENSUS)
    assert answer("How is hypertension treated?", paper).parts[0].guidelines == ()
