import numpy as np
import polars as pl
from playwright.sync_api import expect

from tests.browser.steps import (
    add,
    attach,
    click_node,
    edges,
    finished,
    open_form,
    press_main_button,
    region,
)
from tests.support.data import write_time_course
from tidenet.analyses.registry import ANALYSES


def test_series_that_repeat_become_replicates_in_one_click(page, tmp_path):
    time = np.tile(np.arange(10.0), 4)
    noise = np.random.default_rng(0).normal(0, 0.05, (8, len(time)))
    genes = {f"g{index}": np.sin(time / 2 + index) + noise[index] for index in range(8)}
    path = tmp_path / "repeats.csv"
    pl.DataFrame({"series": np.repeat(list("abcd"), 10), "time": time, **genes}).write_csv(path)
    add(page, path)
    expect(page.get_by_text("· 4 series ·")).to_be_visible()
    page.get_by_role("button", name="Treat them as replicates").click()
    expect(page.get_by_text("· 1 series ·")).to_be_visible()

    page.get_by_label("Repeats").select_option("series")
    expect(page.get_by_text("· 4 series ·")).to_be_visible()


def test_a_regulator_list_given_in_a_form_limits_the_edges(page, server, tmp_path):
    regulators = tmp_path / "regulators.txt"
    regulators.write_text("g0\ng1\n")
    add(page, write_time_course(tmp_path / "few.tsv", variables=9))
    form = open_form(page, ANALYSES["select"].title)
    attach(form, "Regulator list", regulators)
    form.get_by_role("button", name="Run").click()
    finished(page, server)
    expect(region(page, "Edges shown")).to_be_visible()
    sources = {title.split()[0] for title in edges(page).locator("title").all_text_contents()}
    assert sources == {"g0", "g1"}


def test_a_regulator_list_makes_the_main_button_run_the_network(page, server, tmp_path):
    regulators = tmp_path / "regulators.txt"
    regulators.write_text("g0\ng1\nstranger\n")
    add(page, write_time_course(tmp_path / "listed.tsv", variables=9))
    attach(region(page, "Main job"), "Regulator list", regulators)
    press_main_button(page)
    run = finished(page, server)
    assert (run["analysis"], set(run["inputs"])) == ("network", {"data", "regulators"})
    expect(page.get_by_role("complementary").get_by_role("alert")).to_contain_text("stranger")


def test_totals_give_curves_of_log_abundance(page, server, tmp_path):
    path, totals = write_time_course(tmp_path / "taxa.tsv", variables=6), tmp_path / "totals.csv"
    table = pl.read_csv(path, separator="\t")
    table.with_columns(pl.exclude("gene").exp()).write_csv(path, separator="\t")
    pl.DataFrame({"sample": table.columns[1:], "total": range(100, 112)}).write_csv(totals)
    add(page, path)
    attach(region(page, "Main job"), "Total biomass", totals)
    press_main_button(page)
    assert finished(page, server)["analysis"] == "discover"
    click_node(page, "g0")
    expect(page.get_by_role("figure").get_by_text("Log abundance")).to_be_visible()


def test_a_structure_given_in_the_form_is_drawn_as_it_is(page, server, tmp_path):
    structure = tmp_path / "structure.csv"
    structure.write_text("source,target\ng1,g0\ng0,g4\n")
    add(page, write_time_course(tmp_path / "given.tsv", variables=6))
    form = open_form(page, ANALYSES["network"].title)
    form.get_by_text("Advanced options").click()
    attach(form, "Fixed structure", structure)
    form.get_by_role("button", name="Run").click()
    finished(page, server)
    expect(edges(page)).to_have_count(2)
    expect(page.get_by_text("They are the structure that you gave")).to_be_visible()


def test_a_dataset_is_deleted_after_asking(page, server, tmp_path):
    dataset = server.upload(write_time_course(tmp_path / "unwanted.tsv", variables=9))
    page.reload()
    page.get_by_role("button", name="Delete unwanted.tsv").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_role("link", name="unwanted.tsv")).to_have_count(0)
    assert server.api.get(f"/datasets/{dataset}").status_code == 404
