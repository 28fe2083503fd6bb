"""Networks with a timeline: a to b is active early, b to c late, and b to d before either."""

from math import exp

import numpy as np
import polars as pl
import pytest

from tidenet.analyses.diffusion.declaration import DIFFUSE
from tidenet.analyses.execute import compute
from tidenet.analyses.graph.loading import load_graph
from tidenet.analyses.graph.request import GraphInputs, GraphParameters
from tidenet.errors import Refusal
from tidenet.tables.records import Inference, Network

STRENGTHS = {("a", "b"): (0, 2, 0), ("b", "c"): (0, 0, -3), ("b", "d"): (3, 0, 0)}
NETWORK = Network(
    pl.DataFrame(
        {"source": [*"abbcc"], "target": [*"bcdac"], "confidence": [0.5, 1, 1, 0.2, 1.0]}
    ).with_columns(sign=1),
    inference=Inference("network", {}, {}, {}),
    aliases={"a": ("first",)},
    timeline=pl.LazyFrame(
        [
            (series, 10.0 * step, source, target, float(strength * factor))
            for series, factor in (("weak", 1), ("strong", 3))
            for (source, target), course in STRENGTHS.items()
            for step, strength in enumerate(course)
        ],
        schema=["series", "time", "source", "target", "strength"],
        orient="row",
    ),
)


def diffuse(**asked):
    parameters = DIFFUSE.parameters(**asked, random_sets=31)
    return compute(DIFFUSE, {"network": NETWORK}, parameters, lambda *_: None).tables


def scores(**asked):
    return dict(diffuse(**asked)["scores"].select("node", "score").rows())


def test_heat_takes_only_paths_that_respect_time():
    tables = diffuse(start="first", method="heat", over_time=True, time=4)
    left, passed = 1 - exp(-2), 1 - exp(-1)
    expected = {"c": -left * passed, "b": left * exp(-1), "a": exp(-2), "d": 0}
    assert dict(tables["scores"].select("node", "signed_score").rows()) == pytest.approx(expected)
    course = tables["score_courses"].filter(node="b").select("time", "score")
    assert course.to_numpy() == pytest.approx(np.array([[0, 0], [10, passed], [20, expected["b"]]]))
    assert scores(start="a", method="heat")["d"] > 0


def test_a_walk_a_later_start_and_going_back():
    walk = scores(start="a", over_time=True)
    assert (walk["c"] > 0, walk["d"], sum(walk.values())) == (True, 0, pytest.approx(1))
    assert scores(start="b", over_time=True)["d"] > 0
    assert scores(start="b", over_time=True, at=9)["d"] == 0
    assert scores(start="c", over_time=True, direction="upstream")["a"] > 0
    assert scores(start="d", over_time=True, direction="upstream")["a"] == 0
    with pytest.raises(Refusal, match="No time is left"):
        scores(start="a", over_time=True, at=20)


@pytest.mark.parametrize(
    ("asked", "edges"),
    [
        ({}, [(0, 1, 0.5, 1), (1, 2, 1, 1), (1, 3, 1, 1)]),
        ({"confidence": 0.9}, [(1, 2, 1, 1), (1, 3, 1, 1)]),
        ({"at": 12}, [(0, 1, 2, 1)]),
        ({"at": 20, "series": "Weak"}, [(1, 2, 3, -1)]),
    ],
)
def test_an_inferred_network_whole_or_at_a_time(asked, edges):
    graph = load_graph(GraphInputs(network=NETWORK), GraphParameters(**asked))
    assert graph.edges.select("source", "target", "weight", "sign").rows() == edges


def test_undirected_the_stronger_of_two_opposite_edges_counts():
    edges = pl.DataFrame({"source": [*"abb"], "target": [*"bac"], "weight": [1.0, -5, 2]})
    graph = load_graph(GraphInputs(network=Network(edges)), GraphParameters(directed=False))
    assert graph.adjacency.toarray().tolist() == [[0, 5, 0], [5, 0, 2], [0, 2, 0]]
    pictures = np.array([1, 2]), np.array([0, 2])
    assert graph.record(*pictures).tables["routes"][:, :2].rows() == [("b", "c")]
