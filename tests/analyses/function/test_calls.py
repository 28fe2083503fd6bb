from dataclasses import replace

import networkx as nx
import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from tests.support.command import tidenet
from tidenet.analyses.function.declaration import PREDICT_FUNCTION
from tidenet.errors import Refusal
from tidenet.methods.parts import LocalParts
from tidenet.tables.records import Dataset, NameSets, Network, SampleSheet


def network_of(pairs):
    rows = [(f"g{a}", f"g{b}") for a, b in pairs]
    return Network(pl.DataFrame(rows, schema=["source", "target"], orient="row"))


def sets_of(**members):
    return NameSets({label: tuple(f"g{at}" for at in ats) for label, ats in members.items()})


BLOCKS = network_of(nx.planted_partition_graph(3, 40, 0.25, 0.01, seed=1).edges)
EVEN = sets_of(a=range(0, 40, 2), b=range(40, 80, 2), c=range(80, 120, 4))
RANDOM = network_of(nx.gnm_random_graph(120, 500, seed=1).edges)


def run(network=BLOCKS, labels=EVEN, data=None, threads=1, **options):
    inputs = PREDICT_FUNCTION.inputs(network=network, labels=labels, data=data)
    return PREDICT_FUNCTION.run(inputs, PREDICT_FUNCTION.parameters(**options), LocalParts(threads))


def share_right(result):
    """Of the new calls, where g0 to g39 are 'a', and so on."""
    new = result.tables["calls"].filter(labelled=False).select("node", "label").iter_rows()
    return np.mean([label == "abc"[int(node[1:]) // 40] for node, label in new])


def expression(samples=8):
    """Without times."""
    random = np.random.default_rng(0)
    values = random.normal(size=(3, samples)).repeat(40, axis=0)
    values += random.normal(0, 0.3, values.shape)
    sheet = SampleSheet(tuple(f"s{at}" for at in range(samples)), None, ("1",) * samples)
    return Dataset(tuple(f"g{at}" for at in range(120)), values, sheet)


@pytest.fixture(scope="module")
def result():
    return run(clusters=True)


def test_tables_are_as_declared_and_the_calls_are_right(result):
    declared = {table.name: list(table.columns) for table in PREDICT_FUNCTION.tables}
    assert {name: table.columns for name, table in result.tables.items()} == declared
    assert result.tables["predictions"].height == 70 * 3
    assert share_right(result) == 1
    assert result.summary.facts["network_helps"] is True
    assert result.summary.facts["baseline_accuracy"] == 0.4
    clusters = result.tables["cluster_labels"].select("label", "size", "carriers").sort("label")
    assert clusters.rows() == [("a", 40, 20), ("b", 40, 20), ("c", 40, 10)]


def test_evidence_is_real_paths_to_nodes_with_the_label(result):
    graph, evidence = nx.Graph(BLOCKS.edges.rows()), result.tables["evidence"]
    for node, label, neighbor, _, via, _ in evidence.iter_rows():
        assert neighbor in EVEN.sets[label]
        assert neighbor != node
        assert nx.is_path(graph, [node, via, neighbor] if via else [node, neighbor])
    assert evidence["node"].n_unique() == 120
    call = result.tables["calls"].row(by_predicate=pl.col("node") == "g1", named=True)
    assert call["voters"] == len(set(graph["g1"]) & set(EVEN.names))
    assert call["agreeing"] == len(set(graph["g1"]) & set(EVEN.sets["a"]))


def test_order_threads_and_the_unit_of_weights_change_nothing(result):
    edges = BLOCKS.edges.reverse().with_columns(weight=1e90)
    for name, table in run(replace(BLOCKS, edges=edges), threads=3, clusters=True).tables.items():
        assert_frame_equal(table, result.tables[name], check_exact=True)


def test_the_command_takes_numbers_as_labels_and_gives_isolated_nodes_the_base_rates(tmp_path):
    edges, labels, nodes = (tmp_path / name for name in ("edges.csv", "labels.csv", "nodes.txt"))
    BLOCKS.edges.write_csv(edges)
    rows = [f"g{at},{at // 40}" for at in range(0, 120, 2)] + [
        f"g{at},01" for at in range(0, 60, 2)
    ]
    labels.write_text("\n".join(["node,label", *rows, "stranger,1"]))
    nodes.write_text("alone\ng1\n")
    files = ("--labels", labels, "--nodes", nodes, "--out", tmp_path / "out")
    said = tidenet("run", "predict-function", edges, "--undirected", *files).output
    assert "'stranger'" in said
    assert "For 1 isolated or remote node" in said
    table = pl.read_csv(
        tmp_path / "out/predictions.tsv", separator="\t", schema_overrides={"label": pl.String}
    )
    alone, first = (dict(table.filter(node=node)[:, 1:].rows()) for node in ("alone", "g1"))
    assert alone == pytest.approx({"01": 1 / 2, "0": 1 / 3, "1": 1 / 3, "2": 1 / 3}, abs=1e-6)
    assert {label for label, chance in first.items() if chance > 0.8} == {"0", "01"}


@pytest.mark.parametrize("method", ["stack", "relaxation"])
def test_unrelated_labels_are_reported_as_such(method):
    summary = run(RANDOM, method=method).summary
    assert summary.facts["network_helps"] is False
    assert "The network does not help" in summary.findings[1]


def test_shared_regulators_label_targets_that_are_not_linked():
    network = network_of((at // 40 * 40 + tf, at) for at in range(120) for tf in (0, 4) if at % 40)
    assert share_right(run(network, graph="regulatory", method="vote")) == 1


def test_coexpression_labels_genes_that_the_network_lacks_or_misleads_about():
    part = network_of(nx.gnm_random_graph(100, 400, seed=1).edges)
    for graph in ("coexpression", None, "combined"):
        found = run(part, data=expression(), graph=graph)
        assert found.tables["calls"].height == 120
        assert share_right(found) > 0.95


def test_a_few_labels_give_a_ranking_and_a_warning():
    found = run(labels=sets_of(a=[0, 1], b=[40, 41], c=[80, 81]))
    assert share_right(found) > 0.9
    assert found.summary.facts["method"] == "diffusion"
    assert "Read the probabilities as a ranking" in found.summary.warnings[0]
    assert run(labels=sets_of(a=[0], b=[40])).tables["predictions"].height == 118 * 2


def test_hundreds_of_rare_labels():
    labels = sets_of(**{f"t{at}": [4 * at, 4 * at + 1, 4 * at + 2] for at in range(200)})
    found = run(network_of(nx.ring_of_cliques(200, 4).edges), labels, top=2)
    calls = found.tables["calls"].filter(labelled=False)
    assert dict(calls.select("node", "label").rows()) == {
        f"g{4 * at + 3}": f"t{at}" for at in range(200)
    }
    assert found.tables["predictions"].height == 400


def test_nothing_left_to_label_and_nothing_to_go_by():
    everyone = run(labels=sets_of(a=range(40), b=range(40, 120)))
    assert everyone.tables["predictions"].is_empty()
    assert "Every node already has a label" in everyone.summary.findings[-1]
    chain = network_of((at, at + 1) for at in range(120))
    unlinked = run(chain, graph="regulatory", clusters=True)
    assert "links no two nodes" in unlinked.summary.warnings[0]
    assert set(unlinked.tables["calls"]["basis"]) == {"base rates"}


def test_a_list_of_labels_in_one_cell_is_pointed_out():
    labels = sets_of(**{"a": [0, 1], "b": [40], "a; b": [2]})
    assert "counts as one label: 'a; b'" in run(labels=labels).summary.warnings[0]


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"labels": sets_of(a=range(30))}, "the same label, 'a'"),
        ({"labels": sets_of(list=range(30))}, "names without labels"),
        ({"labels": sets_of(a=[500], b=[501])}, "None of its names is a node"),
        ({"labels": sets_of(**{f"t{at}": [at] for at in range(30)})}, "No two nodes share"),
        ({"labels": sets_of(**{f"t{at}": [at % 99] for at in range(2001)})}, "2,001 labels"),
        ({"graph": "coexpression"}, "needs a dataset"),
        ({"data": expression(3)}, "at least 4 samples"),
        ({"data": replace(expression(), variables=tuple(map(str, range(120))))}, "data: None"),
    ],
)
def test_refusals(request_, words):
    with pytest.raises(Refusal, match=words):
        run(**request_)
