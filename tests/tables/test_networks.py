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
        ("x1 pp y1\ny1 pd z1\n", "not clear which columns"),
        ("gene,0,1,2\nx1,1,2,3\ny1,4,5,6\n", "not clear which columns"),
        ("regulator_x,target_y,strength\nx1,y1,2\n", "not clear which columns"),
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
