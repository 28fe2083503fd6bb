"""Three tasks from the file to the answer, on simulated stand-ins for public data."""

import json
import re
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import polars as pl
from playwright.sync_api import expect

from tests.browser.steps import (
    add,
    finished,
    in_light_and_dark,
    no_serious_violations,
    nodes,
    press_main_button,
    region,
    saved,
)
from tidenet.methods.planted import integrate


def write_cell_cycle(path):
    """Three phases of 60 genes in a ring, in which M holds G1 back. Cultures start out of step."""
    rng, times = np.random.default_rng(0), np.arange(0, 120, 7.0)
    ring = 0.08 * np.array([[-0.5, 0, -1], [1, -0.5, 0], [0, 1, -0.5]])
    phases = integrate(lambda _, state: ring @ state, rng.normal(0, 1, (3, 6)), times)
    values = np.repeat(phases.transpose(1, 2, 0).reshape(3, -1), 60, axis=0)
    names = [f"{phase}_{gene}" for phase in ("G1", "S", "M") for gene in range(60)]
    columns = dict(zip(names, rng.normal(values, 0.15).round(3), strict=True))
    design = {"series": np.repeat(np.arange(6), len(times)), "time (min)": np.tile(times, 6)}
    pl.DataFrame(design | columns).write_csv(path)
    return path


def test_find_a_module_see_what_drives_it_and_export_the_figure(page, server, tmp_path):
    add(page, write_cell_cycle(tmp_path / "cycle.csv"))
    press_main_button(page)
    run = finished(page, server)
    table = server.api.get(f"/runs/{run['id']}/tables/modules").json()["columns"]
    module_of = dict(zip(table["variable"], table["module"], strict=True))
    g1, mitosis = (f"M{module_of[gene]}" for gene in ("G1_17", "M_17"))

    page.get_by_label("Find a variable").first.fill("g1_17")
    page.get_by_role("option", name="G1_17").click()
    expect(region(page, f"Module {g1}")).to_contain_text("60 members")
    page.get_by_role("button", name="See what drives it").click()
    panel = region(page, f"What drives {g1}")
    expect(panel).to_contain_text(re.compile(rf"Pushed \w+ by (a fall in )?{mitosis}, most at"))
    panel.get_by_role("button", name=re.compile(r"\d+ min")).first.click()
    expect(page).to_have_url(re.compile(r"time=\d+"))
    time = re.search(r"time=(\d+)", page.url)[1]
    in_light_and_dark(page)

    def texts_of_saved(place):
        place.get_by_label("Save figure").first.click()
        return " ".join(ElementTree.parse(saved(page, "SVG").path()).getroot().itertext())

    curves = texts_of_saved(panel)
    assert all(text in curves for text in (f"What drives {g1}", mitosis, "Independent effect"))
    network = texts_of_saved(page)
    assert all(text in network for text in (f"{time} min", f"Selected: {g1}", "Inhibits"))


def write_mice(folder):
    """Ten taxa in six mice. A diet feeds taxon 0, a drug kills taxon 1, and 2 holds back 3."""
    rng, times, mice = np.random.default_rng(0), np.arange(0, 20.1, 1.0), 6
    rates = np.eye(10)
    rates[3, 2] = 0.9

    def growth(time, logs):
        pushes = np.zeros((10, 1))
        pushes[0], pushes[1] = 1.5 * (5 < time < 9), -1.0 * (12 < time < 15)
        return 0.6 * (capacity(time) - rates @ np.exp(logs)) + pushes

    def capacity(time):
        wave = np.zeros((10, mice))
        wave[2] = 0.7 * np.sin(time * np.linspace(0.3, 0.7, mice) + np.arange(mice))
        return rates.sum(axis=1, keepdims=True) + wave

    logs = integrate(growth, rng.normal(0, 0.5, (10, mice)), times)
    amounts = np.exp(logs).transpose(1, 2, 0).reshape(10, -1)
    totals = amounts.sum(axis=0)
    samples = [f"m{mouse}-D{time:g}" for mouse in range(mice) for time in times]
    counts = dict(zip(samples, rng.poisson(40_000 * amounts / totals).T, strict=True))
    tables = {
        "counts": {"taxon": [f"ASV_{taxon}" for taxon in range(10)], **counts},
        "metadata": {
            "sampleID": samples,
            "subject": np.repeat(np.arange(mice), len(times)),
            "time": np.tile(times, mice),
        },
        "perturbations": {"name": ["Diet", "Drug"], "start": [5, 12], "end": [9, 15]},
        "qpcr": {"sampleID": samples, "measurement1": 1e9 * rng.lognormal(np.log(totals), 0.03)},
    }
    for name, columns in tables.items():
        pl.DataFrame(columns).write_csv(folder / f"{name}.tsv", separator="\t")
    return [folder / f"{name}.tsv" for name in tables]


def test_which_taxa_respond_to_each_perturbation_and_what_if_one_is_removed(page, server, tmp_path):
    page.get_by_label("Data file").set_input_files(write_mice(tmp_path))
    page.get_by_role("button", name="Add these files").click()
    press_main_button(page)
    assert finished(page, server)["facts"]["dynamics"] == "lotka-volterra"

    page.get_by_role("tab", name="Treatments").click()
    for treatment, first in {"Diet": "ASV_0▲ up", "Drug": "ASV_1▼ down"}.items():
        page.get_by_role("button", name=re.compile(rf"^{treatment} \d")).click()
        rows = region(page, f"Who responds to {treatment}").get_by_role("row")
        expect(rows.nth(1)).to_contain_text(first)
    page.get_by_role("button", name="Without Drug").click()
    rows = region(page, "Who responds if we remove Drug").get_by_role("row")
    expect(rows.nth(1)).to_contain_text("ASV_1▲")

    page.go_back()
    page.get_by_label("Find a variable").first.fill("ASV_2")
    page.get_by_role("option", name="ASV_2").click()
    page.get_by_role("button", name="Knock out ASV_2").click()
    rows = region(page, "Who responds if we knock out ASV_2").get_by_role("row")
    expect(rows.nth(1)).to_contain_text("ASV_3▲")
    no_serious_violations(page)


def test_diffuse_from_two_genes_classify_the_network_and_export_it(page, server, tmp_path):
    graph, path = nx.watts_strogatz_graph(40, 6, 0.1, seed=1), tmp_path / "gal.sif"
    path.write_text("".join(f"Y{one} pp Y{other}\n" for one, other in graph.edges))
    add(page, path)
    expect(nodes(page)).to_have_count(40)
    page.get_by_label("Start from").first.press_sequentially("Y0,Y3,")
    page.get_by_label("Follow edges both ways").click()
    expect(page.get_by_label("Follow edges both ways")).to_be_checked()
    in_light_and_dark(page)
    page.get_by_role("button", name="Diffuse from these 2").click()
    expect(region(page, "Ranking").get_by_role("row").nth(1)).to_contain_text(
        re.compile(r"^Y[12]0")
    )

    page.get_by_role("button", name="Download", exact=True).click()
    download = saved(page, "Cytoscape JSON")
    assert download.suggested_filename == "gal-diffuse.cyjs"
    elements = json.loads(download.path().read_text())["elements"]
    pairs = [(edge["data"]["source"], edge["data"]["target"]) for edge in elements["edges"]]
    assert nx.utils.edges_equal(pairs, [(f"Y{one}", f"Y{other}") for one, other in graph.edges])
    seeds = [node["data"]["id"] for node in elements["nodes"] if node["data"]["seed"]]
    assert seeds == ["Y0", "Y3"]

    page.go_back()
    page.get_by_role("button", name="Classify this network").click()
    verdict = region(page, "Which mechanism made it?").get_by_role("row")
    expect(verdict.nth(1)).to_contain_text("Small world (SW)")
    no_serious_violations(page)
