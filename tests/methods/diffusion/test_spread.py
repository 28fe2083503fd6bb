"""Against NetworkX and dense matrix functions."""

import networkx as nx
import numpy as np
import pytest
from scipy.linalg import expm
from scipy.sparse import csr_array

from tidenet.methods.diffusion.heat import Heat
from tidenet.methods.diffusion.process import Seeds, scores_of
from tidenet.methods.diffusion.temporal import Temporal
from tidenet.methods.diffusion.walk import DirectWalk, Walk

SEEDS = Seeds(np.array([0, 3, 29]), np.array([1.0, 2.5, 0.5]))
START = np.bincount(SEEDS.nodes, SEEDS.weights)
KARATE = csr_array(nx.to_numpy_array(nx.karate_club_graph()))


@pytest.fixture(scope="module")
def arcs():
    """Weighted and directed, with dead ends and an isolated seed."""
    rng = np.random.default_rng(0)
    dense = rng.lognormal(size=(30, 30)) * (rng.random((30, 30)) < 0.12) * (1 - np.eye(30))
    dense[[5, 6, 7, 29]] = dense[:, 29] = 0
    return dense


def scores(process, seeds=SEEDS):
    return scores_of(process, [seeds])[0]


@pytest.mark.parametrize("solver", [Walk, DirectWalk])
@pytest.mark.parametrize(("restart", "scale"), [(0.5, 1), (0.02, 1e-9), (1, 1e9)])
def test_the_walk_is_personalised_pagerank_at_any_scale(arcs, solver, restart, scale):
    graph, seeds = nx.DiGraph(arcs), dict(enumerate(START))
    expected = nx.pagerank(graph, 1 - restart, seeds, max_iter=9999, tol=1e-16, dangling=seeds)
    found = scores(solver.on(csr_array(arcs * scale), restart))
    assert np.abs(found - [*expected.values()]).sum() < 1e-12


def test_a_set_gets_the_same_scores_whatever_its_company(arcs):
    walk, other = Walk.on(csr_array(arcs), 0.1), Seeds(np.array([9]), np.ones(1))
    assert (scores_of(walk, [other, SEEDS]) == [scores(walk, other), scores(walk)]).all()


def test_with_hub_correction_all_nodes_are_alike_in_the_long_run():
    for process in (DirectWalk.on(KARATE, 1e-8, True), Heat.on(KARATE, 2000, correct_hubs=True)):
        found = scores(process)
        assert found.max() / found.min() == pytest.approx(1, abs=1e-5)
    plain = scores(DirectWalk.on(KARATE, 1e-8))
    assert plain == pytest.approx(KARATE.sum(axis=1) / KARATE.sum(), rel=1e-5)


@pytest.mark.parametrize("time", [0, 0.5, 40])
@pytest.mark.parametrize("laplacian", ["random-walk", "combinatorial"])
def test_heat_follows_directed_edges_and_is_conserved(arcs, laplacian, time):
    out = arcs.sum(axis=1, keepdims=True)
    rates = arcs if laplacian == "combinatorial" else arcs / np.where(out > 0, out, 1)
    expected = START @ expm(time * (rates - np.diag(rates.sum(axis=1))))
    found = scores(Heat.on(csr_array(arcs), time, laplacian))
    assert np.abs(found - expected).sum() < 1e-11
    assert found.sum() == pytest.approx(4, abs=1e-12)


def test_normalised_heat():
    graph = nx.karate_club_graph()
    graph.add_node(34)
    start = np.eye(35)[0] + np.eye(35)[34]
    expected = expm(-3 * nx.normalized_laplacian_matrix(graph).toarray()) @ start
    heat = Heat.on(csr_array(nx.to_numpy_array(graph)), 3, "normalized")
    assert scores(heat, Seeds(np.array([0, 34]), np.ones(2))) == pytest.approx(expected, abs=1e-12)


def test_over_time_a_constant_network_gives_the_plain_results(arcs):
    network, times = csr_array(arcs), np.array([0.0, 1, 5])
    heat, walk = (
        Temporal.on([network] * 3, times, 2, None),
        Temporal.on([network] * 3, times, 99, 0.4),
    )
    assert scores(heat) == pytest.approx(scores(Heat.on(network, 2)), abs=1e-11)
    assert scores(walk) == pytest.approx(scores(Walk.on(network, 0.4)), abs=1e-11)
