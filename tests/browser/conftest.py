import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.checks import WIDE

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("The browser tests need Chromium on PATH, and there is none.")
    # Playwright keeps an event loop running, which Django would take for asynchronous code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def open_page(browser):
    """Opens pages, and fails the test on a script error, a breach of the security policy or a request elsewhere."""
    contexts, problems = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def only_local(route):
        problems.append(route.request.url)
        route.abort()

    def open_one(**options):
        context = browser.new_context(**{"viewport": WIDE, "locale": "en-GB"} | options)
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.route(lambda url: not url.startswith(("http://localhost:", "http://127.0.0.1:")), only_local)
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.on("console", note)
        return page

    yield open_one
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def page(open_page):
    return open_page()
