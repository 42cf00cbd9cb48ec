import pytest
from msgspec.structs import replace

from classifier.question import Frame, Term, TypeGuess
from evidence.answer import Quote, Row, Stances, Value
from tests.cds.answers import samples
from tests.cds.answers.samples import ANSWERS, BENEFIT, PART, QUOTE, SECOND_QUOTE, page_of
from tests.cds.answers.test_page import tree, words

pytestmark = pytest.mark.usefixtures("db", "toolkit")
UNQUOTED = Quote("103", "Rest helped.")


def test_two_sentences_of_one_study_share_a_source_line_unless_their_grades_differ(client):
    further = replace(QUOTE, text="It also eased nausea.", needs_title=True)
    shown = words(client, page_of(samples.answer(bottom_line=(QUOTE, SECOND_QUOTE, further))), "bottom-line")
    assert further.text in shown and "From Sumatriptan" in shown and shown.count("1,204 patients") == 1
    ungraded = samples.answer(bottom_line=(QUOTE, replace(further, grade=None)))
    assert words(client, page_of(ungraded), "bottom-line").count("1,204 patients") == 2


@pytest.mark.parametrize(
    ("row", "is_shown"),
    [
        (Row("sumatriptan", QUOTE), False),
        (Row("rest", UNQUOTED), True),
        (Row("sumatriptan", QUOTE, values=(Value("rate", "4%"),)), True),
        (Row("sumatriptan", QUOTE, drug=replace(samples.SUMATRIPTAN, cautions=(samples.WARNING,))), True),
    ],
)
def test_a_table_is_shown_only_if_it_adds_to_the_bottom_line(client, row, is_shown):
    assert bool(tree(client, page_of(samples.answer(rows=(row,)))).find_class("view")) == is_shown


@pytest.mark.parametrize(
    ("stances", "is_shown"),
    [
        (Stances((QUOTE, UNQUOTED), (), ()), False),
        (Stances((), (UNQUOTED,), ()), True),
        (Stances((QUOTE,), (UNQUOTED,), ()), True),
    ],
)
def test_a_lone_side_is_left_out_if_the_bottom_line_speaks_for_it(client, stances, is_shown):
    assert bool(tree(client, page_of(samples.answer(stances=stances))).find_class("stances")) == is_shown


def test_stances_and_cards_point_to_the_bottom_line_instead_of_repeating_it(client):
    shown = words(client, page_of(ANSWERS["yes_or_no"]))
    assert shown.count(BENEFIT) == 1 and "Quoted above, from Sumatriptan" in shown and "Quoted above." in shown


def test_a_row_points_to_the_bottom_line_unless_a_figure_was_taken_from_its_sentence(client):
    for values, times in (((), 0), ((Value("rate", "4%"),), 1)):
        rows = (Row("sumatriptan", QUOTE, values=values), Row("rest", UNQUOTED))
        shown = words(client, page_of(samples.answer(rows=rows)), "view")
        assert shown.count(BENEFIT) == times and "covered pregnancy" in shown and "Grade B" in shown


def test_a_drug_class_heads_its_rows_only_if_some_class_has_two(client):
    triptan, ergot = ANSWERS["options"].parts[0].rows
    singles = tree(client, page_of(ANSWERS["options"])).find_class("view")[0]
    assert not singles.find_class("group") and "Triptans" in singles.text_content()
    rows = (triptan, Row("naratriptan", UNQUOTED, "Triptans"), ergot)
    grouped = tree(client, page_of(samples.answer(rows=rows)))
    assert [group.text_content() for group in grouped.find_class("group")] == ["Triptans", "Ergot alkaloids"]


def test_a_title_is_not_shown_as_a_study_s_patients(client):
    title = samples.CARDS["103"].title
    shown = words(client, page_of(samples.answer(rows=(Row("rest", UNQUOTED, population=title),))), "view")
    assert f"From {title}" in shown and "Who" not in shown


def test_questions_with_one_answer_show_it_once_and_can_each_be_corrected(client):
    page = tree(client, page_of(replace(ANSWERS["options"], parts=(PART, PART))))
    assert len(page.find_class("bottom-line")) == 1 and len(page.find_class("understood")) == 2
    assert page.find_class("twin")[0].text_content() == "Same answer as question 1"
    assert page.find_class("contents")[0].xpath(".//@href") == ["#part-0", "#part-1"]


def test_finding_nothing_for_two_different_things_is_said_twice(client):
    nothing = ANSWERS["no_evidence"].parts[0]
    other = replace(nothing, question=replace(nothing.question, pico=Frame(problem=(Term("gout"),))))
    assert not tree(client, page_of(replace(ANSWERS["no_evidence"], parts=(nothing, other)))).find_class("twin")


def test_the_type_shown_is_the_one_that_was_searched(client):
    doubtful = replace(samples.QUESTION, types=(TypeGuess("5.6.1.1", 0.3), *samples.TYPES[:2]))
    page = tree(client, page_of(samples.answer(question=doubtful)))
    assert "Drug of choice" in page.find_class("reading")[0].text_content()
    assert page.xpath("//select[@name='code']//option[@selected]/@value") == ["2.1.2.1"]
    assert page.xpath("//button[@name='code']/@value") == ["5.6.1.1", "2.2.1.1"]


def test_a_table_of_tests_keeps_its_sentences_and_names_each_folded_row_and_class_plainly(client):
    rows = (Row("CT", QUOTE, "Tomography, Computed"), *(Row("MRI", Quote("103", f"Finding {n}.")) for n in range(7)))
    page = tree(client, page_of(samples.answer(view="tests", rows=rows)))
    shown = page.find_class("view")[0].text_content()
    assert BENEFIT in shown and "Computed Tomography" in shown
    assert page.get_element_by_id("more-rows-0").find("summary").text_content().split() == ["More:", "MRI"]
