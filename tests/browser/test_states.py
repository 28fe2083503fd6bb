import numpy as np
import polars as pl
from playwright.sync_api import expect

from benchmarks.state_space import trajectories
from tests.browser.steps import add, click_node, edges, finished, open_form, region


def test_a_state_space_run_shows_its_network_states_and_forecasts(page, server, tmp_path):
    system = np.array([[0.7, 0], [0.8, 0]])
    driver, follower = trajectories(np.random.default_rng(0), system, 80)[:, 0].T
    table = pl.DataFrame({"time": range(80), "driver": driver, "follower": follower, "flat": 1})
    table.write_csv(tmp_path / "pair.csv")
    add(page, tmp_path / "pair.csv")
    open_form(page, "State-space model").get_by_role("button", name="Run").click()
    run = finished(page, server)
    expect(edges(page)).to_have_count(1)  # the driver's own past is not drawn

    click_node(page, "follower")
    page.get_by_role("tab", name="States").click()
    expect(page.get_by_role("figure", name="forecast of follower")).to_contain_text("Forecast")
    expect(region(page, "Stable").get_by_role("figure", name="Eigenvalues")).to_be_visible()
    expect(region(page, "Fit")).to_contain_text(f"BIC {run['facts']['bic']:.0f}")
    region(page, "What predicts follower").get_by_role("button", name="driver").click()
    expect(region(page, "What predicts driver")).to_contain_text("Its own past")

    page.goto(f"/runs/{run['id']}?tab=states&variable=flat")
    expect(region(page, "flat")).to_contain_text("Set aside: the same value at every time.")
