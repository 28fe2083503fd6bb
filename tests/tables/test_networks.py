import gzip

import networkx as nx
import polars as pl
import pytest

from tidenet.errors import Refusal
from tidenet.tables.export import write_tsv
from tidenet.tables.networks import network_from_tables, read_network

PAIRS = [("x1", "y1"), ("y1", "z1")]


@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("x1\ty1\ny1\tz1\n", {}),
        ("x1 y1\ny1 z1\n", {}),
        ("# two edges\nx1 y1\ny1 z1\n", {}),
        ("To,From\nz1,y1\ny1,x1\n", {}),
        ("TF,Gene\nx1,y1\ny1,z1\n", {}),
        ("a,b\nx1,y1\ny1,z1\n", {}),
        ("gene1,gene2\nx1,y1\ny1,z1\n", {}),
        ("x1\ty1\t1\ny1\tz1\t1\nz1\tx1\t0\n", {}),
        ("regulator,target,edge\nx1,y1,1\ny1,z1,1\nz1,x1,0\n", {}),
        ("source,target\nx1,y1\ny1,z1\nx1,y1\n", {}),
        ("x1\ty1\t+\ny1\tz1\t-\n", {"sign": [1, -1]}),
        ("x1,y1,1\ny1,z1,-1\nz1,x1,0\n", {"sign": [1, -1]}),
        ("tf,target,mode\nx1,y1,Activation\ny1,z1,Unknown\n", {"sign": [1, None]}),
        ("source,target,sign\nx1,y1,+\nx1,y1,-\ny1,z1,-1\n", {"sign": [None, -1]}),
        ("x1,y1,0.5\ny1,z1,2\n", {"weight": [0.5, 2]}),
        ("source,target,confidence\nx1,y1,0.2\nx1,y1,0.5\ny1,z1,1\n", {"confidence": [0.5, 1]}),
        ("x1 pp y1\ny1 pd z1\n", {}),
        ("x1\t1\ty1\ny1\t-1\tz1\n", {"sign": [1, -1]}),
        ("x1 activates y1\ny1 binds z1\n", {"sign": [1, None]}),
        ("source,interaction,target\nx1,pp,y1\ny1,pp,z1\n", {}),
        (",x1,y1,z1\nx1,0,1,0\ny1,0,0,1\nz1,0,0,0\nTotal,0,1,1\n", {}),
        (",y1,z1,x1\nx1,1,0,0\ny1,0,1,0\nz1,0,0,0\n", {}),
        ("x1,y1,z1\n0,1,0\n0,0,1\n0,0,0\n", {}),
        ("x1 y1 z1\nx1 0 2 0\ny1 0 0 -3\nz1 0 0 0\n", {"sign": [1, -1], "weight": [2, -3]}),
    ],
)
def test_forms_of_one_network(saved, text, more):
    edges = read_network(saved(text)).edges
    assert edges.select("source", "target").rows() == PAIRS
    assert edges.drop("source", "target").to_dict(as_series=False) == more


@pytest.mark.parametrize("text", ["a,b\nb,c\n", "gene1,gene2\ngene3,gene4\n", "1,2\n2,3\n"])
def test_an_edge_that_resembles_a_header_is_kept(saved, text):
    assert read_network(saved(text)).edges.height == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x1 y1 z1\ny1 w1 z1\n", "not clear which columns"),
        ("x1 pp y1\ny1 pp z1\nz1 pp\n", "line 3: The line is neither a node alone"),
        ("gene,0,1,2\nx1,1,2,3\ny1,4,5,6\n", "not clear which columns"),
        ("regulator_x,target_y,strength\nx1,y1,2\n", "not clear which columns"),
        (",a,b,c\na,0,1,0\nB,0,0,1\nc,0,0,0\n", "differ in their names: 'B', 'b'"),
        ("source,target\nx1,\n", "line 2, column 2.*target is missing"),
        ("source,target,sign\nx1,y1,maybe\n", "line 2, column 3.*'maybe' is not a sign"),
        ("x1\ty1\t0\n", "no edge"),
    ],
)
def test_a_doubtful_network_is_refused(saved, text, message):
    with pytest.raises(Refusal, match=message):
        read_network(saved(text))


def test_a_run_and_its_edges_file_give_the_same_network(saved):
    edges = pl.DataFrame(
        {"rank": [1, 2], "source": ["M2", "M1"], "target": ["M1", "M2"], "confidence": [1.0, 0.1]}
    ).with_columns(sign=-1, strength=0.5, drawn=True)
    file = saved("")
    write_tsv(edges, file.path)
    expected = [("M1", "M2", 0.1, -1), ("M2", "M1", 1, -1)]
    assert read_network(file).edges.rows() == expected
    assert network_from_tables({"edges": edges.lazy()}).edges.rows() == expected
    with pytest.raises(Refusal, match="no edges"):
        network_from_tables({})


@pytest.mark.parametrize(
    ("text", "lone"),
    [
        ("a likes b c\nd\ne\nf\nb likes c\n", ("d", "e", "f")),
        ("a\tis near\tb\tc\nd 1\ne 1\nf 1\nb\tis near\tc\n", ("d 1", "e 1", "f 1")),
    ],
)
def test_sif_has_several_targets_and_lone_nodes(saved, text, lone):
    network = read_network(saved(gzip.compress(text.encode()), "net.SIF.gz"))
    assert network.edges.rows() == [("a", "b"), ("a", "c"), ("b", "c")]
    assert (network.nodes, network.directed) == (lone, None)


@pytest.mark.parametrize("text", [",a,b,c\na,0,1,0\nb,0,0,0\nc,0,0,0\n", "a,b,1\nb,c,0\nc,a,0\n"])
def test_a_node_with_only_zeros_is_kept(saved, text):
    assert read_network(saved(text)).nodes == ("c",)


@pytest.mark.parametrize(
    "text",
    [
        "#node1\tnode2\tcoexpression\tcombined_score\nb\ta\t0\t0.9\na\tb\t0\t0.9\nb\tc\t1\t0.15\n",
        "protein1 protein2 combined_score\na b 900\nb a 900\nb c 150\nc b 150\n",
    ],
)
def test_string_is_undirected_and_weighted_up_to_one(saved, text):
    network = read_network(saved(text))
    assert network.edges.to_dicts() == [
        {"source": "a", "target": "b", "weight": 0.9},
        {"source": "b", "target": "c", "weight": 0.15},
    ]
    assert network.directed is False


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_graphml_from_networkx(saved, kind):
    graph = kind()
    graph.add_nodes_from(enumerate({"name": name} for name in ("z & é", "NA", "lone", "b")))
    graph.add_edges_from([(0, 1, {"weight": 1.25, "sign": -1}), (1, 3, {"weight": 2.0})])
    file = saved("")
    nx.write_graphml(graph, file.path)
    network = read_network(file)
    first = ("z & é", "NA") if graph.is_directed() else ("NA", "z & é")
    assert set(network.edges.rows()) == {(*first, -1, 1.25), ("NA", "b", None, 2)}
    assert (network.directed, network.nodes) == (graph.is_directed(), ("lone",))


def test_graphml_has_defaults_and_edges_of_both_kinds(saved):
    text = """<graphml><key id="w" for="edge" attr.name="weight"><default>3</default></key>
    <key id="s" for="edge" attr.name="selected"/><graph edgedefault="directed">
    <edge source="a" target="b"><data key="w">2</data><data key="s">0</data></edge>
    <edge source="b" target="c" directed="false"/></graph></graphml>"""
    edges = read_network(saved(text.encode("utf-16"))).edges
    assert edges.rows() == [("a", "b", 2), ("b", "c", 3), ("c", "b", 3)]


def test_a_mark_among_graphml_attributes_removes_no_edge(saved):
    text = """<graphml><key id="s" for="edge" attr.name="selected"/><graph>
    <edge source="a" target="b"><data key="s">0</data></edge>
    <edge source="b" target="c"><data key="s">1</data></edge></graph></graphml>"""
    assert read_network(saved(text)).edges.rows() == [("a", "b"), ("b", "c")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE g [<!ENTITY e SYSTEM "{other}">]><graphml>&e;</graphml>', "DOCTYPE"),
        ('<!DOCTYPE g SYSTEM "{other}"><graphml/>', "DOCTYPE"),
        ('<graphml>\n<graph><edge source="a"', "line 2: The XML is damaged"),
        ('<?xml version="1.0" encoding="none"?><graphml/>', "damaged"),
        ('<graphml><graph>\n<edge source="a"/></graph></graphml>', "line 2.*target is missing"),
        ("<graphml>" + "<a>" * 200, "nested too deeply"),
        ("<html></html>", "no GraphML edge"),
    ],
)
def test_unsafe_or_broken_graphml_is_refused(saved, text, message):
    with pytest.raises(Refusal, match=message):
        read_network(saved(text.format(other=saved("private", "other.txt").path)))


@pytest.mark.parametrize(("separator", "form"), [(",", "d"), (" ", ".18e"), ("\t", ".1f")])
@pytest.mark.parametrize(("is_symmetric", "title"), [(True, ""), (False, ""), (True, "Links\n")])
def test_a_matrix_without_names_gets_numbered_nodes(saved, separator, form, is_symmetric, title):
    pairs = {(1, 2), (1, 4), (2, 3)} | ({(2, 1), (4, 1), (3, 2)} if is_symmetric else set())
    rows = ([format(int((i, j) in pairs), form) for j in range(1, 6)] for i in range(1, 6))
    network = read_network(saved(title + "\n".join(map(separator.join, rows))))
    assert set(network.edges.rows()) == {(str(i), str(j)) for i, j in pairs}
    assert network.nodes == ("5",)
