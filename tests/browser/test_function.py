import networkx as nx
from playwright.sync_api import expect

from tests.browser.steps import nodes, region


def test_from_the_calls_of_a_label_to_the_neighbours_behind_one(page, server, tmp_path):
    edges, labels = tmp_path / "edges.csv", tmp_path / "labels.csv"
    pairs = [f"g{a},g{b}" for a, b in nx.ring_of_cliques(3, 10).edges]
    edges.write_text("\n".join(["source,target", *pairs]))
    names = ["repair", "splicing", "transport"]
    known = [f"g{at},{names[at // 10]}" for at in range(30) if at % 10 < 8]
    labels.write_text("\n".join(["node,label", *known]))
    inputs = {"network": server.upload(edges, "networks"), "labels": server.upload(labels, "sets")}
    run = server.finish(server.start("predict-function", inputs, clusters=True))
    page.goto(f"/runs/{run['id']}")
    accuracy = region(page, "Held-out accuracy").get_by_role("row")
    expect(accuracy.first).to_contain_text("Stacked classifier100%")
    expect(accuracy.last).to_contain_text("commonest label")
    expect(page.get_by_label("Calibration of the probabilities")).to_contain_text("Best labels")

    page.get_by_role("navigation", name="Ranking").get_by_title("splicing").click()
    region(page, "Calls of splicing").get_by_role("button", name="g19").click()
    expect(region(page, "g19")).to_contain_text("carried by 8 of its 8 labelled neighbours")
    expect(page.get_by_label("Neighbours behind the call").get_by_role("row")).to_have_count(5)
    expect(nodes(page)).to_have_count(6)

    page.get_by_label("Find a variable").fill("g25")
    page.keyboard.press("Enter")
    expect(region(page, "g25")).to_contain_text("Known as transport")
    page.get_by_text("Clusters", exact=True).click()
    expect(page.get_by_text("The commonest label is transport: 8 of 8")).to_be_visible()
    expect(nodes(page)).to_have_count(10)
