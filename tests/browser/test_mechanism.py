import networkx as nx
from playwright.sync_api import expect

from tests.browser.steps import region


def test_the_verdict_on_an_uploaded_network(page, server, tmp_path):
    nx.write_edgelist(
        nx.watts_strogatz_graph(40, 6, 0.1, seed=1), tmp_path / "ring.txt", data=False
    )
    network = server.upload(tmp_path / "ring.txt", "networks")
    run = server.finish(server.start("mechanism", {"network": network}, directed=False))
    page.goto(f"/runs/{run['id']}")
    rows = region(page, "Which mechanism made it?").get_by_role("row")
    expect(rows.nth(1)).to_contain_text("Small world (SW)")
    expect(rows.filter(has_text="rejected")).to_have_count(5)
    expect(page.get_by_label("This network among simulated ones")).to_contain_text("This network")
    expect(page.locator("[data-node]")).to_have_count(40)

    nx.write_edgelist(
        nx.convert_node_labels_to_integers(nx.grid_2d_graph(5, 5)),
        tmp_path / "grid.txt",
        data=False,
    )
    network = server.upload(tmp_path / "grid.txt", "networks")
    run = server.finish(
        server.start("mechanism", {"network": network}, directed=False, simulations=100)
    )
    page.goto(f"/runs/{run['id']}")
    none = region(page, "None of these mechanisms fits")
    expect(none.get_by_role("row").filter(has_text="rejected")).to_have_count(6)
    expect(none.get_by_role("progressbar")).to_have_count(0)
