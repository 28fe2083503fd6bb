import pytest
from playwright.sync_api import expect

from tests.browser.steps import region
from tests.support.server import Server


@pytest.fixture
def server(tmp_path):
    """One of its own, to stop."""
    with Server(tmp_path / "data") as running:
        yield running


def test_open_pages_carry_on_by_themselves_after_a_restart(page, server, matrix_file):
    dataset = server.upload(matrix_file)
    server.descendant("tidenet_worker.job").suspend()
    running = page.context.new_page()
    running.goto(f"/runs/{server.start('modules', {'data': dataset}, k=3)}")
    expect(running.get_by_role("heading", name="Running")).to_be_visible()
    browsing = page.context.new_page()
    browsing.goto("/")
    link = region(browsing, "Your data").get_by_role("link")
    expect(link).to_be_visible()
    tabs = (page, running, browsing)
    for tab in tabs:
        tab.evaluate("window.neverReloaded = true")

    with server.stopped():
        link.click()
        page.get_by_label("Data file").set_input_files(matrix_file)
        expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
        for tab in tabs:
            expect(tab.get_by_text("Waiting for the server")).to_be_visible()
        expect(running.get_by_role("heading", name="Running")).to_be_visible()

    expect(browsing.get_by_role("figure", name="Series by time").locator(".point")).to_have_count(
        12
    )
    expect(running.get_by_role("figure", name="Curves of M3")).to_be_visible()
    page.get_by_role("button", name="Send again").click()
    expect(page.get_by_role("heading", name=matrix_file.name)).to_be_visible()
    for tab in tabs:
        expect(tab.get_by_text("Waiting for the server")).to_be_hidden()
        assert tab.evaluate("window.neverReloaded")
