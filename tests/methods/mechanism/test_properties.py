import networkx as nx
import numpy as np
import pytest

from tidenet.methods.mechanism.alignment import Diffusion, align, horizon_of, profiles, times_until
from tidenet.methods.mechanism.properties import WEIGHTS, differences, distance, properties

GRAPH = nx.gnp_random_graph(14, 0.2, seed=3, directed=True)
MATRIX = nx.to_numpy_array(GRAPH)


def measured(matrix, name):
    return properties(matrix[None], [name])[name][0]


def apart(first, second):
    described = (properties(matrix[None], [*WEIGHTS]) for matrix in (first, second))
    return distance(differences(*described), WEIGHTS).item()


def test_properties_agree_with_networkx():
    for name, expected in {
        "in": dict(GRAPH.in_degree).values(),
        "entropy_out": [np.log(max(degree, 1)) for _, degree in GRAPH.out_degree],
        "clustering_coefficient": nx.clustering(GRAPH.to_undirected()).values(),
        "page_rank": nx.pagerank(GRAPH, tol=1e-13, max_iter=1000).values(),
    }.items():
        assert measured(MATRIX, name) == pytest.approx(sorted(expected), abs=1e-9)
    census = [
        n for kind, n in nx.triadic_census(GRAPH).items() if kind not in ("003", "012", "102")
    ]
    assert sorted(measured(MATRIX, "motifs_3")) == sorted(census)


def test_motifs_keep_their_identity():
    star = nx.to_numpy_array(nx.DiGraph([(0, leaf) for leaf in range(1, 6)]))
    outward, inward = measured(star, "motifs_4"), measured(star.T, "motifs_4")
    assert (len(outward), outward.max(), inward.max(), outward @ inward) == (199, 10, 10, 0)


def test_communities_are_ranked_by_size():
    graph = nx.disjoint_union(nx.complete_graph(3), nx.complete_graph(5))
    graph.add_edge(0, 3)
    assert measured(nx.to_numpy_array(graph), "communities").tolist() == [1] * 5 + [2] * 3


def test_distance_heeds_magnitude_and_not_order():
    rng = np.random.default_rng(0)
    order, noise = rng.permutation(14), rng.random((14, 14)) * (1 - np.eye(14))
    assert apart(MATRIX, MATRIX[order][:, order]) < 1e-9
    growing = [apart(MATRIX, np.maximum(MATRIX, noise > 1 - more)) for more in (0.05, 0.3, 0.8)]
    assert 0 < growing[0] < growing[1] < growing[2] < 1


def test_profiles_of_a_fork():
    fork = np.array([[0, 1, 1], [0, 0, 1], [0, 0, 0.0]])
    assert (horizon_of(fork), times_until(5, 2), times_until(3, 1)) == (2, (1, 2, 4, 8), (1, 2, 3))
    assert profiles(fork, Diffusion((1, 2)))[0] == pytest.approx([np.log(2) / np.log(3), 0])
    assert profiles(fork, Diffusion((1, 2), gini=True))[0] == pytest.approx([1 / 3, 2 / 3])
    assert profiles(fork, Diffusion((1,), normalise=True))[1] == pytest.approx(
        np.log(2) / np.log(3)
    )


def test_alignment_leaves_over_the_node_nearest_to_nothing():
    found = align(np.array([[0.9, 0.9], [0.1, 0], [0.5, 0.5]]), np.array([[0.5, 0.7], [0.9, 0.9]]))
    assert (found.first.tolist(), found.second.tolist()) == ([0, 2], [1, 0])
    assert (found.score, found.padded_score) == pytest.approx((0.05, 0.05))
