import re

from playwright.sync_api import expect

from tests.browser.steps import add, attach, finished, no_serious_violations, open_form, region
from tests.support.data import write_time_course


def act(page, action):
    page.get_by_role("banner").get_by_role("button", name="Rename, repeat or compare").click()
    page.get_by_role("menuitem", name=action).click()


def test_a_run_is_repeated_compared_named_and_deleted(page, server, tmp_path):
    (tmp_path / "factors.txt").write_text("g0\ng1\n")
    add(page, write_time_course(tmp_path / "history.tsv", variables=9))
    form = open_form(page, "Select regulators")
    attach(form, "Regulator list", tmp_path / "factors.txt")
    form.get_by_label("Name of the run").fill("<b>first</b>")
    form.get_by_text("Advanced options").click()
    form.get_by_label("Share of lasso").fill("7")
    expect(form.get_by_role("alert")).to_contain_text("less than or equal to 1")
    no_serious_violations(page)
    form.get_by_label("Share of lasso").fill("0.9")
    expect(form.get_by_role("button", name="Run · a few seconds")).to_be_enabled()

    # The server gets the request, and the page never hears of it.
    page.route("**/api/v1/runs", lambda route: (route.fetch(), route.abort()), times=1)
    form.get_by_role("button", name="Run").click()
    expect(form.get_by_role("alert")).to_contain_text("cannot be reached")
    page.reload()
    expect(form.get_by_label("Share of lasso")).to_have_value("0.9")
    form.get_by_role("button", name="Run").click()
    first = finished(page, server)
    listing = f"/runs?subject={first['subject']['id']}"
    assert [run["name"] for run in server.api.get(listing).json()["items"]] == ["<b>first</b>"]

    page.get_by_role("tab", name="Summary").click()
    expect(region(page, "Repeat it")).to_contain_text("--regulators factors.txt --l1-ratio 0.9")
    with page.expect_download() as download:
        page.get_by_role("button", name="factors.txt").click()
    assert download.value.path().read_text() == "g0\ng1\n"

    act(page, "Repeat with changes")
    page.get_by_label("What regulators explain").select_option(label="Level")
    page.get_by_role("form").get_by_role("button", name="Run").click()
    expect(page).not_to_have_url(re.compile("repeat"))
    second = finished(page, server)
    assert second["inputs"] == first["inputs"]

    act(page, "Compare")
    cells = region(page, "What differs").get_by_role("cell")
    expect(cells).to_have_text(["What regulators explain", "Level", "Rate of change"])
    expect(region(page, "How far they agree")).to_contain_text("the runs share")
    no_serious_violations(page)

    page.get_by_role("link", name="history.tsv").click()
    expect(region(page, "Runs on these data")).to_contain_text("What regulators explain: Level")
    page.get_by_role("link", name="<b>first</b>").click()
    act(page, "Rename")
    page.get_by_role("dialog").get_by_label("Name").fill("rates")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="rates")).to_be_visible()
    page.get_by_role("button", name="Delete this run").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(region(page, "Runs on these data").get_by_role("row")).to_have_count(1)
