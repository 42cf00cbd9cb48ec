import re

import pytest
from playwright.sync_api import expect

from cds.accounts.first_account import link_secret
from cds.answers.asking import Ask, answer_from_library
from cds.answers.models import AskedQuestion
from cds.clinic.living.following import record_rerun
from cds.library.actions import delete_citations
from tests.browser.checks import assert_accessible_wide_and_on_a_dark_phone
from tests.cds.answers.migraine import QUESTION, REVIEW, TRIAL, fill_library
from tests.cds.clinic.people import PASSWORD, account

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("toolkit")]


def copied(page):
    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def test_from_the_first_account_to_a_shared_answer_that_changes(open_page, live_server, settings):
    settings.CURBSIDE_PUBMED_OFF = True
    fill_library(TRIAL)
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{live_server}/accounts/first/{link_secret()}")
    assert_accessible_wide_and_on_a_dark_phone(page)
    page.get_by_label("Username").fill("chief")
    for field in page.get_by_label("Password").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Make the account").click()
    page.get_by_label("Your question").fill(QUESTION)
    page.get_by_role("button", name="Ask", exact=True).click()
    page.get_by_role("button", name="Follow").click()
    page.get_by_text("Share", exact=True).click()
    page.get_by_role("button", name="Make a link").click()
    link = copied(page)

    asked = AskedQuestion.objects.get()
    fill_library(REVIEW)
    record_rerun(asked=asked, answer=answer_from_library(Ask(QUESTION)))
    delete_citations(pmids=[TRIAL.pmid])
    page.reload()
    expect(page.get_by_role("heading", name="Since this answer was saved")).to_be_visible()
    page.get_by_text("Shared", exact=True).click()
    assert_accessible_wide_and_on_a_dark_phone(page)
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1
    page.get_by_role("link", name="Chart note").click()
    assert_accessible_wide_and_on_a_dark_phone(page)
    assert "PubMed has deleted this record" in copied(page)
    for name in ("Updates", "History", "Account"):
        page.get_by_role("link", name=name).click()
        if name == "Account":
            page.get_by_label("What will use it").fill("A script")
            page.get_by_role("button", name="Make a token").click()
            assert copied(page).startswith("curbside_")
        assert_accessible_wide_and_on_a_dark_phone(page)

    account("colleague")
    page.get_by_role("button", name="Sign out").click()
    page.goto(link)
    assert_accessible_wide_and_on_a_dark_phone(page)
    page.get_by_label("Username").fill("colleague")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("Shared by chief")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("Do not rely on this saved answer")
    assert_accessible_wide_and_on_a_dark_phone(page)
