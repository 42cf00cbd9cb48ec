"""The demo, as a newcomer first sees it. With RETAKE_SCREENSHOTS=1 the pictures replace those in the docs."""

import os
import shutil
from pathlib import Path

import pytest

from tests.browser.checks import PHONE, assert_accessible

pytestmark = pytest.mark.browser
DOCS_IMAGES = Path(__file__).parents[2] / "docs" / "images"


def test_the_demo_answers_each_example_and_says_that_it_is_a_demo(open_page, own_site, settings, tmp_path):
    images = DOCS_IMAGES if os.environ.get("RETAKE_SCREENSHOTS") else tmp_path
    shutil.copytree(settings.CURBSIDE_MODELS / "encoder", own_site.home / "demo/models/encoder")
    site, page = own_site.start("--demo"), open_page(viewport={"width": 1200, "height": 1110})

    page.goto(site.url)
    assert page.get_by_text("This is the demo").is_visible()
    for example in page.locator(".examples button").all_inner_texts():
        page.goto(site.url)
        page.get_by_role("button", name=example).click()
        assert "Model-written demo summary" in page.locator(".bottom-line").inner_text()
    for locale, heading in (("fr-FR", "L’essentiel"), ("it-IT", "In sintesi")):
        abroad = open_page(viewport=PHONE, locale=locale)
        for position in range(3):
            abroad.goto(site.url)
            abroad.locator(".examples button").nth(position).click()
            assert abroad.locator(".bottom-line h2").text_content().strip() == heading
        assert_accessible(abroad)
    assert not site.pubmed.requests

    page.screenshot(path=images / "answer.png")
    card = page.locator(".card").first
    card.get_by_text("Abstract and links").click()
    assert card.locator("[lang=en] mark").first.is_visible()
    card.screenshot(path=images / "card.png")

    phone = open_page(viewport=PHONE, color_scheme="dark")
    phone.goto(page.url)
    phone.screenshot(path=images / "phone.png")
