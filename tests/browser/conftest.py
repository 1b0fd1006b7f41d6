import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DEVICES = {
    "phone": {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True},
    "laptop": {"viewport": {"width": 1366, "height": 625}},
}
# Chromium would draw its own toolbar for each new window, which costs more than most tests do.
# This list replaces Playwright's, so it repeats the features that reach out to the network.
UNWANTED = [
    "InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
    "MediaRouter,DialMediaRouteProvider,OptimizationHints,Translate,PaintHolding",
]
expect.set_options(timeout=30_000)  # a busy machine is no fault


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        flags = [f"--disable-features={','.join(UNWANTED)}"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


@pytest.fixture(params=DEVICES)
def device(request):
    return DEVICES[request.param]


@pytest.fixture
def open_page(browser):
    """Open a file, with no network. An error, a dialog or any request fails the test."""
    faults, contexts = [], []

    def open_page(file, link="", **device):
        own = (file.as_uri(), "blob:")
        contexts.append(browser.new_context(offline=True, **{"reduced_motion": "reduce", **device}))
        page = contexts[-1].new_page()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
        page.on("request", lambda it: it.url.startswith(own) or faults.append(it.url))
        page.goto(file.as_uri() + link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def copied():
    """What one of a game's three buttons for copying gives."""

    def copied(page, button):
        page.locator("#copied textarea").evaluate("area => area.value = ''")
        page.get_by_role("button", name=button).click()
        expect(page.locator("#copied textarea")).not_to_have_value("")
        return page.locator("#copied textarea").input_value()

    return copied
