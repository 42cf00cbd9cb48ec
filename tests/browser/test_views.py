import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from cds.answers.actions import finish_question
from cds.library.actions import store_citations
from evidence.answer import Row
from tests.browser.checks import PHONE, assert_accessible, assert_accessible_wide_and_on_a_dark_phone
from tests.cds.answers import samples
from tests.cds.answers.samples import ANSWERS, page_of, stored

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("toolkit")]


def test_every_view_and_state_is_accessible(page, live_server):
    """As the questions of one text, since each page that axe checks costs a second or more."""
    parts = tuple(answer.parts[0] for answer in ANSWERS.values())
    page.goto(live_server + page_of(replace(ANSWERS["emergency"], parts=(*parts, parts[0]))))
    assert (page.locator(".bottom-line").count(), page.locator(".twin").count()) == (len(ANSWERS), 1)
    assert_accessible_wide_and_on_a_dark_phone(page)


def test_a_quote_opens_a_folded_study(page, live_server):
    cards = samples.CARDS | {str(n): replace(samples.CARDS["102"], pmid=str(n)) for n in range(1, 5)}
    page.goto(live_server + page_of(samples.answer(cards=cards, studies=("1", "2", "3", "4", "101"))))
    assert not page.locator("#card-0-101").is_visible()
    page.get_by_role("link", name="Abstract", exact=True).first.click()
    assert page.locator("#abstract-0-101").is_visible()


def test_the_opened_controls_the_first_page_and_an_error_are_accessible(page, live_server):
    store_citations(citations=[samples.CITATION])
    page.goto(live_server + page_of(ANSWERS["options"]))
    page.evaluate("for (const fold of document.querySelectorAll('details')) { fold.name = ''; fold.open = true }")
    assert_accessible_wide_and_on_a_dark_phone(page)
    for address in ("/", "/nothing"):
        page.goto(live_server + address)
        assert_accessible_wide_and_on_a_dark_phone(page)


def test_a_slot_opens_its_editor_and_a_quote_opens_its_abstract(page, live_server):
    store_citations(citations=[samples.CITATION])
    page.goto(live_server + page_of(ANSWERS["options"]))
    page.locator(".slot", has_text="pregnancy").click()
    assert page.evaluate("document.activeElement.name") == "population"
    page.get_by_role("link", name="Abstract", exact=True).first.press("Enter")
    assert page.locator("mark", has_text=samples.BENEFIT).is_visible()


def test_on_a_phone_the_first_quotation_needs_no_scrolling_and_the_menus_unfold(open_page, live_server):
    address, page = live_server + page_of(ANSWERS["options"]), open_page(viewport=PHONE)
    page.goto(address)
    quotation = page.locator(".bottom-line blockquote").first.bounding_box()
    assert quotation["y"] + quotation["height"] < 0.7 * PHONE["height"]
    for opener, link in (("Menu", "History"), ("More", "Chart note")):
        assert not page.get_by_role("link", name=link).is_visible()
        page.get_by_role("button", name=opener).click()
        assert page.get_by_role("link", name=link).is_visible()

    without_scripts = open_page(viewport=PHONE, java_script_enabled=False)
    without_scripts.goto(address)
    assert without_scripts.get_by_role("link", name="History").is_visible()


def test_a_grade_opens_its_key(page, live_server):
    page.goto(live_server + page_of(ANSWERS["options"]))
    page.get_by_role("link", name="Grade B").first.click()
    assert page.get_by_text("not a recommendation to treat").is_visible()


def test_the_filters_can_be_reached_and_applied_by_keyboard(page, live_server):
    page.goto(live_server + page_of(ANSWERS["options"]))
    for _ in range(15):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent") == "Filters":
            break
    for key in ("Enter", "Tab", *"2015", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".context")).to_contain_text("Since 2015", timeout=30_000)


def test_an_answer_prints_on_one_page_with_its_warnings(page, live_server):
    rows = tuple(Row(f"drug {n}", replace(samples.QUOTE, text=samples.BENEFIT * 3 + str(n))) for n in range(12))
    page.goto(live_server + page_of(samples.answer(rows=rows, effects=samples.EFFECTS)))
    page.emulate_media(media="print")
    assert "Drug 11" in page.get_by_text("More, not printed").inner_text()
    assert page.locator(".bottom-line .notice").is_visible() and not page.get_by_role("button").count()
    source = page.locator(".bottom-line a[data-pmid]").first
    assert "PMID" in source.evaluate("link => getComputedStyle(link, '::after').content")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1


def test_the_final_answer_arrives_without_disturbing_what_is_open_or_being_typed(page, live_server):
    asked = stored(ANSWERS["options"])
    page.goto(f"{live_server}/q/{asked.id}")
    page.locator("#card-0-101 summary").click()
    page.locator(".slot").first.click()
    page.keyboard.type("acute ")
    finish_question(asked=asked, answer=samples.answer(bottom_line=(samples.QUOTE,)))
    page.get_by_role("status").get_by_text("The bottom line has changed").wait_for()
    assert page.locator(".bottom-line blockquote").count() == 1
    assert "acute" in page.evaluate("document.activeElement.value")
    assert page.locator("#abstract-0-101").is_visible()


def test_without_scripts_the_page_still_comes_to_the_final_answer(open_page, live_server):
    page, asked = open_page(java_script_enabled=False), stored(ANSWERS["no_evidence"])
    page.goto(f"{live_server}/q/{asked.id}")
    assert page.get_by_text("Waiting for PubMed").is_visible()
    finish_question(asked=asked, answer=ANSWERS["options"])
    page.locator(".bottom-line").get_by_text(samples.BENEFIT).wait_for()


def test_the_api_s_page_works_under_the_security_policy(page, live_server):
    page.goto(live_server + "/api/v1/docs")
    page.get_by_text("/api/v1/status").wait_for()
    assert_accessible(page)
    page.get_by_text("/api/v1/status").click()
    page.get_by_role("button", name="Try it out").click()
    with page.expect_response("**/api/v1/status") as reply:
        page.get_by_role("button", name="Execute").click()
    assert reply.value.json() == {"citations": 0}
