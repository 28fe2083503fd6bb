import re

import polars as pl
from playwright.sync_api import expect

from tests.browser.steps import add, click_node, edges, finished, nodes, press_main_button
from tests.support.data import write_time_course
from tidenet.analyses.examples import EXAMPLES


def test_from_upload_to_an_effect_curve(page, server, tmp_path):
    add(page, write_time_course(tmp_path / "many.tsv", variables=600))
    press_main_button(page)
    finished(page, server)
    expect(nodes(page)).to_have_count(3)
    expect(edges(page)).not_to_have_count(0)
    expect(page.get_by_text("an edge between modules is not gene regulation").first).to_be_visible()

    click_node(page, "M1")
    curves = page.get_by_role("figure", name="Effect curves of M1")
    for name in ("Observed", "Fitted", "Independent effect", "Unexplained", "Mean z-score"):
        expect(curves.get_by_text(name, exact=True)).to_be_visible()
    expect(curves.locator(".scatterlayer .point")).to_have_count(12)

    page.get_by_role("slider", name="Time").press("End")
    expect(page).to_have_url(re.compile(r"node=M1&time=110$"))
    page.reload()
    expect(curves).to_be_visible()
    expect(page.get_by_text("Time 110 min")).to_be_visible()

    page.get_by_role("button", name="See its 200 members").click()
    expect(page.get_by_role("region", name="Module M1")).to_be_visible()
    page.go_back()
    expect(curves).to_be_visible()


def test_an_example_runs_only_once_and_plays_with_its_nodes_in_place(page, server):
    example = page.get_by_role("button", name=next(iter(EXAMPLES.values())).title)
    # The server gets the request, and the page never hears of it.
    page.route("**/api/v1/runs", lambda route: (route.fetch(), route.abort()), times=1)
    example.click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    unheard = server.api.get("/runs").json()["items"][0]
    example.click()
    assert finished(page, server)["id"] == unheard["id"]
    time = page.get_by_role("slider", name="Time")
    time.press("Home")
    expect(time).to_have_attribute("aria-valuenow", "0")

    def drawn(marks, attribute):
        return marks.evaluate_all("(all, name) => all.map(m => m.getAttribute(name))", attribute)

    discs = nodes(page).locator("circle")
    places, sizes = drawn(discs, "cx"), drawn(discs, "r")
    page.get_by_role("button", name="Play").click()
    expect(time).not_to_have_attribute("aria-valuenow", re.compile("^[01]$"))
    assert drawn(discs, "cx") == places
    assert drawn(discs, "r") != sizes


def test_search_finds_members_and_variables_that_were_set_aside(page, server, tmp_path):
    path = write_time_course(tmp_path / "flat.tsv", variables=60)
    path.write_text(path.read_text() + "housekeeper" + "\t1" * 12 + "\n")
    page.goto(f"/runs/{server.start('modules', {'data': server.upload(path)}, k='2-5')}")
    expect(page.get_by_role("figure", name="BIC curve")).to_be_visible()
    for name, told in [
        ("g5", r"g5 belongs to M\d with probability 1.00"),
        ("housekeeper", "housekeeper was set aside: the same value at every time"),
    ]:
        page.get_by_label("Find a variable").first.fill(name.upper())
        page.get_by_role("option").filter(has_text=name).first.click()
        expect(page.get_by_text(re.compile(told))).to_be_visible()


def test_a_table_is_filtered_and_downloaded_whole(page, server, matrix_file):
    run = server.start("modules", {"data": server.upload(matrix_file)}, k=3)
    page.goto(f"/runs/{run}?tab=tables&table=modules")
    page.get_by_role("textbox", name="Filter").fill("g119")
    expect(page.get_by_role("row")).to_have_count(2)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download modules.tsv").click()
    expected = server.api.get(f"/runs/{run}/tables/modules.tsv").content
    assert download.value.path().read_bytes() == expected


def test_names_that_look_like_markup_stay_text(page, server, tmp_path):
    path = write_time_course(tmp_path / "markup.tsv", variables=4)
    names = ["<b>a</b>", "<a href='/'>b</a>", "<i>c&amp;", "<br>d:e,f"]
    table = pl.read_csv(path, separator="\t").with_columns(gene=pl.Series(names))
    table.write_csv(path, separator="\t")
    add(page, path)
    expect(page.get_by_role("figure", name="Heat map").locator(".ytick text")).to_have_text(
        sorted(names)
    )

    press_main_button(page)
    finished(page, server)
    edge = edges(page).last.locator("title").text_content()
    source, target = re.match(r"(.+) (?:activates|inhibits) (.+) \(", edge).groups()
    assert {source, target} < set(names)
    click_node(page, target)
    expect(
        page.get_by_role("figure", name="Effect curves").get_by_text(source, exact=True)
    ).to_be_visible()
