import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.server import PATIENCE_SECONDS

expect.set_options(timeout=1000 * PATIENCE_SECONDS)


# Not for the whole session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    # The shell has the same engine, and takes a third less time.
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not chromium:
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def stranger(browser, server):
    """A new browser without the token. A script error, or a request elsewhere, fails the test."""
    faults = []
    with browser.new_context(base_url=server.url, viewport={"width": 1280, "height": 720}) as tabs:
        page = tabs.new_page()
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda call: server.url in call.url or faults.append(call.url))
        yield page
    assert faults == []


@pytest.fixture
def page(stranger, server):
    """The home page, opened by the launch link."""
    stranger.goto(server.link)
    return stranger
