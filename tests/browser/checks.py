from axe_playwright_python.sync_playwright import Axe

WIDE = {"width": 1280, "height": 900}
PHONE = {"width": 360, "height": 740}


def assert_accessible(page):
    """Nothing serious from axe-core, and no sideways scrolling."""
    page.wait_for_load_state()  # a click returns before the next page has its styles
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(Axe().axe_script)
    # The admin's links fade to a new colour scheme, and have little contrast halfway.
    page.evaluate("document.getAnimations().filter(one => one instanceof CSSTransition).forEach(one => one.finish())")
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then(results => results.violations)")
    serious = [
        (violation["id"], [node["html"] for node in violation["nodes"][:3]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
    assert not serious, serious
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def assert_accessible_wide_and_on_a_dark_phone(page):
    for size, scheme in ((PHONE, "dark"), (WIDE, "light")):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        assert_accessible(page)
