import json

import networkx as nx
import numpy as np
import polars as pl
import pytest

from benchmarks.mechanism import SCALES, as_network, classify, netcom_network
from tests.support.command import tidenet
from tidenet.analyses.execute import compute
from tidenet.analyses.mechanism.declaration import COMPARE
from tidenet.errors import Refusal

QUICK = {"simulations": 100}


def matrix(graph):
    return nx.to_numpy_array(graph) > 0


def drawn(mechanism, directed, u=0.3, nodes=40, seed=2, grown=False):
    return netcom_network(mechanism, nodes, directed, u, np.random.default_rng(seed), grown)


def best(result):
    return result.tables["mechanisms"].row(0, named=True)


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("mechanism", SCALES)
def test_names_the_mechanism_and_its_parameter(mechanism, directed):
    result = classify(drawn(mechanism, directed), directed, **QUICK)
    row = best(result)
    assert row["mechanism"] == mechanism
    assert (result.summary.facts["verdict"] == mechanism) == (row["p_value"] >= 0.05)
    assert row["parameter"] / SCALES[mechanism] == pytest.approx(
        0.3, abs=0.4 if mechanism == "DD" else 0.15
    )
    assert row["low"] < row["parameter"] < row["high"]
    assert result.tables["mechanisms"]["probability"].sum() == pytest.approx(1)


def test_a_sparse_random_network_fits_without_its_isolated_nodes():
    graph = nx.gnp_random_graph(120, 0.012, seed=1)
    graph.remove_nodes_from([*nx.isolates(graph)])
    assert len(graph) < 100
    assert classify(matrix(graph), False, **QUICK).summary.facts["verdict"] == "ER"


@pytest.mark.parametrize(
    "graph", [nx.grid_2d_graph(6, 6), nx.planted_partition_graph(3, 12, 0.7, 0.02, seed=1)]
)
def test_a_lattice_and_modules_match_nothing(graph):
    result = classify(matrix(graph), False, **QUICK)
    assert result.tables["mechanisms"]["p_value"].max() < 0.05
    assert result.summary.findings[0].startswith("None of these")


@pytest.mark.parametrize(
    "network", [matrix(nx.complete_graph(8)), matrix(nx.star_graph(9)), np.eye(9, k=8, dtype=bool)]
)
@pytest.mark.parametrize("directed", [True, False])
def test_extreme_networks_give_numbers(network, directed):
    tables = classify(network, directed, **QUICK).tables
    assert np.isfinite(tables["mechanisms"]["probability", "p_value", "parameter"].to_numpy()).all()
    assert np.isfinite(tables["simulated"]["x", "y"].to_numpy()).all()


def test_a_density_out_of_reach_is_rejected_with_its_reason():
    row = best(classify(drawn("ER", True, u=0.9), True, processes="dd", **QUICK))
    assert (row["probability"], row["fits"], row["low"]) == (0, False, None)
    assert "this many" in row["reason"]


def test_order_and_self_loops_play_no_part():
    network, order = drawn("NM", True, u=0.8), np.random.default_rng(1).permutation(40)
    other = network[order][:, order] | np.eye(40, dtype=bool)
    first, second = (classify(one, True, processes="NM,DM", **QUICK) for one in (network, other))
    assert first.tables["mechanisms"].equals(second.tables["mechanisms"])
    assert "Left out 40 self-loops." in second.summary.steps


def test_the_true_mechanism_is_seldom_rejected():
    p_values = [
        best(
            classify(
                drawn("ER", False, nodes=16, seed=seed), False, processes="ER", seed=seed, **QUICK
            )
        )["p_value"]
        for seed in range(40)
    ]
    assert np.sum(np.array(p_values) < 0.05) <= 4
    assert 0.4 < np.mean(p_values) < 0.7


@pytest.mark.parametrize(
    "options",
    [
        {"method": "properties", "test": "ks", "search": "optimiser"},
        {"method": "properties", "test": "rank-sum", "properties": "in=2, out", "max_norm": True},
        {"method": "alignment", "average": "median", "kind": "canonical"},
    ],
)
def test_netcoms_distances(options):
    network = drawn("ER", True, u=0.5, nodes=16)
    result = classify(network, True, processes="ER,PA", resolution=15, null_reps=39, **options)
    first, second = result.tables["mechanisms"].rows(named=True)
    assert (first["mechanism"], first["fits"], second["p_value"]) == ("ER", True, 0.025)
    assert first["low"] < 0.5 < first["high"]


@pytest.mark.parametrize("both_ways", [True, False])
def test_the_command_sees_that_a_list_is_undirected(tmp_path, both_ways):
    graph = nx.barabasi_albert_graph(40, 3, seed=1)
    nx.write_edgelist(graph.to_directed() if both_ways else graph, tmp_path / "net.txt", data=False)
    out = tmp_path / "out"
    tidenet("run", "mechanism", tmp_path / "net.txt", "--processes", "ER,PA", "--out", out)
    row = pl.read_csv(out / "mechanisms.tsv", separator="\t").row(0, named=True)
    assert (row["mechanism"], row["links"], row["fits"]) == ("PA", 3, True)
    assert row["low"] < 1 < row["high"]
    summary = json.loads((out / "run.json").read_text())["summary"]
    assert (summary["facts"]["directed"], len(summary["warnings"])) == (False, 1 - both_ways)


@pytest.mark.parametrize(
    ("nodes", "options", "cause"),
    [
        (7, {}, "With 7 nodes"),
        (5001, {}, "the limit is 5,000"),
        (101, {"method": "properties"}, "up to 100 nodes"),
        (100, {"method": "alignment", "resolution": 200}, "too long"),
        (20, {"processes": "ER,XY"}, "no mechanism 'XY'"),
        (20, {"test": "ks"}, "is of distances"),
        (20, {"properties": "girth"}, "no property 'girth'"),
        (20, {"properties": "in=much"}, "weight of 'in'"),
    ],
)
def test_refusals(nodes, options, cause):
    with pytest.raises(Refusal, match=cause):
        classify(np.eye(nodes, k=1, dtype=bool), True, **options)


def compare(first, second, **options):
    inputs = {"network": as_network(first, True), "other": as_network(second, True)}
    return compute(COMPARE, inputs, COMPARE.parameters(**options), lambda done, stage: None)


@pytest.mark.parametrize("hold_back", [False, True])
def test_a_renamed_copy_is_aligned_with_its_original(hold_back):
    rng = np.random.default_rng(0)
    network, order = drawn("ER", True, nodes=15) * rng.random((15, 15)), rng.permutation(15)
    result = compare(network, network[order][:, order], hold_back=hold_back)
    partners = dict(result.tables["alignment"]["node", "other"].rows())
    assert partners == {f"n{node}": f"n{at}" for at, node in enumerate(order)}
    facts = result.summary.facts
    assert (facts["distance"], facts["alignment_score"]) == pytest.approx((0, 0), abs=1e-9)


def test_networks_of_unequal_size_compare_alike_either_way():
    small, large = drawn("ER", True, nodes=12), drawn("SW", True, nodes=20)
    forth, back = compare(small, large), compare(large, small)
    for fact in ("distance", "alignment_score"):
        assert forth.summary.facts[fact] == pytest.approx(back.summary.facts[fact])
    assert forth.tables["alignment"].null_count().row(0) == (8, 0, 8)
    assert forth.tables["differences"].height == 18
