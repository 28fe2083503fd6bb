from playwright.sync_api import expect

from tests.browser.steps import attach, finished, open_form, region
from tidenet.analyses.examples import EXAMPLES


def test_a_network_is_tested_from_its_run_and_from_the_form(page, server, tmp_path):
    circuit = EXAMPLES["circuit"].table()
    circuit.write_csv(tmp_path / "circuit.csv")
    circuit.head(2).drop(circuit.columns[:2]).write_csv(tmp_path / "new.csv")
    data = server.upload(tmp_path / "circuit.csv")
    network = server.start("select", {"data": data})
    page.goto(f"/runs/{network}")
    page.get_by_role("button", name="Does this network explain the data?").click()
    expect(page.get_by_text("Better than random networks", exact=True)).to_be_visible()
    assert finished(page, server)["facts"]["refitted"]

    page.goto(f"/datasets/{data}")
    form = open_form(page, "Test a network on the data")
    expect(form.get_by_role("button", name="Run")).to_be_disabled()
    form.get_by_label("Earlier run as network").select_option(network)
    attach(form, "New samples", tmp_path / "new.csv")
    form.get_by_label("Inferred from").select_option("other-data")
    form.get_by_role("button", name="Run").click()
    targets = region(page, "Targets")
    targets.get_by_role("button", name="Target", exact=True).click()
    expect(targets.get_by_role("row").nth(1)).to_contain_text("brake")
    targets.get_by_label("Filter the targets").fill("REPO")
    targets.get_by_role("button", name="reporter").click()
    expect(page.get_by_role("figure", name="observed for reporter")).to_be_visible()
    expect(page.get_by_role("img", name="Regression tree of reporter")).to_contain_text("brake")
    expect(region(page, "Gaussian coefficients")).to_contain_text("brake")
    expect(region(page, "New samples").get_by_role("row")).to_have_count(3)
