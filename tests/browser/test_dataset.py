import numpy as np
import polars as pl
from playwright.sync_api import expect

from tests.browser.steps import add, edges, open_form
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

    page.get_by_text("Not right? Correct it").click()
    page.get_by_label("Repeats").select_option("series")
    page.get_by_role("button", name="Read again").click()
    expect(page.get_by_text("· 4 series ·")).to_be_visible()


def test_a_regulator_list_given_in_a_form_limits_the_edges(page, tmp_path):
    regulators = tmp_path / "regulators.txt"
    regulators.write_text("g0\ng1\n")
    add(page, write_time_course(tmp_path / "few.tsv", variables=9))
    form = open_form(page, ANALYSES["select"].title)
    with page.expect_file_chooser() as chooser:
        form.get_by_label("Regulators").click()
    chooser.value.set_files(regulators)
    form.get_by_role("button", name="Run").click()
    expect(page.get_by_role("region", name="Edges shown")).to_be_visible()
    sources = {title.split()[0] for title in edges(page).locator("title").all_text_contents()}
    assert sources == {"g0", "g1"}


def test_a_dataset_is_deleted_after_asking(page, server, tmp_path):
    dataset = server.upload(write_time_course(tmp_path / "unwanted.tsv", variables=9))
    page.reload()
    page.get_by_role("button", name="Delete unwanted.tsv").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_role("link", name="unwanted.tsv")).to_have_count(0)
    assert server.api.get(f"/datasets/{dataset}").status_code == 404
