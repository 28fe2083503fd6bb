import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import networkx as nx
import polars as pl
import pytest

from tidenet.tables.export.cytoscape import write_cytoscape
from tidenet.tables.export.gexf import write_gexf
from tidenet.tables.export.graph import AnnotatedNetwork, Course
from tidenet.tables.export.graphml import write_graphml
from tidenet.tables.networks import read_network
from tidenet.tables.source import Source

NAMES = ["<b>x</b> & \"y'", "=1+1", "a\x01b", "a\x02b", "__proto__", "β, 1"]
IN_XML = [*NAMES[:2], "a␁b", "a␂b", *NAMES[4:]]
NETWORK = AnnotatedNetwork(
    pl.DataFrame(
        {"node": NAMES, "score (\x03)": [1.0, None, float("nan")] * 2, "seed": [True, False] * 3}
    ),
    pl.DataFrame(
        {"source": NAMES[:4], "target": NAMES[1:5], "confidence": [1.0, 0.75, 0.5, 0.25]}
    ).with_columns(sign=pl.Series([1, -1, 1, -1])),
    directed=True,
    about={"name": "<awkward>\x00"},
)


@pytest.mark.parametrize("directed", [True, False])
def test_graphml_is_typed_and_read_back_by_others_and_by_tidenet(tmp_path, directed):
    path = tmp_path / "n.graphml"
    write_graphml(replace(NETWORK, directed=directed), path)
    root = ElementTree.parse(path).getroot()
    assert {key.get("attr.name"): key.get("attr.type") for key in root.findall("{*}key")} == {
        "name": "string",
        "score (␃)": "double",
        "seed": "boolean",
        "confidence": "double",
        "sign": "long",
    }
    assert all(re.fullmatch(r"\w+", node.get("id")) for node in root.findall(".//{*}node"))
    assert not {"True", "False", "nan"} & {data.text for data in root.findall(".//{*}data")}

    graph = nx.read_graphml(path)
    assert [name for _, name in graph.nodes(data="name")] == IN_XML
    assert graph.nodes["n0"] == {"name": NAMES[0], "score (␃)": 1, "seed": True}

    ours = read_network(Source(path, path.name))
    assert (ours.directed, ours.nodes) == (directed, (NAMES[5],))
    ends = tuple if directed else frozenset
    assert {ends(row[:2]): row[2:] for row in ours.edges.rows()} == {
        ends(IN_XML[at : at + 2]): row[2:] for at, row in enumerate(NETWORK.edges.rows())
    }


def test_cytoscape_json_has_exact_names_positions_and_no_nulls(tmp_path):
    write_cytoscape(NETWORK, tmp_path / "n.cyjs")
    document = json.loads((tmp_path / "n.cyjs").read_text(), parse_constant=pytest.fail)
    nodes = document["elements"]["nodes"]
    assert document["data"] == {"name": "<awkward>\x00", "directed": True}
    assert [node["data"]["id"] for node in nodes] == NAMES
    assert nodes[2]["data"] == {"id": NAMES[2], "name": NAMES[2], "seed": True}
    assert len({(node["position"]["x"], node["position"]["y"]) for node in nodes}) == len(NAMES)
    assert [edge["data"] for edge in document["elements"]["edges"]] == NETWORK.edges.to_dicts()


def test_gexf_gives_each_value_the_span_around_its_time(tmp_path):
    times = pl.DataFrame({"time": [0.0, 10.0, 30.0], "value": [1.0, -2.0, 0.5]})
    first, second = pl.lit(NAMES[0]), pl.lit(NAMES[1])
    course = Course(
        times.select(node=first, time="time", importance=pl.col("value").abs()),
        times.select(source=first, target=second, time="time", weight="value"),
    )
    write_gexf(replace(NETWORK, course=course), tmp_path / "n.gexf")
    graph = ElementTree.parse(tmp_path / "n.gexf").find("{http://gexf.net/1.3}graph")
    assert graph.attrib == {
        "defaultedgetype": "directed",
        "mode": "dynamic",
        "timeformat": "double",
    }
    changing = graph.find("{*}attributes[@class='edge'][@mode='dynamic']")
    assert changing[0].attrib == {"id": "weight", "title": "weight", "type": "double"}

    read = nx.read_gexf(tmp_path / "n.gexf")
    assert [label for _, label in read.nodes(data="label")] == IN_XML
    spans = [(1, 0, 5), (2, 5, 20), (0.5, 20, 30)]
    assert read.nodes["n0"]["importance"] == spans
    weights = graph.findall("{*}edges/*/{*}attvalues/*[@for='weight']")  # NetworkX keeps only one
    assert [tuple(float(w.get(key)) for key in ("value", "start", "end")) for w in weights] == spans
    assert read.edges["n0", "n1"]["signed_weight"][1] == (-2, 5, 20)
    assert read.edges["n1", "n2"]["sign"] == -1
