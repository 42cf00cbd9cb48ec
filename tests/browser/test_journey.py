"""From the first page to the final answer, with the real site, a real worker and a fake PubMed."""

import re

import pytest
from playwright.sync_api import expect

from tests.cds.answers.migraine import QUESTION, REVIEW, TRIAL

pytestmark = pytest.mark.browser
expect.set_options(timeout=45_000)


def test_a_question_is_answered_corrected_and_survives_pubmed_going_down(page, own_site):
    own_site.load(TRIAL)
    site, pubmed = own_site.start(), own_site.pubmed
    pubmed.add(TRIAL, REVIEW)
    bottom_line, news = page.locator(".bottom-line"), page.get_by_role("status")

    pubmed.hold()
    page.goto(site.url)
    page.keyboard.type(f"Mrs Quince, seen on 3/4/2021, has migraine. {QUESTION}")
    page.keyboard.press("Enter")
    expect(bottom_line).to_contain_text("Ibuprofen is an effective treatment")
    expect(bottom_line).to_contain_text("Provisional")
    expect(news).to_have_text("Searching PubMed")

    page.evaluate("window.neverReloaded = true")
    pubmed.release()
    expect(news).to_contain_text("The bottom line has changed")
    expect(bottom_line).to_contain_text("Sumatriptan is an effective treatment")
    expect(bottom_line).not_to_contain_text("Provisional")
    assert page.evaluate("window.neverReloaded")
    assert pubmed.searches
    assert "quince" not in f"{page.url} {pubmed.requests} {site.log_file.read_text()}".lower()

    other_type = page.locator("button[name=code]").first
    code = other_type.get_attribute("value")
    other_type.click()
    expect(page.locator("select[name=code]")).to_have_value(code)
    expect(news).to_contain_text(re.compile("has been searched|has changed"))

    assert site.ask(QUESTION, source="pubmed")["citations"][0]["pmid"] == REVIEW.pmid

    pubmed.always = "400"
    page.get_by_role("link", name="New question").click()
    page.get_by_role("textbox").fill("Does ibuprofen help migraine?")
    page.get_by_role("button", name="Ask", exact=True).click()
    expect(bottom_line).to_contain_text("PubMed could not be searched")
    expect(bottom_line).to_contain_text("Ibuprofen is an effective treatment")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
