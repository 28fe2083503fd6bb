"""Questions put to an uploaded network, and to modules."""

import polars as pl
from playwright.sync_api import expect

from tests.browser.steps import attach, finished, region


def test_module_panels_show_their_top_terms(page, server, matrix_file, tmp_path):
    run = server.finish(server.start("modules", {"data": server.upload(matrix_file)}, k=3))
    table = server.api.get(f"/runs/{run['id']}/tables/modules.tsv").content
    members = pl.read_csv(table, separator="\t").filter(module=2)["variable"][:12]
    (tmp_path / "sets.gmt").write_text("\t".join(["CELL_<b>CYCLE", "na", *members]))

    page.goto(f"/runs/{run['id']}")
    page.get_by_text("Test against gene sets").click()
    form = page.get_by_role("form", name="Find enriched gene sets")
    attach(form, "Gene sets", tmp_path / "sets.gmt")
    form.get_by_role("button", name="Run").click()
    region(page, "M2").get_by_text("CELL <b>CYCLE").click()
    expect(region(page, "M2")).to_contain_text(members[0])

    page.get_by_role("link", name="All modules").click()
    page.get_by_role("button", name="CELL <b>CYCLE").click()
    expect(region(page, "Module M2").get_by_role("row").nth(1)).to_contain_text("12 of 40")


def test_an_uploaded_network_has_a_page_and_takes_its_runs_with_it(page, server, tmp_path):
    (tmp_path / "ring.sif").write_text("".join(f"n{n}\tpp\tn{(n + 1) % 9}\n" for n in range(9)))
    (tmp_path / "seeds.txt").write_text("n0\n")
    page.get_by_label("Network file").set_input_files(tmp_path / "ring.sif")
    expect(page.get_by_text("9 nodes · 9 edges", exact=True)).to_be_visible()
    region(page, "Ask this network").get_by_role("button").first.click()
    form = page.get_by_role("form").first
    attach(form, "Seeds", tmp_path / "seeds.txt")
    form.get_by_role("button", name="Run").click()
    run = finished(page, server)

    page.get_by_role("link", name="ring.sif").click()
    expect(region(page, "Runs on this network").get_by_role("row")).to_have_count(1)
    server.api.delete(f"/networks/{run['subject']['id']}")
    assert server.api.get(f"/runs/{run['id']}").status_code == 404
