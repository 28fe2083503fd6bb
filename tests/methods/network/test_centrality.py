import networkx as nx
import numpy as np

from tidenet.methods.network.centrality import Graph


def test_centralities_are_those_of_networkx(rng):
    oracle = nx.gnm_random_graph(30, int(rng.integers(25, 110)), seed=rng, directed=True)
    sources, targets = np.array(oracle.edges).T
    graph, weights = Graph(30, sources, targets), rng.exponential(size=(len(sources), 2))
    assert dict(enumerate(graph.k_shell())) == nx.core_number(oracle.to_undirected())
    for time, at_time in enumerate(weights.T):
        nx.set_edge_attributes(oracle, dict(zip(oracle.edges, at_time, strict=True)), "weight")
        for found, expected in [
            (graph.pagerank(weights), nx.pagerank(oracle.reverse(), tol=1e-13, max_iter=1000)),
            (graph.sum_by_source(weights), oracle.out_degree(weight="weight")),
            (graph.sum_by_target(weights), oracle.in_degree(weight="weight")),
        ]:
            np.testing.assert_allclose(found[:, time], [expected[n] for n in range(30)], atol=1e-8)
