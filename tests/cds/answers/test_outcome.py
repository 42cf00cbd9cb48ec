from urllib.parse import unquote_plus

import pytest
from msgspec.structs import replace

from cds.answers.links import BOOKSHELF, LACTMED, PUBMED, search_url
from cds.answers.models import AskedQuestion
from cds.answers.news import news_of
from cds.answers.understanding import understood_in_words
from cds.clinic.export.note import chart_note
from classifier.question import Exclusion, ExclusionReason, Frame, Group, HeldBack, Patient, Qualifier, Term, TypeGuess
from classifier.taxonomy import TAXONOMY
from evidence.answer import Drug, Notice, Row, Stances
from evidence.compose.notices import NO_STUDY, NOT_RECOGNISED
from medtext.message import Message
from tests.cds.answers import samples
from tests.cds.answers.samples import ANSWERS, page_of
from tests.cds.answers.test_commands import printed
from tests.cds.answers.test_page import tree, words

pytestmark = pytest.mark.usefixtures("db", "toolkit")


def changed(name, **fields):
    return replace(ANSWERS[name], parts=(replace(ANSWERS[name].parts[0], **fields),))


@pytest.mark.parametrize(
    ("answer", "heading"),
    [
        (ANSWERS["options"], "Bottom line"),
        (ANSWERS["nearest"], "Nearest finding"),
        (ANSWERS["no_evidence"], "No matching evidence was found"),
        (ANSWERS["unclear"], "Studies were found, but no clear answer"),
        (changed("unclear", rows=()), "Studies were found, but no clear answer"),
        (ANSWERS["other_patients"], "No clear answer for this kind of patient"),
        (
            changed("other_patients", rows=(Row("sumatriptan", samples.QUOTE), Row("naproxen", samples.SECOND_QUOTE))),
            "Studies were found, but no clear answer",
        ),
        (changed("other_patients", notices=(samples.WARNING,)), "Read the warning first"),
    ],
)
def test_the_page_the_terminal_and_the_chart_note_give_one_heading(client, answer, heading):
    assert tree(client, page_of(answer)).find_class("bottom-line")[0].findtext(".//h2") == heading
    assert heading.upper() in printed(answer)
    assert heading in chart_note(AskedQuestion.objects.get(), answer).splitlines()


def test_with_no_answer_the_table_and_studies_stay_but_nothing_passes_for_one(client):
    answer = changed("unclear", stances=ANSWERS["yes_or_no"].parts[0].stances, effects=samples.EFFECTS)
    for shown in (words(client, page_of(answer), "evidence"), printed(answer)):
        assert "not an answer to your question" in shown and samples.OTHER in shown and samples.BENEFIT in shown
        assert [text for text in ("grade a", "studies stand", "effects reported") if text in shown.lower()] == []


def test_with_no_answer_each_next_step_leads_somewhere(client):
    page = tree(client, page_of(ANSWERS["unclear"]))
    terms, *_ = page.find_class("next")[0].xpath(".//@href")
    assert page.get_element_by_id(terms[1:]).value == "migraine"
    assert page.xpath("//button[@name='text']/@value") == ["headache therapy"]
    assert "library was searched" not in page.text_content()


def test_with_no_answer_from_the_library_alone_pubmed_is_the_next_step(client):
    answer = changed("no_evidence", searches=(replace(samples.SEARCH, source="library"),))
    page = tree(client, page_of(answer))
    for shown in (page.text_content(), printed(answer), chart_note(AskedQuestion.objects.get(), answer)):
        assert "Only this site’s library was searched" in shown
    assert page.xpath("//*[contains(@class, 'next')]//*[contains(@class, 'primary')]/@href") == [
        search_url(samples.SEARCH.query)
    ]


def test_with_no_answer_other_sources_are_offered_for_the_same_terms_and_patient(client):
    frame = Frame(problem=(Term("UTI", name="Urinary Tract Infections"),), intervention=(Term('x" NOT y[ti]'),))
    patient = Patient(qualifiers=(Qualifier(Group.BREASTFEEDING, Term("breastfeeding")),))
    answer = changed("no_evidence", question=replace(samples.QUESTION, pico=frame))
    answer = replace(answer, analysis=replace(answer.analysis, patient=patient))
    addresses = [link.get("href") for link in tree(client, page_of(answer)).find_class("away")]
    assert [unquote_plus(address) for address in addresses] == [
        f"{LACTMED}?term=x not y ti",
        f"{PUBMED}?term=urinary tract infections x not y ti breastfeeding",
        f"{PUBMED}?term=urinary tract infections breastfeeding AND (guideline[pt] OR systematic[sb])",
        f"{BOOKSHELF}?term=urinary tract infections x not y ti",
    ]
    assert all(address in printed(answer) for address in addresses)


def test_a_nearest_finding_is_explained_without_an_alarm_and_leads_on(client):
    (panel,) = tree(client, page_of(ANSWERS["nearest"])).find_class("bottom-line")
    assert [notice.text_content().strip() for notice in panel.find_class("notice-info")] == ["It may not answer."]
    assert panel.find_class("away") and not tree(client, page_of(ANSWERS["options"])).find_class("away")
    assert "Caution: It may not answer." in chart_note(AskedQuestion.objects.first(), ANSWERS["nearest"])


def test_findings_in_other_patients_are_not_set_out_on_the_cards(client):
    findings = "//li[contains(@class, 'card')]/blockquote"
    assert tree(client, page_of(ANSWERS["unclear"])).xpath(findings)
    assert not tree(client, page_of(ANSWERS["other_patients"])).xpath(findings)


def test_pubmed_is_not_said_to_be_searched_when_nothing_could_be_sent():
    unsent = changed("no_evidence", searches=())
    assert news_of("done", "", unsent, unsent) == ("", "")
    assert news_of("done", "", unsent, ANSWERS["no_evidence"]) == ("same", "PubMed has been searched.")


def test_a_bottom_line_with_no_grade_says_so(client):
    answer = samples.answer(bottom_line=(replace(samples.QUOTE, grade=None), samples.SECOND_QUOTE))
    assert words(client, page_of(answer), "bottom-line").count("Not graded") == 1


def test_a_dose_with_no_study_still_leads_with_the_label(client):
    answer = changed(
        "dose", rows=(), notices=(Notice("not_found", NO_STUDY), Notice("dose", Message("See the label.")))
    )
    assert "See the label. The search found no study of doses" in words(client, page_of(answer), "bottom-line")


def test_studies_of_other_patients_are_said_to_be_so_and_no_broader_question_hides_it(client):
    for shown in (words(client, page_of(ANSWERS["other_patients"])), printed(ANSWERS["other_patients"])):
        assert shown.index("Not an answer for this patient") < shown.index("Sumatriptan relieved")
        assert "migraine therapy" not in shown


def test_the_bottom_line_says_so_when_studies_that_it_does_not_quote_take_another_side(client):
    assert "Not every study agrees" in words(client, page_of(ANSWERS["yes_or_no"]), "bottom-line")
    one_side = changed("yes_or_no", stances=Stances((samples.QUOTE,), (), (samples.SECOND_QUOTE,)))
    assert "Not every study agrees" not in words(client, page_of(one_side))


def test_the_sides_are_folded_away_only_when_the_bottom_line_speaks_for_the_one_that_is_taken(client):
    def is_open(stances):
        answer = samples.answer(bottom_line=(samples.QUOTE,), stances=stances)
        return "open" in tree(client, page_of(answer)).get_element_by_id("stances-0").attrib

    assert not is_open(Stances((samples.QUOTE,), (), (samples.SECOND_QUOTE,)))
    assert is_open(Stances((samples.QUOTE,), (samples.SECOND_QUOTE,), ()))
    assert is_open(Stances((), (samples.SECOND_QUOTE,), ()))


def test_the_list_of_several_questions_says_which_have_no_answer(client):
    both = replace(ANSWERS["options"], parts=(samples.PART, ANSWERS["unclear"].parts[0]))
    contents = tree(client, page_of(both)).get_element_by_id("contents")
    assert [item.findtext("span") for item in contents.iter("li")] == [None, "Studies were found, but no clear answer"]


def test_a_question_that_found_no_study_never_claims_those_of_another_question(client):
    answer = changed("unclear", notices=(Notice("no_evidence", NO_STUDY),))
    for shown in (words(client, page_of(answer), "evidence").lower(), printed(answer).lower()):
        assert "no matching evidence" in shown and "near misses" in shown
        assert [text for text in ("studies were found", "on the topic", "found no study") if text in shown] == []


def test_no_broader_question_drops_an_allergy(client):
    patient = Patient(exclusions=(Exclusion(Term("aspirin"), ExclusionReason.ALLERGY),))
    answer = replace(ANSWERS["unclear"], analysis=replace(ANSWERS["unclear"].analysis, patient=patient))
    assert "headache therapy" not in words(client, page_of(answer)) + printed(answer)


@pytest.mark.parametrize(
    ("frame", "understood"),
    [
        (Frame(intervention=(Term("aspirin"),)), "Features and criteria of [aspirin]"),
        (Frame(), TAXONOMY["1.2.1.1"].wording),
    ],
)
def test_the_understood_line_has_no_empty_slot(frame, understood):
    question = replace(samples.PART.question, pico=frame, types=(TypeGuess("1.2.1.1", 1.0),))
    assert understood_in_words(question) == understood


def test_an_unrecognised_word_is_told_once_with_its_controls(client):
    question = replace(samples.PART.question, unknown=("zorblat",))
    notice = Notice("not_found", Message(NOT_RECOGNISED.text, {"words": "zorblat"}))
    answer = changed("no_evidence", question=question, notices=(notice,))
    answer = replace(answer, analysis=replace(answer.analysis, held_back=(HeldBack("zorblat", "unknown"),)))
    (said,) = tree(client, page_of(answer)).find_class("notice-warning")
    assert "bottom-line" in said.getparent().classes and "Send “zorblat” to PubMed" in said.text_content()


def test_a_drug_warning_is_given_once_in_full_and_then_named(client):
    warning = Notice("drug_warning", Message("%(drug)s: Withdrawn.", {"drug": "Cisapride"}))
    quote, other = (replace(one, cautions=(warning,)) for one in (samples.QUOTE, samples.SECOND_QUOTE))
    shown = words(client, page_of(samples.answer(bottom_line=(quote,), rows=(Row("cisapride", other),))))
    assert shown.count("Withdrawn.") == 1 and shown.index("Withdrawn.") < shown.index("Cisapride: see above")


def test_a_class_of_drugs_has_no_link_to_a_label(client):
    statins = Drug("Statins", "")
    answer = samples.answer(view="dose", drugs=(statins,), rows=(Row("statins", samples.SECOND_QUOTE, drug=statins),))
    assert not tree(client, page_of(answer)).xpath("//main//a[@href='']")
    assert all("has no label" in shown for shown in (words(client, page_of(answer)), printed(answer)))


def test_a_study_quoted_as_the_answer_is_not_also_called_unclear(client):
    answer = samples.answer(
        bottom_line=(samples.QUOTE,), stances=Stances((samples.SECOND_QUOTE,), (), (samples.QUOTE,))
    )
    shown = words(client, page_of(answer), "stances")
    assert samples.OTHER in shown and "Unclear" not in shown
