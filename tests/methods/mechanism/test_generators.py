import networkx as nx
import numpy as np
import pytest

from benchmarks.mechanism import netcom_network
from tidenet.methods.mechanism.bits import packed, unpacked
from tidenet.methods.mechanism.forms import MECHANISMS, Limits, Size, forms_of
from tidenet.methods.mechanism.statistics import statistics


def draws(mechanism, directed, u, count=200, grown=False):
    rng = np.random.default_rng(0)
    return np.array([netcom_network(mechanism, 30, directed, u, rng, grown) for _ in range(count)])


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("mechanism", MECHANISMS)
@pytest.mark.parametrize(("edges", "unseen"), [(201, 0), (69, 30), (1400, 0)])
def test_every_form_makes_a_simple_graph_and_counts_its_edges(mechanism, directed, edges, unseen):
    size, rng = Size(70, edges, directed, unseen), np.random.default_rng(0)
    for form in forms_of(mechanism, size, Limits()):
        networks, counts = form.simulate(size, form.settings(np.linspace(0, 1, 7), rng), rng)
        for network, count in zip(networks[counts > 0], counts[counts > 0], strict=True):
            matrix = unpacked(network)
            assert np.array_equal(packed(matrix), network)
            assert not matrix.diagonal().any()
            assert directed or np.array_equal(matrix, matrix.T)
            assert matrix.sum() == count * (1 if directed else 2)
            assert not (unseen and form.isolates) or (matrix | matrix.T).any(axis=1).all()
        assert not form.exact or set(counts) == {edges}


@pytest.mark.parametrize(
    ("mechanism", "u", "grown", "arcs"),
    [
        ("ER", 0.2, False, 0.2 * 870),
        ("ER", 0.2, True, 2 + 0.2 * 434),
        ("PA", 0.2, False, 29),
        ("PA", 0.2, True, 30),
        ("NM", 0.4, False, 0.2 * 435),
        ("SW", 0.5, False, 180),
        ("SW", 0.5, True, 29),
    ],
)
def test_mean_number_of_arcs(mechanism, u, grown, arcs):
    found = draws(mechanism, True, u, grown=grown).sum(axis=(1, 2))
    assert found.mean() == pytest.approx(arcs, rel=0.05)


def test_without_rewiring_a_small_world_is_a_ring():
    ring = nx.to_numpy_array(nx.circulant_graph(30, [1, 2, 3])) > 0
    assert np.array_equal(draws("SW", False, 0.0, count=1)[0], ring)


@pytest.mark.parametrize("grown", [False, True])
def test_only_mutation_closes_triangles(grown):
    def closed(mechanism):
        networks = draws(mechanism, True, 0.3, count=10, grown=grown)
        simple = (networks | networks.mT).astype(int)
        return (simple @ simple * simple).sum()

    assert closed("DD") == 0 < closed("DM")


@pytest.mark.parametrize(
    ("mechanism", "style", "parameter", "theirs"),
    [
        ("PA", 2, 1.0, lambda seed: nx.barabasi_albert_graph(40, 3, seed)),
        ("SW", 2, 0.3, lambda seed: nx.watts_strogatz_graph(40, 6, 0.3, seed)),
        ("DD", 0, 0.4, lambda seed: nx.duplication_divergence_graph(40, 0.6, seed)),
    ],
)
def test_forms_agree_with_networkx(mechanism, style, parameter, theirs):
    matrices = [nx.to_numpy_array(theirs(seed)) > 0 for seed in range(200)]
    size = Size.of(matrices[0], directed=False)
    [form] = [form for form in forms_of(mechanism, size, Limits()) if form.style == style]
    settings = np.tile([parameter, form.second], (200, 1))
    ours = statistics(form.simulate(size, settings, np.random.default_rng(0))[0], False)
    expected = statistics(np.array([*map(packed, matrices)]), False)
    error = np.sqrt((ours.var(axis=0) + expected.var(axis=0)) / 200) + 1e-9
    assert np.max(np.abs(ours.mean(axis=0) - expected.mean(axis=0)) / error) < 4
