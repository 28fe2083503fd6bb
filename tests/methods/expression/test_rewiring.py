from collections import Counter

import numpy as np

from tidenet.methods.expression.rewiring import rewire
from tidenet.methods.parts import LocalParts


def degrees(edges):
    mutual = [source for source, target in edges if (target, source) in edges]
    return [Counter(ends) for ends in (*zip(*edges, strict=True), mutual)]


def test_every_node_keeps_its_regulators_targets_and_partners():
    rng = np.random.default_rng(0)
    pairs = np.c_[rng.zipf(1.5, 150) % 60, rng.integers(60, size=150)].tolist()
    real = {(a, b) for a, b in pairs + [pair[::-1] for pair in pairs[:20]] if a != b}
    wirings = rewire(np.array(sorted(real)).T, 10, (1,), LocalParts())
    networks = [set(zip(sources, wirings.targets, strict=True)) for sources in wirings.sources]
    assert networks[0] == real
    for edges in networks[1:]:
        assert degrees(edges) == degrees(real)
        assert all(source != target for source, target in edges)
    assert wirings.kept() < 0.35 * len(real)


def test_all_networks_with_these_degrees_are_drawn_alike():
    wirings = rewire(np.array([[0, 0, 1, 2], [3, 4, 5, 6]]), 360, (1,), LocalParts(threads=1))
    counts = np.unique(wirings.sources, axis=0, return_counts=True)[1]
    assert len(counts) == 12
    assert ((counts - 30) ** 2 / 30).sum() < 25  # chi-squared with 11 degrees of freedom
