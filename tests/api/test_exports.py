from io import BytesIO

import networkx as nx
from openpyxl import load_workbook

from tests.support.problems import problem_of


def test_tables_come_as_workbooks(server, modules_run):
    path = f"/runs/{modules_run['id']}"
    one, whole = (
        load_workbook(BytesIO(server.api.get(f"{path}/{name}.xlsx").content))
        for name in ("tables/modules", "tables")
    )
    assert (one.sheetnames, one["modules"].max_row) == (["modules", "About"], 121)
    assert whole.sheetnames == ["About", *(table["name"] for table in modules_run["tables"])]
    problem_of(server.api.get(f"{path}/tables/edges.xlsx"), 404)
    assert "has no network" in problem_of(server.api.get(f"{path}/network.gexf"), 422)["cause"]


def test_a_diffusion_comes_as_the_whole_network_with_its_scores(server, tmp_path):
    network, seeds = tmp_path / "n.csv", tmp_path / "seeds.txt"
    network.write_text("source,target,confidence\na,b,0.9\nb,c,0.2\nx,y,0.6\n")
    seeds.write_text("a\n")
    inputs = {"network": server.upload(network, "networks"), "seeds": server.upload(seeds, "sets")}
    run = server.finish(server.start("diffuse", inputs))["id"]
    graph = nx.parse_graphml(server.api.get(f"/runs/{run}/network.graphml").text)
    scores = server.api.get(f"/runs/{run}/tables/scores").json()["columns"]
    assert [graph.nodes[node]["score"] for node in scores["node"]] == scores["score"]
    assert list(graph.edges(data="confidence")) == [
        ("a", "b", 0.9),
        ("b", "c", 0.2),
        ("x", "y", 0.6),
    ]

    path = f"/networks/{inputs['network']}/network"
    elements = server.api.get(f"{path}.cyjs?confidence=0.5").json()["elements"]
    assert (len(elements["nodes"]), len(elements["edges"])) == (5, 2)
    for wrong in ("pdf", "gexf?confidence=nan", "gexf?series=1"):
        problem_of(server.api.get(f"{path}.{wrong}"), 422)
