import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.stats import spearmanr

from tidenet.methods.diffusion.null import Null, Strata, matched_seeds, significance
from tidenet.methods.diffusion.process import Seeds, scores_of
from tidenet.methods.diffusion.walk import Walk


def null_of(graph, draws):
    adjacency = csr_array(nx.to_scipy_sparse_array(graph, dtype=float))
    degrees = np.diff(adjacency.indptr)
    return Null.of(Walk.on(adjacency, 0.5), degrees, degrees, draws), degrees


def test_strata_keep_equal_degrees_together_and_none_is_small():
    strata = Strata.by(np.array([1, 9, 2, 2, 2, 2, 5, 7, 0]), 3)
    assert [members.tolist() for members in strata.members] == [[1, 6, 7], [0, 2, 3, 4, 5, 8]]
    seeds = Seeds(np.array([0, 1, 6]), np.array([5.0, 1, 2]))
    drawn = next(matched_seeds(seeds, strata, np.random.default_rng(0)))
    assert sorted(drawn.weights[strata.of_node[drawn.nodes] == 0]) == [1, 2]
    assert len(set(drawn.nodes)) == 3


@pytest.mark.parametrize("size", [8, 600])
def test_random_seeds_give_uniform_p_values_and_hubs_no_lead(size):
    null, degrees = null_of(nx.barabasi_albert_graph(600, 3, seed=1), 95)
    rng, chances = np.random.default_rng(0), degrees / degrees.sum()  # hubs are likelier seeds
    sets = [
        Seeds(rng.choice(600, size, replace=False, p=chances), rng.permutation(size) + 1.0)
        for _ in range(40)
    ]
    tests = [significance(null, seeds, [at]) for at, seeds in enumerate(sets)]
    p_values = np.array([test.p_value for test in tests])
    assert 0.03 < (p_values <= 0.05).mean() < 0.06
    assert (p_values <= 0.001).mean() < 0.002
    assert (p_values[:, degrees > 25] <= 0.05).mean() < 0.08
    assert (p_values[:, degrees > 25] <= 0.001).mean() < 0.004
    assert sum((test.q_value <= 0.05).any() for test in tests) <= 5
    assert spearmanr(degrees, scores_of(null.process, sets[:16]).mean(axis=0)).statistic > 0.5
    assert abs(spearmanr(degrees, p_values.mean(axis=0)).statistic) < 0.2


def test_the_rest_of_a_planted_module_stands_out():
    graph = nx.barabasi_albert_graph(2000, 3, seed=1)
    module = np.arange(1000, 1040)
    graph.add_edges_from(module[np.array(nx.gnp_random_graph(40, 0.25, seed=1).edges)].tolist())
    test = significance(null_of(graph, 95)[0], Seeds(module[:20], np.ones(20)), [0])
    called = set(np.flatnonzero(test.q_value <= 0.05).tolist()) - set(module[:20])
    assert len(called & set(module)) >= 15
    assert len(called - set(module)) <= 3
