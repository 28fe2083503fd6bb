"""The page must say what the tables say, whatever the exact probabilities are."""

import re
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest
from playwright.sync_api import expect

from tests.browser.steps import click_edge, click_node, edges, no_serious_violations, nodes, region
from tidenet.methods.planted import integrate


@pytest.fixture(scope="module")
def planted(server, tmp_path_factory):
    """'early' drives 'steady' throughout, 'late' drives 'switched' from 4 h on, and a drug in half
    of the series pushes 'dosed'."""
    rng, times, series = np.random.default_rng(0), np.arange(0, 8.1, 0.5), np.arange(10)
    speed, phase = rng.uniform(0.7, 1.8, (2, 10)), rng.uniform(0, 6.3, (2, 10))

    def regulators(time):
        return np.sin(speed * time + phase)

    def rate(time, state):
        early, late = regulators(time)
        drug = (series < 5) * (2 < time < 5)
        return 2 * np.array([-early, late * (time > 4), drug]) - state

    targets = integrate(rate, rng.normal(0, 0.5, (3, 10)), times)
    values = np.concatenate([[regulators(time) for time in times], targets], axis=1)
    columns = (values + rng.normal(0, 0.05, values.shape)).transpose(1, 2, 0).reshape(5, -1)
    names = ["early", "late", "steady", "switched", "dosed"]
    design = {"series": np.repeat(series, len(times)), "time (h)": np.tile(times, 10)}

    folder = tmp_path_factory.mktemp("planted")
    pl.DataFrame(design | dict(zip(names, columns, strict=True))).write_csv(folder / "data.csv")
    pl.DataFrame({"name": "drug", "start": 2, "end": 5, "series": range(5)}).write_csv(
        folder / "drug.csv"
    )
    inputs = {
        "data": server.upload(folder / "data.csv"),
        "inputs": server.upload(folder / "drug.csv", "schedules"),
    }
    return server.finish(server.start("discover", inputs))


def edge_between(server, run, source, target):
    where = [f"source:eq:{source}", f"target:eq:{target}"]
    table = server.api.get(f"/runs/{run['id']}/tables/edges", params={"where": where}).json()
    return {name: value for name, (value,) in table["columns"].items()}


def test_the_findings_stand_beside_the_network(page, planted):
    page.goto(f"/runs/{planted['id']}")
    expect(region(page, "What was found").get_by_role("listitem")).to_have_text(planted["findings"])
    expect(region(page, "Edges shown")).to_be_in_viewport()


def test_a_node_lists_its_regulators_and_what_pushes_it(page, server, planted):
    edge = edge_between(server, planted, "early", "steady")
    page.goto(f"/runs/{planted['id']}")
    click_node(page, "steady")
    row = region(page, "Its regulators").get_by_role("row", name="early inhibits steady")
    expect(row).to_be_visible()
    shown = [float(number) for number in re.findall(r"\d+\.\d+", row.inner_text())]
    assert shown[:2] == pytest.approx([edge["confidence"], edge["sampling_error"]], abs=0.0051)
    assert shown[-1] == pytest.approx(edge["strength"], abs=0.051)

    click_node(page, "dosed")
    pushes = region(page, "Pushes from outside")
    expect(pushes.get_by_role("row", name="drug").get_by_role("cell").nth(1)).to_have_text("up")
    expect(page.get_by_role("figure").locator(".legend2").get_by_text("drug")).to_be_visible()


def test_an_edge_that_rewires_is_marked_and_says_when(page, server, planted):
    when = f"after {edge_between(server, planted, 'late', 'switched')['rewiring_time']:g} h"
    page.goto(f"/runs/{planted['id']}")
    row = region(page, "Edges that rewire").get_by_role("row", name="late activates switched")
    expect(row).to_contain_text(when)
    mark = edges(page).filter(has_text=re.compile(r"late \w+ switched"))
    expect(mark.locator("text")).to_have_text(when)


def test_an_edge_opens_its_evidence_and_the_views_share_the_selection(page, server, planted):
    edge = edge_between(server, planted, "late", "switched")
    page.goto(f"/runs/{planted['id']}")
    row = region(page, "Edges shown").get_by_role("row", name="late activates switched")
    row.get_by_role("button", name="activates").click()
    evidence = region(page, "late activates switched")
    expect(evidence).to_contain_text(f"{edge['confidence']:.2f} ± {edge['sampling_error']:.2f}")
    response = evidence.get_by_role("figure", name="Response of switched to late")
    expect(response).to_contain_text(f"After {edge['rewiring_time']:g} h")
    courses = evidence.get_by_role("figure", name="Courses of late and switched")
    click_point(courses.locator(".point").nth(12))
    expect(page.get_by_text("Time 6 h")).to_be_visible()

    page.get_by_role("tab", name="Tables").click()
    page.get_by_text("Only target switched").click()
    page.get_by_role("textbox", name="Filter").fill("late")
    expect(page.get_by_role("row")).to_have_count(2)
    page.reload()
    expect(page.locator("td[aria-current]")).to_have_text(["late", "switched"])
    page.get_by_role("button", name="late", exact=True).click()

    page.get_by_role("tab", name="Heat map").click()
    heatmap = page.get_by_role("figure", name="Heat map")
    expect(heatmap.locator(".annotation")).to_have_text("late")
    middle = heatmap.locator(".ytick text").filter(has_text=re.compile(r"\w")).nth(2).text_content()
    click_point(heatmap.locator(".hm image"))
    expect(region(page, f"What drives {middle}")).to_be_visible()
    page.keyboard.press("/")
    page.keyboard.type("STEA\n")
    expect(heatmap.locator(".annotation")).to_have_text("steady")

    regulators = region(page, "Its regulators")
    regulators.get_by_role("button", name="early").click(modifiers=["Shift"])
    page.get_by_role("button", name="Knock out these 2").click()
    expect(page.get_by_role("heading", name="What if we knock out steady, early?")).to_be_visible()


def test_a_treatment_lists_who_responds_and_leads_on_to_a_what_if(page, planted):
    page.goto(f"/runs/{planted['id']}?tab=treatments&series=7")
    expect(page.get_by_role("button", name="drug 1 up, 0 down")).to_contain_text("from 2 to 5 h")
    cells = region(page, "Who responds to drug").get_by_role("cell")
    expect(cells).to_have_text(["dosed", "▲ up", re.compile(r"^(1\.[89]|2)$"), "1.00"])
    expect(page.get_by_role("figure", name="dosed under drug")).to_contain_text("Effect, 90% band")
    no_serious_violations(page)
    page.get_by_role("button", name="Without drug").click()
    responders = region(page, "Who responds if we remove drug")
    expect(responders).to_contain_text(re.compile(r"At time (4\.[5-9]\d*|5(\.\d+)?) h"))
    expect(responders.get_by_role("row", name="dosed")).to_contain_text("▼")


def click_point(mark):
    """Plotly takes a click on a layer above its marks, and only once it has seen the pointer."""
    box = mark.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    mark.page.mouse.move(x, y)
    expect(mark.page.locator(".hoverlayer > *").first).to_be_attached()
    mark.page.mouse.click(x, y)


def test_noise_gets_dashed_leads_with_curves_and_bands(page, server, tmp_path):
    noise = np.random.default_rng(0).normal(size=(6, 8))
    genes = {f"g{index}": values for index, values in enumerate(noise)}
    pl.DataFrame({"time": range(8), **genes}).write_csv(tmp_path / "noise.csv")
    run = server.finish(server.start("network", {"data": server.upload(tmp_path / "noise.csv")}))
    page.goto(f"/runs/{run['id']}")
    lead = edges(page).filter(has=page.locator("[stroke-dasharray]")).last
    source, _, target = lead.locator("title").text_content().split()[:3]
    click_node(page, target)
    curves = page.get_by_role("figure", name=f"Effect curves of {target}")
    expect(curves.get_by_text(source, exact=True)).to_be_visible()
    expect(curves.locator(".scatterlayer .js-fill[d^=M]")).not_to_have_count(0)

    page.get_by_role("slider", name="Least confidence").press("End")
    expect(edges(page)).to_have_count(0)


def places(page):
    return nodes(page).evaluate_all("""all => Object.fromEntries(all.map((node) => {
        const { cx, cy } = node.querySelector("circle");
        return [node.dataset.node, [cx.baseVal.value, cy.baseVal.value]];
    }))""")


def saved(place):
    """The root of a figure saved as SVG."""
    place.get_by_role("button", name="Save figure").first.click()
    with place.page.expect_download() as download:
        place.page.get_by_role("menuitem", name="SVG").click()
    return ElementTree.parse(download.value.path()).getroot()


def test_the_picture_answers_to_mouse_and_keys_and_is_saved_as_it_stands(page, planted):
    page.goto(f"/runs/{planted['id']}?time=4")
    picture = page.get_by_role("application", name="Network")
    click_edge(page, "early", "steady")
    expect(picture).to_contain_text("Selected: early → steady")
    expect(picture.locator("[data-selected]")).to_contain_text("early inhibits steady")
    click_node(page, "late")
    expect(picture).to_contain_text("Selected: late")
    page.locator("[data-node=dosed] circle").click(modifiers=["Shift"])
    expect(picture.get_by_role("button", pressed=True)).to_have_count(2)

    expect(picture.locator("[tabindex='0']")).to_have_count(1)
    page.locator("[data-node=late]").press(".")
    expect(picture).to_contain_text("At 4.5 h")
    page.keyboard.press("e")
    expect(picture).to_contain_text("Selected: late → switched")
    page.keyboard.press("ArrowRight" if places(page)["late"][0] < 250 else "ArrowLeft")
    expect(picture.locator("[data-node]:not([data-node=late]):focus")).to_have_count(1)

    box = picture.bounding_box()
    page.locator("[data-node=dosed] circle").hover()
    page.mouse.down()
    page.mouse.move(box["x"] - 60, box["y"] + 200, steps=2)
    page.mouse.up()
    page.get_by_role("button", name="Zoom in").click()
    figure = saved(page.locator("main"))
    text = " ".join(figure.itertext())
    for told in ("At 4.5 h", "Series 0", "late → switched", "Inhibits", "Width: strength now"):
        assert told in text
    across = {
        group.findtext("{*}title"): float(circle.get("cx"))
        for group in figure.iterfind(".//{*}g")
        for circle in group.iterfind("{*}circle")
    }
    assert min(across, key=across.get) == "dosed"
    assert 30 < min(across.values()) < max(across.values()) < float(figure.get("width")) - 30


def test_the_cut_layout_focus_and_snapshots_are_in_the_address(page, server, planted):
    page.goto(f"/runs/{planted['id']}?cut=0.9&node=steady")
    expect(nodes(page)).to_have_count(5)
    before = places(page)
    page.get_by_role("slider", name="Least confidence").press("Home")
    where = {"where": "drawn:eq:true"}
    drawn = server.api.get(f"/runs/{planted['id']}/tables/edges", params=where).json()
    expect(edges(page)).to_have_count(drawn["total"])
    expected = round(sum(drawn["columns"]["confidence"]))
    expect(page.get_by_text(f"expects about {expected} of them to be real")).to_be_visible()
    assert [x for x, _ in places(page).values()] == [x for x, _ in before.values()]

    page.goto(f"/runs/{planted['id']}?cut=0.9&node=steady")
    page.get_by_role("radiogroup", name="around the selection").get_by_text("Neighbours").click()
    page.get_by_role("button", name="Snapshots over time").click()
    region(page, "Snapshots").get_by_role("button", name="At 8 h").click()
    page.get_by_role("button", name="Layout and look").click()
    page.get_by_text("Layered").click()
    page.reload()
    expect(page.get_by_text("Time 8 h")).to_be_visible()
    found = places(page)
    assert sorted(found, key=lambda name: found[name][1]) == ["early", "steady"]
    assert found["early"][0] == found["steady"][0]
    strip = list(saved(region(page, "Snapshots")).itertext())
    assert {"At 0 h", "At 8 h"} <= set(strip)
    assert strip.count("steady") == 2 * 6  # a tooltip and a label at each time


def test_differences_between_times_are_told_from_noise(page, planted):
    page.goto(f"/runs/{planted['id']}?tab=differences&from=1&time=7")
    changed = region(page, "What changed")
    expect(changed.get_by_role("row").nth(1)).to_have_text(
        re.compile(r"^late activates switched.*(Gained|Stronger)$")
    )
    page.goto(f"/runs/{planted['id']}?tab=differences&run={planted['id']}")
    expect(changed).to_contain_text(re.compile(r"0 changes among [1-9] edges"))
    page.goto(f"/runs/{planted['id']}?tab=differences&run=gone")
    expect(page.get_by_role("status").filter(has_text="gone")).to_be_visible()
