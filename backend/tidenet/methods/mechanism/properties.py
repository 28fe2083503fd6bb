"""The 18 properties of Langendorf and Burgess, and a distance that heeds how much they differ.

Nine are of the network, and the same nine, marked `eq_`, of its five-step random walk.
Functions take a stack of matrices with sources in rows.
"""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from tidenet.methods.arrays import Floats
from tidenet.methods.mechanism.alignment import entropy, transitions
from tidenet.methods.mechanism.motifs import motif_counts

_DAMPING = 0.85
_DIGITS = 10  # what lies beyond is round-off
# Theirs, for the network and for its walk. They call each entropy by the other's name.
_WEIGHTS = {
    "in": (0.0735367966, 0.0504358835),
    "out": (0.0739940162, 0.0004016029),
    "entropy_in": (0.0708156931, 0.0561878218),
    "entropy_out": (0.0714523761, 0.0563752664),
    "clustering_coefficient": (0.0601296752, 0.0540490099),
    "page_rank": (0.0448072016, 0.0504347104),
    "communities": (0.0249793608, 0.0558106667),
    "motifs_3": (0.0733125084, 0.0568270319),
    "motifs_4": (0.0697029389, 0.0567474398),
}
WEIGHTS = {
    prefix + name: pair[at]
    for at, prefix in enumerate(("", "eq_"))
    for name, pair in _WEIGHTS.items()
}


def properties(matrices: Floats, names: list[str]) -> dict[str, Floats]:
    """A row for each network: the sorted values of its nodes, or the count of each motif."""
    walk = np.linalg.matrix_power(transitions(matrices), 5)
    found = {}
    for name in names:
        values = _MEASURES[name.removeprefix("eq_")](walk if name.startswith("eq_") else matrices)
        found[name] = values if "motifs" in name else np.sort(values).round(_DIGITS)
    return found


def differences(
    first: Mapping[str, Floats], second: Mapping[str, Floats], max_norm: bool = False
) -> dict[str, Floats]:
    """For each property and each pair of networks, |a - b| / (|a| + |b|), from 0 to 1."""
    from scipy.spatial.distance import cdist

    found = {}
    for name in first:
        length = max(first[name].shape[1], second[name].shape[1])
        a, b = (_comparable(name, side[name], length, max_norm) for side in (first, second))
        sizes = np.linalg.norm(a, axis=1)[:, None] + np.linalg.norm(b, axis=1)
        found[name] = cdist(a, b) / np.where(sizes > 0, sizes, 1)
    return found


def distance(by_property: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
    squares = sum(weight * by_property[name] ** 2 for name, weight in weights.items())
    return np.sqrt(np.asarray(squares) / sum(weights.values()))


def _comparable(name: str, values: Floats, length: int, max_norm: bool) -> Floats:
    if "motifs" in name:
        values = np.sqrt(values)  # or the commonest motif would be all that counts
    elif values.shape[1] < length:
        values = np.quantile(values, np.linspace(0, 1, length), axis=1).T
    largest = values.max(axis=1, keepdims=True)
    return values / np.where(largest > 0, largest, 1) if max_norm else values


def _symmetric(matrices: Floats) -> Floats:
    return np.maximum(matrices, matrices.mT) * (1 - np.eye(matrices.shape[-1]))


def _clustering(matrices: Floats) -> Floats:
    """Barrat's weighted coefficient, without directions: 1 for each node of a triangle."""
    weights = _symmetric(matrices)
    links = (weights > 0).astype(float)
    possible = weights.sum(axis=-1) * (links.sum(axis=-1) - 1)
    return (weights * (links @ links)).sum(axis=-1) / np.where(possible > 0, possible, 1)


def _page_rank(matrices: Floats) -> Floats:
    nodes, totals = matrices.shape[-1], matrices.sum(axis=-1, keepdims=True)
    steps = np.where(totals > 0, matrices / np.where(totals > 0, totals, 1), 1 / nodes)
    jumps = np.full(nodes, (1 - _DAMPING) / nodes)
    return np.linalg.solve(np.eye(nodes) - _DAMPING * steps.mT, jumps)


def _communities(matrices: Floats) -> Floats:
    """The size rank of each node's community, by Clauset, Newman and Moore's greedy merging."""
    count, nodes, _ = matrices.shape
    each, weights = np.arange(count), _symmetric(matrices)
    # Ties go by the nodes' places in the network, so that their order in the file has no say.
    keys = [_page_rank(side).round(_DIGITS) for side in (matrices, matrices.mT, weights)]
    order = np.lexsort(keys)
    weights = weights[each[:, None, None], order[:, :, None], order[:, None, :]]
    weights /= np.maximum(weights.sum(axis=(1, 2), keepdims=True), 1e-300)
    shares, sizes = weights.sum(axis=-1), np.ones((count, nodes), dtype=int)
    gains = weights - shares[:, :, None] * shares[:, None, :]
    gains[:, range(nodes), range(nodes)] = -np.inf
    flat = gains.reshape(count, -1)
    while len(going := np.flatnonzero((best := flat.max(axis=1)) > 1e-12)):
        kept, gone = np.divmod((flat >= best[:, None] - 1e-12).argmax(axis=1)[going], nodes)
        gains[going, kept] = gains[going, :, kept] = gains[going, kept] + gains[going, gone]
        gains[going, gone] = gains[going, :, gone] = -np.inf
        sizes[going, kept] += sizes[going, gone]
        sizes[going, gone] = 0
    return np.array([np.repeat(np.arange(1.0, nodes + 1), -np.sort(-row)) for row in sizes])


_MEASURES: dict[str, Callable[[Floats], Floats]] = {
    "in": lambda matrices: matrices.sum(axis=-2),
    "out": lambda matrices: matrices.sum(axis=-1),
    "entropy_in": lambda matrices: entropy(matrices.mT),
    "entropy_out": entropy,
    "clustering_coefficient": _clustering,
    "page_rank": _page_rank,
    "communities": _communities,
    "motifs_3": partial(motif_counts, size=3),
    "motifs_4": partial(motif_counts, size=4),
}
