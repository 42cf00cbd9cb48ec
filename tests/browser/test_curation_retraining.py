"""Retraining on the real site: a worker trains, and other processes change model with no restart."""

import json

import pytest
from playwright.sync_api import expect

from tests.cds.curation.staff import COST, HOUSE_STYLE, ROOT

pytestmark = pytest.mark.browser

SIGN_IN = """
from django.contrib.auth.models import Group, User
from django.test import Client
user, client = User.objects.create_user("librarian", is_staff=True), Client()
user.groups.add(Group.objects.get(name="Librarians"))
client.force_login(user)
print(json.dumps({name: cookie.value for name, cookie in client.cookies.items()}))
"""


def test_a_model_is_retrained_by_a_worker_accepted_and_rolled_back(page, own_site, tmp_path):
    (tmp_path / "ours.csv").write_text("question,code\n" + "".join(f"{text},{COST}\n" for text in HOUSE_STYLE))
    own_site.run("import_questions", tmp_path / "ours.csv", "--for-training")
    cookies = json.loads(own_site.run("shell", "--no-imports", "-c", f"import json{SIGN_IN}").stdout)
    site = own_site.start()
    page.context.add_cookies([{"name": name, "value": value, "url": site.url} for name, value in cookies.items()])
    started = site.pids()

    def type_given():
        asking = page.context.new_page()
        asking.goto(site.url)
        asking.get_by_role("textbox").fill("What is the damage for verapamil?")
        asking.get_by_role("button", name="Ask", exact=True).click()
        return asking.locator("select[name=code]").input_value()

    page.goto(f"{site.url}{ROOT}models/")
    page.get_by_role("button", name="Retrain now").click()
    expect(page.get_by_role("progressbar")).to_be_visible(timeout=60_000)
    expect(page.get_by_role("heading", name="Confusion")).to_be_visible(timeout=180_000)
    before = type_given()
    assert before != COST

    page.get_by_role("button", name="Accept and make live").click()
    roll_back = page.get_by_role("button", name="Roll back to the shipped model")
    roll_back.wait_for()
    assert type_given() == COST
    assert (
        json.loads(site.run("classify", "--json", "What is the damage for verapamil?").stdout)["types"][0]["code"]
        == COST
    )

    roll_back.click()
    page.get_by_text("the shipped model is live").wait_for()
    assert type_given() == before
    assert started.items() <= site.pids().items()
