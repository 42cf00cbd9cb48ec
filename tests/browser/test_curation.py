"""Each of a librarian's journeys, in Chromium."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cds import engine, jobs
from cds.curation.edits import look_again
from cds.curation.models import Judgment, QuestionSet, Sample
from cds.curation.reclassify.labelling import label_sample
from tests.browser.checks import PHONE, assert_accessible
from tests.cds.answers.migraine import QUESTION, fill_library
from tests.cds.curation.staff import CHOICE, COST, DOSE, HARM, ROOT, ask, client_of, code_of, sample, staff_member

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("toolkit")]
expect.set_options(timeout=60_000)


@pytest.fixture
def visit(page, live_server):
    """Opens a screen as the librarian, or as someone else."""
    librarian = staff_member()

    def open_screen(screen, user=librarian):
        cookies = client_of(user).cookies
        page.context.add_cookies([{"name": k, "value": v.value, "url": live_server.url} for k, v in cookies.items()])
        return page.goto(live_server + (screen if screen.startswith("/") else ROOT + screen))

    yield open_screen
    look_again()


def press(page, key):
    """A key that loads another page."""
    with page.expect_navigation():
        page.keyboard.press(key)


def click(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()


def test_questions_are_labelled_searched_undone_and_redacted_by_keyboard(page, visit):
    first = sample("Can <b>Mrs Quince</b> take aspirin?", confidence=0.1)
    second, third = sample("Is aspirin dear?", confidence=0.2), sample("Why aspirin?", confidence=0.3)
    visit("/admin/")
    assert_accessible(page)
    click(page, "Review 3 waiting", "link")
    question = page.locator(".question")
    expect(question).to_have_text(first.text)
    assert_accessible(page)

    press(page, "1")
    expect(question).to_have_text(second.text)
    page.keyboard.type("/no such type")
    page.keyboard.press("Enter")
    page.get_by_role("searchbox").fill("drug cost")
    press(page, "Enter")
    assert (code_of(first), code_of(second)) == (DOSE, COST)

    press(page, "u")
    expect(question).to_have_text(second.text)
    press(page, "s")
    expect(question).to_have_text(third.text)
    page.keyboard.type("/2131")
    page.keyboard.press("ArrowDown")
    press(page, "Enter")
    assert (code_of(second), code_of(third)) == ("", HARM)

    visit(f"questions/{first.id}/")
    press(page, "r")
    expect(page.get_by_role("textbox")).to_have_value(re.compile(r"Mrs \[name\]"))
    click(page, "Accept as training data")
    expect(question).not_to_contain_text("Quince")


def test_a_second_opinion_disagrees_and_a_third_person_settles_it(page, visit):
    one = sample()
    label_sample(user=staff_member("first"), sample_id=one.id, code=HARM, blind=True)
    visit("agreement/")
    click(page, "Give second opinions (1)", "link")
    press(page, "1")
    expect(page.locator(".messagelist")).to_contain_text("A third person can settle it")

    visit("agreement/", staff_member("third"))
    expect(page.get_by_role("row", name="first and librarian")).to_contain_text("0.00")
    click(page, "Settle", "link")
    click(page, "Labelled by first")
    assert code_of(one) == HARM


def test_a_cluster_is_labelled_together_recoded_in_bulk_and_undone(page, visit):
    for text in ("What is the best treatment for asthma?", "Which drug is best for asthma?", QUESTION):
        ask(text)
    if os.environ.get("RETAKE_SCREENSHOTS"):
        visit("review/")
        page.screenshot(path=Path(__file__).parents[2] / "docs/images/review.png")
    visit("clusters/?by=failing")
    page.get_by_text("2 of 2 unanswered").click()
    page.get_by_role("combobox").select_option(CHOICE)
    click(page, "Label the ticked")
    assert Sample.objects.filter(code=CHOICE).count() == 2

    visit("questions/")
    page.get_by_label("Tick this page").check()
    page.get_by_label("New type").select_option(HARM)
    click(page, "Recode")
    assert Sample.objects.filter(code=HARM).count() == 3
    visit("history/")
    click(page, "Undo")
    assert sorted(Sample.objects.values_list("code", flat=True)) == ["", CHOICE, CHOICE]


def test_spans_are_marked_by_mouse_and_by_keyboard_at_the_right_characters(page, visit):
    one = sample("😀 She has migraine.\nDoes rest and ice help?", spans=[])
    visit(f"questions/{one.id}/annotate/")
    page.get_by_label("Or type the words").fill("rest and ice")
    page.get_by_role("button", name="Coordination").press("Enter")
    page.locator("#marked mark").dblclick(position={"x": 5, "y": 8})
    page.keyboard.press("i")
    page.get_by_label("Or type the words").fill("She")
    page.get_by_role("button", name="Focus").click()
    page.get_by_label("Remove focus She").click()
    page.get_by_label("Answer type").select_option("boolean")
    assert_accessible(page)
    click(page, re.compile("^Save$"))

    saved = Sample.objects.get()
    marked = {span["label"]: saved.text[span["start"] : span["end"]] for span in saved.spans}
    assert (marked, saved.answer_type) == ({"coordination": "rest and ice", "intervention": "rest"}, "boolean")


def test_a_term_a_template_and_a_warning_are_edited(page, visit):
    visit("terms/")
    page.get_by_label("What people here type").fill("MGX")
    page.get_by_label("What it means").fill("migraine")
    click(page, "Add")

    visit(f"templates/{CHOICE}/")
    preview = page.locator("#preview")
    page.get_by_label("Try it on a question").fill("What is the best treatment for MGX?")
    page.get_by_label("Subheadings").fill("surgery")
    expect(preview).to_contain_text("Migraine Disorders/surgery")
    page.get_by_label("Wording").fill("Remedy for {nothing}")
    expect(preview).to_contain_text("is not a slot")
    page.get_by_label("Wording").fill("Remedy for {problem}")
    expect(preview).to_contain_text("Remedy for MGX")
    click(page, "Save")
    assert engine.pipeline().templates[CHOICE].wording == "Remedy for {problem}"
    click(page, "Back to the default")
    expect(page.get_by_label("Subheadings")).to_have_value("drug therapy")

    visit("warnings/")
    click(page, "Add a warning", "link")
    page.get_by_label("Drug", exact=True).fill("ibuprofen")
    page.get_by_label("Warning", exact=True).fill("Recalled here.")
    click(page, "Save")
    click(page, "Ibuprofen", "link")
    page.once("dialog", lambda dialog: dialog.accept())
    click(page, "Remove")
    expect(page.get_by_role("table")).not_to_contain_text("Recalled here.")


def test_a_pool_is_judged_by_keyboard_and_reported(page, visit):
    fill_library()
    visit("sets/")
    page.get_by_label("Name").fill("Migraine")
    page.get_by_label("Questions", exact=True).fill(QUESTION)
    page.get_by_label("Search PubMed").uncheck()
    click(page, "Pool the citations")
    jobs.run_now(kind="pool", subject_id=QuestionSet.objects.get().id)
    page.get_by_role("link", name="Start judging").wait_for()  # the page follows the job by itself
    click(page, "Start judging", "link")
    for key in "ac":
        page.keyboard.type(f"{key}because")
        press(page, "Enter")
    assert list(Judgment.objects.order_by("id").values_list("grade", "reason")) == [(2, "because"), (0, "because")]

    click(page, "Report", "link")
    expect(page.get_by_role("img", name="nDCG@10 of each ranker")).to_have_count(2)
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Qrels").click()
    assert sorted(line[-1] for line in download.value.path().read_text().splitlines()) == ["0", "2"]


def test_a_bad_file_is_refused_and_a_good_one_is_imported_and_exported(page, visit):
    def preview(content):
        visit("import/")
        page.get_by_label("File").set_input_files({"name": "ours.csv", "mimeType": "text/csv", "buffer": content})
        click(page, "Preview")

    preview(b"Question;Code\r\nWhy?;2121\r\n;2121\r\n")
    expect(page.get_by_role("row", name="Line 3")).to_contain_text("It has no question")
    expect(page.get_by_role("button", name="Import")).to_have_count(0)
    preview(b"Question;Code\r\n=Why?;2121\r\nHow?;6211\r\n")
    page.get_by_label("unknown code").check()
    click(page, "Import")

    visit("import/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Labels as CSV").click()
    assert f",'=Why?,{CHOICE}," in download.value.path().read_text()


def test_staff_without_the_permission_see_none_of_it(page, visit):
    sample()
    outsider = staff_member("outsider", [])
    visit("/admin/", outsider)
    expect(page.locator(f"a[href^='{ROOT}']")).to_have_count(0)
    assert visit("review/", outsider).status == 403
    expect(page.locator("body")).not_to_contain_text("aspirin")
