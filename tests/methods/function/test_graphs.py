import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.spatial.distance import pdist, squareform

from tidenet.methods.function import similarity
from tidenet.methods.function.clusters import cluster
from tidenet.methods.parts import LocalParts

PARTS = LocalParts(1)


def test_regulatory_similarity_is_the_jaccard_index_of_the_most_similar():
    regulates = np.random.default_rng(0).random((30, 30)) < 0.3
    jaccard = squareform(1 - pdist(regulates.T, "jaccard"))
    adjacency = csr_array(regulates * 2.5)
    everyone = similarity.regulatory_similarity(adjacency, 30, 1, PARTS).toarray()
    np.testing.assert_allclose(everyone, jaccard, atol=1e-6)
    nearest = similarity.regulatory_similarity(adjacency, 3, 1, PARTS).toarray()
    np.testing.assert_allclose(np.sort(nearest)[:, -3:], np.sort(jaccard)[:, -3:], atol=1e-6)
    assert np.count_nonzero(nearest) == 90


def test_targets_of_one_regulator_do_not_all_choose_the_same_few():
    star = csr_array((np.ones(300), (np.zeros(300, int), np.arange(1, 301))), shape=(301, 301))
    assert similarity.regulatory_similarity(star, 5, 1, PARTS).sum(axis=0).max() < 20


def test_coexpression_keeps_the_highest_correlations():
    values, measured = np.random.default_rng(0).normal(5, 1, (20, 8)), np.arange(20) * 2
    profiles = similarity.standardised(values * 1e200)
    found = similarity.coexpression(measured, profiles, 40, 2, PARTS).toarray()
    expected = np.corrcoef(values) - np.eye(20)
    expected[expected < np.sort(expected)[:, [-2]]] = 0
    np.testing.assert_allclose(found[::2, ::2], expected, atol=1e-12)
    assert np.count_nonzero(found) == 40


def test_clusters_are_the_cliques_of_a_ring():
    graph = nx.ring_of_cliques(6, 8)
    graph.add_node(48)
    found = cluster(nx.to_scipy_sparse_array(graph), 1, 1)
    assert found[48] == 0
    assert sorted(found[:48].reshape(6, 8).tolist()) == [[number] * 8 for number in range(1, 7)]


def test_clusters_are_as_modular_as_those_of_networkx():
    graph = nx.powerlaw_cluster_graph(500, 3, 0.5, seed=1)
    found = cluster(nx.to_scipy_sparse_array(graph), 1, 1)
    ours = [set(np.flatnonzero(found == number)) for number in np.unique(found)]
    theirs = nx.community.modularity(graph, nx.community.louvain_communities(graph, seed=1))
    assert nx.community.modularity(graph, ours) == pytest.approx(theirs, abs=0.02)
