import json
from dataclasses import replace

import networkx as nx
import numpy as np
import polars as pl
import pytest

from benchmarks.mechanism import SCALES, as_network, classify, netcom_network
from tests.support.command import tidenet
from tidenet.analyses.execute import compute
from tidenet.analyses.mechanism.declaration import COMPARE, MECHANISM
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
    assert result.tables["mechanisms"]["reason"][0].startswith("Rejected, as are all")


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
    assert "Left out 40 edges from a node to itself." in second.summary.steps


def listed(adjacency):
    """As an edge list has it: without isolated nodes, and silent on direction."""
    return replace(as_network(adjacency, None), nodes=())


def run(analysis, inputs, **options):
    return compute(analysis, inputs, analysis.parameters(**options), lambda done, stage: None)


def test_a_node_that_only_a_self_loop_puts_on_the_list_plays_no_part():
    network = np.pad(drawn("NM", True), (0, 1))
    looped = network.copy()
    looped[-1, -1] = True
    first, second = (
        run(MECHANISM, {"network": listed(one)}, directed=True, processes="NM", **QUICK)
        for one in (network, looped)
    )
    assert first.tables["mechanisms"].equals(second.tables["mechanisms"])
    assert "Left out the nodes that are linked only to themselves: 'n40'." in second.summary.steps


def test_weights_do_not_make_a_network_directed():
    weighted = drawn("ER", False, nodes=20) * np.random.default_rng(0).random((20, 20))
    facts = classify(weighted, None, processes="ER", **QUICK).summary.facts
    assert (facts["directed"], facts["verdict"]) == (False, "ER")


def test_the_order_of_the_ends_does_not_pass_for_a_mechanism():
    # With the higher number first, a complete graph is what directed PA makes.
    result = classify(np.tri(12, k=-1, dtype=bool), None, processes="ER,PA", **QUICK)
    assert (result.summary.facts["verdict"], len(result.summary.warnings)) == ("ER", 1)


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
    return run(COMPARE, inputs, **options)


def test_a_network_listed_once_equals_itself_listed_both_ways():
    network = drawn("ER", False, nodes=12)
    result = run(COMPARE, {"network": listed(np.triu(network)), "other": listed(network)})
    assert result.summary.facts["distance"] == pytest.approx(0, abs=1e-9)
    assert "both were taken as undirected" in result.summary.warnings[0]


def test_a_doubtful_or_unequal_direction_is_told():
    network = drawn("ER", False, nodes=12)
    one_way = listed(np.triu(network))
    doubtful = run(COMPARE, {"network": one_way, "other": one_way})
    assert "do not say so" in doubtful.summary.warnings[0]
    unequal = {"network": as_network(network, False), "other": replace(one_way, directed=True)}
    assert "One network is directed" in run(COMPARE, unequal).summary.warnings[0]


def test_a_fault_of_the_other_network_is_placed_there():
    with pytest.raises(Refusal, match="other: Every edge leads from a node to itself"):
        compare(drawn("ER", True, nodes=12), np.eye(3))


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
