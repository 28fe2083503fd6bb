"""Reports, opened from the disk, and figures saved from the page."""

import struct
from xml.etree import ElementTree

import polars as pl
import pytest
from playwright.sync_api import expect

from tests.browser.steps import no_serious_violations
from tidenet.analyses.examples import EXAMPLES
from tidenet.analyses.registry import ANALYSES

HOSTILE = "</script><b>&"
TRACES = "chart => chart.data.map(({ name, x, y }) => ({ name, x, y }))"


@pytest.fixture(scope="module")
def ids(server, matrix_file, tmp_path_factory):
    """Uploads, and two runs that others build on."""
    folder = tmp_path_factory.mktemp("report")
    table = EXAMPLES["circuit"].table().rename({"relay": HOSTILE})
    # The first series is not the fullest, which is the one that figures show.
    table.slice(3).write_csv(folder / "circuit.tsv", separator="\t")
    genes = pl.read_csv(matrix_file, separator="\t")[:, 0]
    texts = {
        "drug.csv": "name,start\ndrug,3\n",
        "ring.csv": "source,target\n" + "".join(f"n{n},n{(n + 1) % 9}\n" for n in range(9)),
        "labels.csv": "node,label\nn0,a\nn1,a\nn4,b\nn5,b\n",
        "sets.gmt": "\n".join(
            "\t".join([f"set{n}", "", *members])
            for n, members in enumerate([genes[:40], genes[::3]])
        ),
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    ids = {
        "circuit": server.upload(folder / "circuit.tsv"),
        "genes": server.upload(matrix_file),
        "drug": server.upload(folder / "drug.csv", "schedules"),
        "ring": server.upload(folder / "ring.csv", "networks"),
        "labels": server.upload(folder / "labels.csv", "sets"),
        "sets": server.upload(folder / "sets.gmt", "sets"),
    }
    ids["network"] = server.start("network", {"data": ids["circuit"], "inputs": ids["drug"]})
    ids["modules"] = server.start("modules", {"data": ids["genes"]}, k=3)
    for run in ("network", "modules"):
        server.finish(ids[run])
    return ids


def open_report(page, server, run, path):
    assert server.finish(run)["status"] == "succeeded"
    path.write_bytes(server.api.get(f"/runs/{run}/report.html").raise_for_status().content)
    page.goto(path.as_uri())
    expect(page.locator("#figures h2").first).to_be_visible()
    expect(page.locator("[aria-label=Loading], .mantine-Skeleton-root")).to_have_count(0)
    expect(page.locator("figure:has(> div:empty:first-child)")).to_have_count(0)
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.fixture
def offline(browser):
    """A browser without a network. An error, or any request but for the file, fails the test."""
    faults = []
    with browser.new_context(offline=True) as tabs:
        page = tabs.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("request", lambda call: call.is_navigation_request() or faults.append(call.url))
        yield page
    assert faults == []


CIRCUIT, RING, SURE = {"data": "circuit"}, {"network": "ring"}, {"directed": False}
GIVEN = {"inferred_from": "other-data", "random_networks": 19}
# Inputs, parameters, words in its figures, and words in its methods.
REPORTS = {
    "network": (None, {}, ["Effect curves of", "Activates"], "Treatments (drug) entered"),
    "modules": (None, {}, ["M3, 40 members"], "into 3 modules"),
    "discover": (CIRCUIT, {"method": "elastic-net"}, ["Effect curves of"], "fitted on these edges"),
    "changes": (CIRCUIT, {"fdr": 0.1}, ["Course of"], "false discovery rate of 0.1 (Benjamini"),
    "select": (CIRCUIT, {"response": "level"}, ["Width: confidence"], "each target's level"),
    "state-space": (CIRCUIT, {"states": "exact"}, ["Imaginary part"], "vector autoregression"),
    "simulate": ({"model": "network"}, {"knockout": "brake"}, ["Perturbed"], "knocking out brake"),
    "predict-expression": (
        CIRCUIT | {"network": "network"},
        GIVEN,
        ["Random networks", "Round boxes"],
        "at the previous time point",
    ),
    "diffuse": (RING, {"start": "n0", "method": "heat"}, ["Diffusion from n0"], "heat diffusion"),
    "neighbors": (RING, {"start": "n0"}, ["Neighbours of n0"], "downstream neighbours"),
    "mechanism": (
        RING,
        {"processes": "ER", "simulations": 100, **SURE},
        ["This network", "number of links"],
        "candidate mechanism (random linking)",
    ),
    "compare": (
        RING | {"other": "ring"},
        {"properties": "in,out", **SURE},
        ["Best matched", "Difference"],
        "entropy of random walks",
    ),
    # Too few labels for the stack, so the methods must name what stood in.
    "predict-function": (RING | {"labels": "labels"}, {}, ["Called"], "by label diffusion"),
    "enrich": ({"modules": "modules", "sets": "sets"}, {}, ["40 shared"], "hypergeometric"),
}


def test_every_report_draws_its_figures_offline(offline, server, ids, tmp_path):
    assert REPORTS.keys() == ANALYSES.keys()
    runs = ids | {
        analysis: server.start(analysis, {slot: ids[of] for slot, of in inputs.items()}, **asked)
        for analysis, (inputs, asked, *_) in REPORTS.items()
        if inputs
    }
    for analysis, (*_, drawn, said) in REPORTS.items():
        open_report(offline, server, runs[analysis], tmp_path / f"{analysis}.html")
        figures = offline.locator("#figures").inner_html()
        assert [words for words in drawn if words not in figures] == [], analysis
        assert said in offline.locator("#methods + p").inner_text()


def test_a_figure_is_the_same_in_the_report_on_the_page_and_saved(
    page, offline, server, ids, tmp_path
):
    open_report(offline, server, ids["network"], tmp_path / "report.html")
    no_serious_violations(offline)
    expect(offline.locator("#figures svg text", has_text=HOSTILE).first).to_be_visible()
    reported = offline.get_by_role("figure", name="Effect curves of").first
    label = reported.get_attribute("aria-label")

    page.goto(f"/runs/{ids['network']}")
    page.get_by_role("button", name="Download").click()
    expect(page.get_by_role("menuitem", name="GEXF")).to_contain_text("in series culture 2")

    page.emulate_media(color_scheme="dark")
    page.goto(f"/runs/{ids['network']}?node={label.removeprefix('Effect curves of ')}")
    figure = page.get_by_role("figure", name=label)
    chart = figure.locator(".js-plotly-plot")
    entry = chart.locator(".legend .traces").filter(has_text="Fitted")
    expect(entry).to_be_visible()
    assert chart.evaluate(TRACES) == reported.locator(".js-plotly-plot").evaluate(TRACES)

    entry.locator(".legendtoggle").click()
    expect(entry).to_have_css("opacity", "0.5")
    cursor = figure.locator("[data-cursor]")
    before = cursor.get_attribute("data-cursor")
    chart.evaluate("chart => chart.on('plotly_afterplot', () => chart.dataset.redrawn = 'yes')")
    point = chart.locator(".scatterlayer .point").nth(1)
    point.hover(force=True)
    expect(chart.locator(".hoverlayer > *").first).to_be_attached()
    point.click(force=True)
    expect(cursor).not_to_have_attribute("data-cursor", before)
    dot, line = point.bounding_box(), cursor.bounding_box()
    assert line["x"] == pytest.approx(dot["x"] + dot["width"] / 2, abs=1.5)
    assert chart.get_attribute("data-redrawn") is None

    def saved(kind):
        figure.get_by_role("button", name="Save figure").press("Enter")
        with page.expect_download() as download:
            page.get_by_role("menuitem", name=kind).press("Enter")
        return download.value.path().read_bytes()

    svg = saved("SVG")
    root = ElementTree.fromstring(svg)
    words = "|".join(root.itertext())
    assert [one in words for one in ("What drives", "Observed", "Fitted")] == [True, True, False]
    for unwanted in (b"var(", b"foreignObject", b"<image", b"rgba(", b"rgb(36, 36, 36)"):
        assert unwanted not in svg
    assert root.find(".//*[@class='shapelayer']/*") is not None  # the cursor
    png = saved("PNG")
    assert struct.unpack(">I", png[16:20])[0] == int(int(root.get("width")) * 300 / 96)
    assert png[37:45] == b"pHYs" + struct.pack(">I", round(300 / 0.0254))
